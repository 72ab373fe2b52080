// The setups that a claim plans to run.
import { completeSetup, type Setup, setupKey, type Values } from '../catalogue/setup.ts';
import { InputError } from '../problem.ts';
import type { Claim, Reading } from '../recipe/claim.ts';
import { literalSetup, literalValues } from './worksheet.ts';

const MOST_COMBINATIONS = 10_000;

/** Asked wherever candidates come in, since a claim that could not be planned must never be stored. */
export function excessOfCandidates({ id, candidates }: Claim): InputError | null {
  const count = Object.values(candidates).reduce((product, values) => product * values.length, 1);
  if (count <= MOST_COMBINATIONS) return null;
  const cause = `the candidates of claim "${id}" make ${count} combinations, and the limit is ${MOST_COMBINATIONS}`;
  return new InputError('too_many_setups', cause, { hint: 'List fewer candidates, or name single `setups`.' });
}

function combinations(claim: Claim): Values[] {
  const excess = excessOfCandidates(claim);
  if (excess) throw excess;
  const lists = Object.entries(claim.candidates);
  let made: Values[] = [{}];
  for (const [name, values] of lists)
    made = made.flatMap((rest) => values.map((value) => ({ ...rest, [name]: value })));
  return made;
}

/**
 * Each distinct setup, by its key, with the literal one first. `judged` is the reading that verdicts use; where the
 * claim has been edited since that froze, the edited reading is a further setup, and the candidates build on it.
 */
export function plannedSetups(claim: Claim, judged: Reading): Map<string, Setup> {
  const base = literalValues(claim);
  const further = [{}, ...combinations(claim), ...claim.setups].map((changes) =>
    completeSetup({ ...base, ...changes }),
  );
  return new Map([literalSetup(judged), ...further].map((setup) => [setupKey(setup), setup]));
}
