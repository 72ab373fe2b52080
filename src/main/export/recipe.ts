// A study as a recipe. Run into a new folder on the same files, it makes the same attempts and reaches the same verdicts.
import { existsSync } from 'node:fs';
import { isAbsolute, relative, resolve, sep } from 'node:path';
import { stringify } from 'yaml';
import { settingNamed } from '../../shared/catalogue/catalogue.ts';
import { setupKey } from '../../shared/catalogue/setup.ts';
import { isObject, type Json, type JsonObject } from '../../shared/json.ts';
import type { Claim } from '../../shared/recipe/claim.ts';
import { mapValues } from '../../shared/recipe/map-values.ts';
import { shorten } from '../../shared/recipe/shorthand.ts';
import type { Attempt } from '../../shared/study/attempt.ts';
import type { ClaimState } from '../../shared/study/document.ts';
import type { StudyView } from '../../shared/study/view.ts';
import { changesOf } from '../../shared/worksheet/differences.ts';
import { plannedSetups } from '../../shared/worksheet/plan.ts';
import { editsBetween, judgedReading, withReading } from '../../shared/worksheet/reading.ts';
import { listAttempts } from '../study/attempt-index.ts';
import { readDocument } from '../study/document.ts';

/** The reading that verdicts use, with every other setup that was tried or planned, so that none is hidden. */
function claimOf(state: ClaimState, attempts: readonly Attempt[]): Claim {
  const reading = judgedReading(state);
  // The candidates of an edited reading build on that reading, so they are spelled out as single setups instead.
  const edited = editsBetween(reading, state.claim).length > 0;
  const later = Object.entries(edited ? state.claim.assumed : {}).flatMap(([setting, { value, reason }]) =>
    reason && settingNamed(setting).stage !== 'record' ? { setting, value, reason } : [],
  );
  const plan = edited ? { candidates: {}, setups: [], reasons: [...state.claim.reasons, ...later] } : {};
  const claim = { ...withReading(state.claim, reading), ...plan };
  const covered = plannedSetups(claim, claim);
  const others = new Map([
    ...attempts.map(({ setup }) => [setupKey(setup), setup] as const),
    ...plannedSetups(state.claim, reading),
  ]);
  const setups = [...others].flatMap(([key, setup]) => (covered.has(key) ? [] : [changesOf(setup, reading)]));
  return { ...claim, setups: [...claim.setups, ...setups] };
}

/** Rewrites a setting's paths for a recipe in `folder`, or as absolute ones where that is not known. */
function relocator(base: string, folder: string | null): (setting: string, value: Json) => Json {
  const move = (value: Json): Json => {
    if (Array.isArray(value)) return value.map(move);
    if (typeof value !== 'string' || isAbsolute(value)) return value;
    const path = resolve(base, value);
    return (folder === null ? path : relative(folder, path) || '.').split(sep).join('/');
  };
  return (setting, value) => {
    if (setting === 'data.files' || setting === 'data.examples') return move(value);
    if (setting === 'data.join' && isObject(value)) return { ...value, files: move(value.files ?? null) };
    const isFolder = setting === 'model.source' && typeof value === 'string' && existsSync(resolve(base, value));
    return isFolder ? move(value) : value;
  };
}

/** What a new study cannot carry over, which the recipe at least says. */
function caveatsOf({ claims }: StudyView): string[] {
  return claims.flatMap(({ id: claim, corrections, warnings }) => [
    ...corrections.map(
      ({ changes, reason }) => `Corrected after a result was seen: ${JSON.stringify({ claim, changes, reason })}`,
    ),
    ...(warnings.some(({ code }) => code === 'changed_input')
      ? [
          `The files of the claim ${JSON.stringify(claim)} were replaced after its literal setup ran, so these paths may not give its verdict.`,
        ]
      : []),
  ]);
}

export async function recipeText(view: StudyView, study: string, folder: string | null): Promise<string> {
  const { title, description, claims: states } = await readDocument(study);
  const attempts = await listAttempts(
    study,
    states.map(({ claim }) => claim.id),
  );
  const claims = states.map((state) => {
    const own = attempts.filter((attempt) => attempt.claim === state.claim.id);
    const claim = mapValues(claimOf(state, own), relocator(state.base, folder));
    return shorten(JSON.parse(JSON.stringify(claim)) as JsonObject);
  });
  // Block scalars and folding would make a template's whitespace hard to see.
  const style = { lineWidth: 0, blockQuote: false, doubleQuotedAsJSON: true, singleQuote: false } as const;
  return (
    caveatsOf(view)
      .map((line) => `# ${line}\n`)
      .join('') + stringify({ reprise: 1, title, description, claims }, style)
  );
}
