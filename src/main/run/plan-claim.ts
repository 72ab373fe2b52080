// One claim's planned setups → the attempts that are still to run, each checked and frozen. Nothing is computed here.
import { SettingError } from '../../shared/catalogue/setting-error.ts';
import { type Setup, settingsOf } from '../../shared/catalogue/setup.ts';
import type { Reading } from '../../shared/recipe/claim.ts';
import type { Attempt } from '../../shared/study/attempt.ts';
import type { ClaimState, Pins } from '../../shared/study/document.ts';
import { plannedSetups } from '../../shared/worksheet/plan.ts';
import { judgedReading, readingOf } from '../../shared/worksheet/reading.ts';
import { checkRunnable, needsModel, unavailableFor } from '../../shared/worksheet/runnable.ts';
import { statedValues } from '../../shared/worksheet/worksheet.ts';
import type { Checkpoint } from '../engine/engine.ts';
import { readAttempt } from '../study/attempts.ts';
import type { Freezer, Freezing } from './freeze.ts';
import { attemptId } from './identity.ts';
import type { FileSearch, Inputs } from './inputs.ts';

export interface Job {
  id: string;
  setup: Setup;
  /** An attempt that was begun before keeps what it froze then. */
  start: { begun: Attempt } | { freezing: Freezing };
  checkpoint: Checkpoint | null;
}

export interface ClaimPlan extends Pick<ClaimState, 'files' | 'plan' | 'literal' | 'mismatch'> {
  claim: string;
  /** The reading that these attempts were planned by, which the first of them to finish freezes. */
  reading: Reading;
  jobs: Job[];
}

export interface Planning {
  study: string;
  inputs: Inputs;
  freezer: Freezer;
  /** The claim has just come from a recipe, so its paths mean what they hold now. */
  fromRecipe: boolean;
  /** The literal setup is to be taken as it now is, even if one has finished. */
  correcting: boolean;
}

/** Null where the weights may be run. A hash that is only assumed, or not the literal setup's, is bad input. */
function mismatchOf(
  setup: Setup,
  { identity }: Checkpoint,
  reading: Reading,
  literal: boolean,
): ClaimState['mismatch'] {
  const wanted = settingsOf(setup)['model.sha256'];
  const actual = Object.values(identity.weights);
  if (wanted === null || actual.includes(wanted.toLowerCase()) || !setup['model.as_claimed']) return null;
  if (literal && statedValues(reading, 'model.sha256').includes(wanted)) return { stated: wanted, actual };
  throw new SettingError(
    'model.sha256',
    'weights_mismatch',
    `the weights of ${setup['model.source']} have the hash ${actual.join(', ')}, and not ${wanted}`,
    {
      hint: 'To run other weights as a stand-in, set `model.as_claimed: false`.',
    },
  );
}

function searchOf(state: ClaimState, fromRecipe: boolean, fixed: Pins = {}): FileSearch {
  const stored = fromRecipe ? {} : state.files;
  return { base: state.base, fixed: { ...(state.first ? stored : {}), ...fixed }, fallback: stored };
}

export async function planClaim(state: ClaimState, planning: Planning): Promise<ClaimPlan> {
  const { claim, first } = state;
  const reading = judgedReading(state);
  const result: ClaimPlan = {
    claim: claim.id,
    reading: readingOf(reading),
    jobs: [],
    files: {},
    plan: {},
    literal: null,
    mismatch: null,
  };

  async function planSetup(setup: Setup, search: FileSearch, literal: boolean): Promise<string | null> {
    if (unavailableFor(claim, setup)) return null;
    checkRunnable(setup, reading.unit);
    const settings = settingsOf(setup);
    const { files, pins } = await planning.inputs.files(settings, search);
    Object.assign(result.files, pins);
    const checkpoint = needsModel(setup) ? await planning.inputs.checkpoint(settings, state.base) : null;
    const mismatch = checkpoint && mismatchOf(setup, checkpoint, reading, literal || result.mismatch !== null);
    if (mismatch) {
      result.mismatch = mismatch;
      return null;
    }
    const id = attemptId(claim.id, setup, files, checkpoint?.identity ?? null);
    if (result.jobs.some((job) => job.id === id)) return id;
    const begun = await readAttempt(planning.study, id);
    if (begun?.result) return id;
    const start = begun ? { begun } : { freezing: await planning.freezer.freeze(setup, files, checkpoint) };
    result.jobs.push({ id, setup, start, checkpoint });
    return id;
  }

  const [[literalKey, literalSetup] = ['', {}], ...others] = plannedSetups(claim, reading);
  const frozen = first !== null && !planning.correcting;
  const finished = frozen && state.literal !== null && (await readAttempt(planning.study, state.literal))?.result;
  const search = searchOf(state, planning.fromRecipe);
  // A frozen reading runs on the files that it froze with, whatever its paths hold now.
  result.literal = finished
    ? state.literal
    : await planSetup(literalSetup, searchOf(state, planning.fromRecipe, frozen ? first.files : {}), true);
  if (result.literal) result.plan[literalKey] = result.literal;

  // Where the claim still asks for the literal setup, other contents at the same paths make a further attempt.
  const stillAsked = frozen && planning.fromRecipe && plannedSetups(claim, claim).has(literalKey);
  for (const [key, setup] of stillAsked ? [[literalKey, literalSetup] as const, ...others] : others) {
    const id = await planSetup(setup, search, key === literalKey);
    if (id && key !== literalKey) result.plan[key] = id;
  }
  return result;
}
