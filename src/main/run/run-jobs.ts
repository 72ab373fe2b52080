// Runs the planned attempts, one after another.
import { InputError } from '../../shared/problem.ts';
import { plural } from '../../shared/report/words.ts';
import type { Attempt } from '../../shared/study/attempt.ts';
import type { ClaimState } from '../../shared/study/document.ts';
import { writeAttempt } from '../study/attempts.ts';
import type { Contents } from '../study/contents.ts';
import { updateDocument, withClaim } from '../study/document.ts';
import { logHistory } from '../study/history.ts';
import { type CommandContext, tell } from './context.ts';
import type { ClaimPlan, Job } from './plan-claim.ts';
import { type Responded, Responder } from './respond.ts';
import { answeredItems, Scorer } from './result.ts';

async function begin(study: string, claim: string, { id, setup, start }: Job): Promise<Attempt> {
  if ('begun' in start) return start.begun;
  const attempt = { id, claim, setup, frozen: { at: new Date().toISOString(), ...start.freezing }, result: null };
  await writeAttempt(study, attempt);
  await logHistory(study, { event: 'attempt_begun', claim, attempt: id });
  return attempt;
}

/** Done before a result is written, so that no result can be seen while the reading is still free. */
async function freezeReading(study: string, { claim, reading, files, literal }: ClaimPlan): Promise<void> {
  const first = { at: new Date().toISOString(), reading, files };
  const freeze = (state: ClaimState): ClaimState => (state.first ? state : { ...state, first, literal });
  await updateDocument(study, (document) => withClaim(document, claim, freeze), { event: 'reading_frozen', claim });
}

async function describeFailures(contents: Contents, attempt: Attempt, responded: Responded): Promise<string> {
  const lead = `attempt ${attempt.id} of claim "${attempt.claim}" is unfinished: ${plural(responded.failures.size, 'request')} failed`;
  for await (const { item, prompt } of answeredItems(contents, attempt, responded)) {
    if (prompt && item.error) return `${lead}, first for the item "${item.id}": ${item.error}`;
  }
  return lead;
}

export async function runJobs(
  plans: readonly ClaimPlan[],
  contents: Contents,
  context: CommandContext,
  acceptFailures: boolean,
): Promise<void> {
  const { study } = contents;
  const responder = new Responder(contents, context);
  const scorer = new Scorer(contents, context.signal);
  const unfinished: string[] = [];
  try {
    for (const plan of plans) {
      let frozen = false;
      for (const [index, job] of plan.jobs.entries()) {
        context.signal.throwIfAborted();
        const label = `${plan.claim}: setup ${index + 1} of ${plan.jobs.length}`;
        tell(context, label);
        const attempt = await begin(study, plan.claim, job);
        const responded = job.checkpoint && (await responder.respond(attempt, job.checkpoint, label));
        if (responded?.failures.size && !acceptFailures) {
          unfinished.push(await describeFailures(contents, attempt, responded));
          continue;
        }
        const result = await scorer.resultOf(attempt, responded);
        await contents.commit();
        if (!frozen) await freezeReading(study, plan);
        frozen = true;
        await writeAttempt(study, { ...attempt, result });
        await logHistory(study, { event: 'attempt_finished', claim: plan.claim, attempt: job.id, value: result.value });
        await context.emit({ kind: 'finished', claim: plan.claim, attempt: job.id });
      }
    }
  } finally {
    await responder.close();
  }
  if (unfinished.length === 0) return;
  throw new InputError('requests_failed', unfinished.join('\n'), {
    hint: 'Every other response is kept. Change the setup, or count those items as missing (on the command line, --accept-failures).',
  });
}
