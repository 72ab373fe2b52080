import { type ReactNode, useState } from 'react';
import icon from '../icon.svg';
import { ProblemNotice } from '../parts/problem-notice.tsx';
import { dismissProblem, openExample, openPath, useStudy } from '../study/study-store.ts';
import { TaskProgress } from '../study/task-progress.tsx';
import { useBusy } from '../study/task-store.ts';
import { FolderBrowser } from './folder-browser.tsx';

export function HomeScreen(): ReactNode {
  const [path, setPath] = useState('');
  const problem = useStudy((state) => state.problem);
  const busy = useBusy();
  return (
    <div className="home-screen">
      <main className="stack">
        <header className="brand">
          <img src={icon} alt="" width={44} height={44} />
          <div>
            <h1>Reprise</h1>
            <p className="muted">Does a published number hold, and what had to be assumed to get it?</p>
          </div>
        </header>
        <form
          className="actions bottom"
          onSubmit={(event) => {
            event.preventDefault();
            void openPath(path.trim());
          }}
        >
          <label className="field grow">
            Path of a study or recipe
            <input
              className="mono"
              dir="auto"
              placeholder="A study's folder, or a recipe's YAML file"
              spellCheck={false}
              value={path}
              onChange={({ target }) => setPath(target.value)}
            />
          </label>
          <button type="submit" className="primary" disabled={busy || path.trim() === ''}>
            Open
          </button>
        </form>
        <ProblemNotice problem={problem} onDismiss={dismissProblem} />
        <FolderBrowser />
        <div className="notice">
          <p className="grow">New here? The example is a small teaching study that runs offline in seconds.</p>
          <button type="button" disabled={busy} onClick={() => void openExample()}>
            Open the example
          </button>
        </div>
      </main>
      {busy && (
        <footer className="status-bar">
          <TaskProgress />
        </footer>
      )}
    </div>
  );
}
