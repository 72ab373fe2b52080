// How values and verdicts are worded, alike in the terminal, the window and the reports.
import type { Values } from '../catalogue/setup.ts';
import type { Json } from '../json.ts';
import type { Statement, Unit } from '../recipe/claim.ts';
import { targetOf } from '../recipe/published.ts';
import type {
  Assumption,
  AttemptView,
  ClaimView,
  Evidence,
  FailureReason,
  Outcome,
  Uncertainty,
} from '../study/view.ts';

export const OUTCOME_WORDS: Record<Outcome, string> = {
  as_published: 'Reproduced as published',
  with_assumptions: 'Reproduced with assumptions',
  pending: 'Pending',
  inconclusive: 'Inconclusive',
  not_reproduced: 'Not reproduced',
};

export const REASON_WORDS: Record<FailureReason, string> = {
  model_unavailable: 'the model cannot be had',
  data_unavailable: 'the data cannot be had',
  weights_mismatch: 'the weights do not have the stated hash',
  only_by_deviation: 'it fits only where a stated setting is changed',
  no_methodology: 'the source states no method',
  unexplained_gap: 'the gap is unexplained',
};

export const EVIDENCE_WORDS: Record<Evidence, string> = {
  recounted: "recounted from the authors' marks",
  rescored: "rescored from the authors' outputs",
  rerun: 'run again on the same weights',
  proxy: 'run on a stand-in for the claimed model',
};

const UNCERTAINTY_WORDS: Record<Uncertainty, string> = {
  item_sample: 'the random sample of items (90%)',
  published_sample: "the source's own sample of items (90%)",
  sampled_decoding: 'sampled decoding, here and in the source (90%)',
  missing_items: 'missing items, from all wrong to all right',
};

export function plural(count: number, noun: string): string {
  return `${count.toLocaleString('en-US')} ${noun}${count === 1 ? '' : 's'}`;
}

/** A value on one line, quoted wherever its whitespace or its type would otherwise be hidden. */
export function showValue(value: Json): string {
  if (value === null) return 'not set';
  const plain = typeof value === 'string' && /^[^\s"\p{C}]+$/u.test(value) && !/^(true|false|[\d.]+)$/.test(value);
  return plain ? value : JSON.stringify(value);
}

export function showCitation({ quote, page }: Pick<Statement, 'quote' | 'page'>): string {
  return [quote && `“${quote}”`, page !== undefined && `page ${page}`].filter(Boolean).join(', ');
}

export function showChanges(changes: Values): string {
  return Object.entries(changes)
    .map(([name, value]) => `${name} = ${showValue(value)}`)
    .join(', ');
}

export function showSetup({ literal, changes }: Pick<AttemptView, 'literal' | 'changes'>): string {
  return literal ? 'literal setup' : showChanges(changes) || 'literal setup, on changed inputs';
}

/** A score with one more decimal than was printed, and at least two. */
export function showScore(score: number | null, claim: { printed: string; unit: Unit }): string {
  if (score === null) return '–';
  const printed = targetOf({ published: claim.printed, unit: claim.unit }).decimals;
  return score.toFixed(Math.min(8, Math.max(2, printed + 1)));
}

export function showGap(score: number | null, claim: ClaimView): string {
  if (score === null) return '–';
  const size = showScore(Math.abs(score - claim.published), claim);
  return Number(size) === 0 ? size : `${score < claim.published ? '−' : '+'}${size}`;
}

export function showInterval({ interval }: AttemptView, claim: ClaimView): string {
  return interval ? `${showScore(interval[0], claim)} to ${showScore(interval[1], claim)}` : '–';
}

/** The published value and its band, such as "37.4 ± 3 points (printed as 0.374)". */
export function showTarget({ published, printed, tolerance, unit }: ClaimView): string {
  const band = `± ${Number(tolerance.toPrecision(4))}`;
  if (unit === 'raw') return `${printed} ${band}`;
  if (unit === 'percent') return `${printed.replace(/\s*%$/, '')} ${band} points`;
  return `${published} ${band} points (printed as ${printed})`;
}

export function showVerdict({ verdict }: ClaimView): string {
  return OUTCOME_WORDS[verdict.outcome] + (verdict.reason ? `: ${REASON_WORDS[verdict.reason]}` : '');
}

export function showSearch({ verdict }: ClaimView): string {
  return `${plural(verdict.tried, 'setup')} tried, ${plural(verdict.distinct, 'distinct result')}, ${verdict.in_band} in the band`;
}

/** Says what a claim's intervals cover, for a figure's caption. */
export function showCoverage({ attempts }: ClaimView): string {
  const covered = [...new Set(attempts.flatMap((attempt) => attempt.interval_covers))];
  if (covered.length === 0)
    return 'There are no intervals: no sampling noise stands between these scores and the published one.';
  return `Intervals allow for ${covered.map((each) => UNCERTAINTY_WORDS[each]).join('; ')}.`;
}

/** Whether an assumption leads its list. The others are untested defaults, and fold away. */
export function isLeading({ origin, conflict, effect, reason }: Assumption): boolean {
  return origin !== 'default' || conflict || effect !== null || reason !== null;
}
