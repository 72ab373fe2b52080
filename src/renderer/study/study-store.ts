// The open study as the host last showed it, and the commands that change it.
import { create } from 'zustand';
import type { Change, CommandInput, ExportFormat, OpenStudy, Reply } from '../../shared/commands.ts';
import type { Problem } from '../../shared/problem.ts';
import type { StudyView } from '../../shared/study/view.ts';
import { download } from '../host/download.ts';
import { rememberStudy } from '../host/launch.ts';
import { send } from '../host/send.ts';
import { askReason } from './reason-store.ts';
import { cancelTask, runTask } from './task-store.ts';

export type RunRequest = Pick<CommandInput<'study.run'>, 'claims' | 'acceptFailures'>;

interface StudyState {
  open: OpenStudy | null;
  /** What went wrong with the last command that has no form of its own to say so. */
  problem: Problem | null;
  /** What the last run was asked for. */
  lastRun: RunRequest;
  /** How the last run ended, in words. */
  runEnding: string | null;
}

const CLOSED: StudyState = { open: null, problem: null, lastRun: {}, runEnding: null };

export const useStudy = create<StudyState>(() => CLOSED);

export function dismissProblem(): void {
  useStudy.setState({ problem: null });
}

function showProblem(reply: Reply<unknown>): void {
  useStudy.setState({ problem: 'problem' in reply ? reply.problem : null });
}

function enter(reply: Reply<OpenStudy>): void {
  showProblem(reply);
  if (reply.ended !== 'done') return;
  useStudy.setState({ open: reply.output });
  rememberStudy(reply.output.study);
}

export async function openPath(path: string): Promise<void> {
  enter(await runTask('Opening', (options) => send('study.open', { path }, options)));
}

export async function openExample(): Promise<void> {
  enter(await runTask('Running the example', (options) => send('study.example', {}, options)));
}

export function closeStudy(): void {
  cancelTask();
  useStudy.setState(CLOSED);
  rememberStudy(null);
}

/** Sends a command about the open study, and shows the view that it gives unless that study has since been closed. */
export async function changeStudy(command: (study: string) => Promise<Reply<StudyView>>): Promise<Reply<StudyView>> {
  const study = useStudy.getState().open?.study;
  if (study === undefined) return { ended: 'cancelled' };
  const reply = await command(study);
  if (useStudy.getState().open?.study !== study) return { ended: 'cancelled' };
  if (reply.ended === 'done') useStudy.setState({ open: { study, view: reply.output } });
  return reply;
}

/** Reading the study shares a thread with the run, which a reading for every attempt would slow. */
const REFRESH_PAUSE_MS = 400;

let refreshWanted = false;
let refreshing = false;

async function refresh(): Promise<void> {
  refreshWanted = true;
  if (refreshing) return;
  refreshing = true;
  while (refreshWanted) {
    refreshWanted = false;
    const before = useStudy.getState().open;
    if (!before) break;
    const reply = await send('study.status', { study: before.study });
    // A view that came in meanwhile may be newer than this one.
    if (useStudy.getState().open !== before) refreshWanted = true;
    else if (reply.ended === 'done') useStudy.setState({ open: { study: before.study, view: reply.output } });
    await new Promise((resolve) => setTimeout(resolve, REFRESH_PAUSE_MS));
  }
  refreshing = false;
}

export async function runStudy(request: RunRequest = {}): Promise<void> {
  useStudy.setState({ problem: null, lastRun: request, runEnding: null });
  const reply = await changeStudy((study) =>
    runTask(
      'Running',
      (options) => send('study.run', { study, ...request }, options),
      () => void refresh(),
    ),
  );
  if (!useStudy.getState().open) return;
  showProblem(reply);
  if (reply.ended === 'done') return useStudy.setState({ runEnding: 'The run has finished.' });
  if (reply.ended === 'cancelled')
    useStudy.setState({ runEnding: 'Cancelled. Responses so far are kept, and the next run goes on from them.' });
  await refresh();
}

/** Finishes the attempts that the last run left because some of their requests failed. */
export function acceptFailures(): Promise<void> {
  return runStudy({ ...useStudy.getState().lastRun, acceptFailures: true });
}

function sendEdit(claim: string, change: Change, correct?: string): Promise<Reply<StudyView>> {
  useStudy.setState({ runEnding: null });
  return changeStudy((study) => send('claim.edit', { study, claim, change, ...(correct ? { correct } : {}) }));
}

/** Makes an edit, and asks for a reason if it turns out to need one. */
export async function editClaim(claim: string, change: Change): Promise<Reply<StudyView>> {
  const reply = await sendEdit(claim, change);
  return reply.ended === 'refused' && reply.problem.code === 'needs_reason' ? correctClaim(claim, change) : reply;
}

/** Makes an edit to a frozen reading as a logged correction. */
export async function correctClaim(claim: string, change: Change): Promise<Reply<StudyView>> {
  const reason = await askReason('setting' in change ? change.setting : 'the band');
  return reason === null ? { ended: 'cancelled' } : sendEdit(claim, change, reason);
}

export async function exportStudy(study: string, format: ExportFormat): Promise<void> {
  const reply = await send('study.export', { study, format });
  showProblem(reply);
  if (reply.ended === 'done') download(reply.output);
}
