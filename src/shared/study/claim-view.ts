// A claim's state and its attempts → its verdict, and all that is shown beside it.
import type { Setup } from '../catalogue/setup.ts';
import { sameValue } from '../json.ts';
import type { Reading } from '../recipe/claim.ts';
import { targetOf } from '../recipe/published.ts';
import { summaryOf } from '../report/summary.ts';
import { agrees } from '../verdict/agreement.ts';
import { chanceOfFit } from '../verdict/luck.ts';
import { type Circumstances, type Judged, verdictOf } from '../verdict/outcome.ts';
import { changesOf } from '../worksheet/differences.ts';
import { plannedSetups } from '../worksheet/plan.ts';
import { judgedReading } from '../worksheet/reading.ts';
import { unavailableFor } from '../worksheet/runnable.ts';
import { worksheetOf } from '../worksheet/worksheet.ts';
import type { Attempt } from './attempt.ts';
import { modelsDiffer, viewAttempt } from './attempt-view.ts';
import { supersedingRuns, withEffects } from './comparisons.ts';
import type { ClaimState, StudyDocument } from './document.ts';
import type { AttemptView, ClaimView, StudyView } from './view.ts';
import { warningsOf } from './warnings.ts';

/** A search that would fit this share of nearby numbers has shown nothing by fitting the published one. */
const MOST_CHANCE = 0.05;

const FILE_SETTINGS = { items: 'data.files', join: 'data.join', examples: 'data.examples' } as const;

/** The settings that name, in some attempt, the same path as in the literal one, but other contents. */
function changedInputs(attempts: readonly Attempt[], literal: Attempt | undefined): string[] {
  if (!literal) return [];
  const somewhere = (setting: string, differs: (attempt: Attempt) => boolean): string[] =>
    attempts.some((attempt) => sameValue(attempt.setup[setting], literal.setup[setting]) && differs(attempt))
      ? [setting]
      : [];
  return [
    ...(['items', 'join', 'examples'] as const).flatMap((role) =>
      somewhere(FILE_SETTINGS[role], ({ frozen }) => !sameValue(frozen.files[role], literal.frozen.files[role])),
    ),
    ...somewhere(
      'model.source',
      (attempt) =>
        attempt.setup['model.revision'] === literal.setup['model.revision'] && modelsDiffer(attempt, literal),
    ),
  ];
}

function blockOf({ claim, mismatch }: ClaimState): Circumstances['blocked'] {
  if (claim.unavailable?.model) return 'model_unavailable';
  if (claim.unavailable?.data) return 'data_unavailable';
  return mismatch ? 'weights_mismatch' : null;
}

function whyNotRun(state: ClaimState, setup: Setup, begun: boolean): string {
  const lacking = unavailableFor(state.claim, setup);
  if (lacking) return `the ${lacking} cannot be had: ${state.claim.unavailable?.[lacking]}`;
  const { mismatch } = state;
  if (mismatch && setup['model.sha256'] === mismatch.stated) {
    return `the weights have the hash ${mismatch.actual.join(', ')}, and not the stated ${mismatch.stated}`;
  }
  return begun ? 'begun, and not finished' : 'not yet run';
}

function judge(views: AttemptView[], attempts: readonly Attempt[], reading: Reading): Judged[] {
  const superseding = supersedingRuns(views);
  const literal = views.find((view) => view.literal);
  const scores = views.flatMap((view) => (view.deviations.length === 0 ? (view.score ?? []) : []));
  return views.map((view, index) => {
    const search = attempts[index]?.search;
    const unproven = search !== undefined && !search.holds_on_reserve && agrees(view.agreement);
    return {
      ...view,
      superseded: superseding.has(view),
      standsForLiteral: literal !== undefined && superseding.get(literal) === view,
      mayBeLuck:
        unproven && chanceOfFit(view.score ?? 0, scores, targetOf(reading), reading.unit === 'raw') >= MOST_CHANCE,
    };
  });
}

/** `attempts` are the claim's own, in the order in which they began. */
export function viewClaim(state: ClaimState, attempts: readonly Attempt[]): ClaimView {
  const { claim } = state;
  const reading = judgedReading(state);
  const target = targetOf(reading);
  const planned = plannedSetups(claim, reading);
  const setups = [...planned.values()];
  const byId = new Map(attempts.map((attempt) => [attempt.id, attempt]));
  const literal = byId.get(state.literal ?? '');
  const changed = changedInputs(attempts, literal);
  const everySetup = [...setups, ...attempts.map((attempt) => attempt.setup)];
  const varied = new Set([...changed, ...everySetup.flatMap((setup) => Object.keys(changesOf(setup, reading)))]);

  const plain = attempts.map((attempt) => viewAttempt(attempt, { claim, reading, literal, varied }));
  const views = withEffects(plain, varied);
  const judged = judge(views, attempts, reading);
  const anythingStated = Object.keys({ ...reading.stated, ...reading.confirmed }).length > 0;
  const view = {
    id: claim.id,
    model: reading.model,
    benchmark: reading.benchmark,
    metric: reading.metric,
    printed: reading.published,
    unit: reading.unit,
    published: target.value,
    tolerance: target.tolerance,
    item_count: reading.item_count ?? null,
    verdict: verdictOf(judged, { blocked: blockOf(state), anythingStated }),
    summary: '',
    warnings: warningsOf(state, reading, { attempts, setups, changed }),
    attempts: views.map((each, index) => ({ ...each, superseded: judged[index]?.superseded ?? false })),
    worksheet: worksheetOf(reading, setups),
    not_run: [...planned].flatMap(([key, setup]) => {
      const attempt = byId.get(state.plan[key] ?? '');
      return attempt?.result
        ? []
        : { changes: changesOf(setup, reading), why: whyNotRun(state, setup, attempt !== undefined) };
    }),
    frozen_at: state.first?.at ?? null,
    corrections: state.corrections,
    notes: claim.notes,
    draft: claim,
  };
  return { ...view, summary: summaryOf(view) };
}

export function viewStudy({ title, description, claims }: StudyDocument, attempts: readonly Attempt[]): StudyView {
  const ofClaim = ({ claim }: ClaimState): Attempt[] => attempts.filter((attempt) => attempt.claim === claim.id);
  return { title, description: description ?? null, claims: claims.map((state) => viewClaim(state, ofClaim(state))) };
}
