import { type ReactNode, useEffect, useRef } from 'react';
import { ProblemNotice } from '../parts/problem-notice.tsx';
import { openPath } from '../study/study-store.ts';
import { useBusy } from '../study/task-store.ts';
import { listFolder, useFolder } from './folder-store.ts';

export function FolderBrowser(): ReactNode {
  const { listing, problem } = useFolder();
  const busy = useBusy();
  const heading = useRef<HTMLParagraphElement>(null);
  useEffect(() => void listFolder(), []);

  async function enter(folder: string): Promise<void> {
    await listFolder(folder);
    // The button that had the focus is gone.
    heading.current?.focus();
  }

  const parent = listing?.parent ?? null;
  return (
    <>
      <ProblemNotice problem={problem} />
      {listing && (
        <section className="folder-browser card" aria-label="Folder">
          <header>
            <button type="button" disabled={parent === null} onClick={() => parent !== null && void listFolder(parent)}>
              Up
            </button>
            <p ref={heading} className="grow mono" tabIndex={-1} dir="auto">
              {listing.folder}
            </p>
          </header>
          {listing.entries.length === 0 ? (
            <p className="empty">No study, recipe or folder is here. Go up, or type a path above.</p>
          ) : (
            <ul key={listing.folder}>
              {listing.entries.map(({ name, path, kind }) => (
                <li key={path}>
                  <button
                    type="button"
                    disabled={busy}
                    onClick={() => void (kind === 'folder' ? enter(path) : openPath(path))}
                  >
                    <bdi className="clipped">{name}</bdi> <span className={`tag ${kind}`}>{kind}</span>
                  </button>
                </li>
              ))}
            </ul>
          )}
        </section>
      )}
    </>
  );
}
