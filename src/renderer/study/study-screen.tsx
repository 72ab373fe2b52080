import { type ReactNode, useEffect, useState } from 'react';
import type { OpenStudy } from '../../shared/commands.ts';
import { plural } from '../../shared/report/words.ts';
import { ClaimPane, type ClaimTab } from '../claim/claim-pane.tsx';
import { FaultBoundary } from '../parts/fault-boundary.tsx';
import { ProblemNotice } from '../parts/problem-notice.tsx';
import { ClaimList } from './claim-list.tsx';
import { ExportMenu } from './export-menu.tsx';
import { ReasonDialog } from './reason-dialog.tsx';
import { acceptFailures, closeStudy, dismissProblem, runStudy, useStudy } from './study-store.ts';
import { TaskProgress } from './task-progress.tsx';
import { useBusy } from './task-store.ts';

export function StudyScreen({ study, view }: OpenStudy): ReactNode {
  const [selected, setSelected] = useState<string | null>(null);
  const [tab, setTab] = useState<ClaimTab>('results');
  const problem = useStudy((state) => state.problem);
  const runEnding = useStudy((state) => state.runEnding);
  const busy = useBusy();
  const claim = view.claims.find(({ id }) => id === selected) ?? view.claims[0];
  const waiting = view.claims.reduce((sum, { not_run }) => sum + not_run.length, 0);

  useEffect(() => {
    document.title = `${view.title} – Reprise`;
    return () => {
      document.title = 'Reprise';
    };
  }, [view.title]);

  return (
    <div className="study-screen">
      <header className="toolbar">
        <button type="button" className="quiet back" disabled={busy} onClick={closeStudy}>
          Studies
        </button>
        <h1 className="grow clipped" title={study}>
          <bdi>{view.title}</bdi>
        </h1>
        <button type="button" className={waiting > 0 ? 'primary' : ''} disabled={busy} onClick={() => void runStudy()}>
          Run study
        </button>
        <ExportMenu study={study} />
      </header>
      <nav className="sidebar" aria-label="Claims">
        <h2 className="overline">{plural(view.claims.length, 'claim')}</h2>
        <ClaimList claims={view.claims} selected={claim?.id} onSelect={setSelected} />
        {view.description && (
          <p className="description muted" dir="auto">
            {view.description}
          </p>
        )}
      </nav>
      <div className="workspace">
        <ProblemNotice problem={problem} onDismiss={dismissProblem}>
          {problem?.code === 'requests_failed' && (
            <button type="button" onClick={() => void acceptFailures()}>
              Count them as missing
            </button>
          )}
        </ProblemNotice>
        <main key={claim?.id}>
          <FaultBoundary>
            {claim ? (
              <ClaimPane claim={claim} tab={tab} onTab={setTab} />
            ) : (
              <p className="empty">This study has no claims. Add one to its recipe, and open the recipe again.</p>
            )}
          </FaultBoundary>
        </main>
      </div>
      <footer className="status-bar">
        <TaskProgress />
        <p role="status" className="muted" hidden={busy}>
          {runEnding}{' '}
          {waiting > 0 ? `${plural(waiting, 'planned setup')} not run.` : 'Every planned setup has been run.'}
        </p>
      </footer>
      <ReasonDialog />
    </div>
  );
}
