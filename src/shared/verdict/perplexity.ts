import { type Averaging, weigh } from '../stages/score/score.ts';
import { studentQuantile } from '../stats/intervals.ts';
import { sum } from '../stats/sum.ts';
import type { Tally } from '../study/attempt.ts';

const LEAST_ITEMS = 4;

/** The log-perplexity of some groups taken together, with the variance of that ratio estimate. */
function pooled(tallies: readonly Tally[]): { items: number; log: number; variance: number } {
  const moment = (name: keyof NonNullable<Tally['moments']>): number =>
    sum(tallies, (tally) => tally.moments?.[name] ?? 0);
  const items = sum(tallies, (tally) => tally.items);
  const ratio = sum(tallies, (tally) => tally.sum) / moment('length');
  const residual = moment('sum2') - 2 * ratio * moment('product') + ratio ** 2 * moment('length2');
  return { items, log: -ratio, variance: (Math.max(0, residual) * items) / (items - 1) / moment('length') ** 2 };
}

/**
 * A 90% t interval on the log scale, by the delta method. `noise` scales the variance of a sample of independent items.
 * Null where there are too few items to estimate a variance.
 */
export function perplexityInterval(
  tallies: readonly Tally[],
  noise: number,
  settings: Averaging,
): [number, number] | null {
  const parts = settings['aggregation.average'] === 'micro' ? [tallies] : tallies.map((tally) => [tally]);
  const cells = parts.map((part) => ({ ...pooled(part), group: part[0]?.group ?? null, sum: 0, size: 1 }));
  if (cells.some((cell) => cell.items < LEAST_ITEMS)) return null;
  const weighed = weigh(cells, settings);
  const value = sum(weighed, (cell) => cell.weight * Math.exp(cell.log));
  const variance = sum(weighed, (cell) => ((cell.weight * Math.exp(cell.log)) / value) ** 2 * cell.variance);
  const half = studentQuantile(sum(cells, (cell) => cell.items - 1)) * Math.sqrt(noise * variance);
  return Number.isFinite(value * Math.exp(half)) ? [value * Math.exp(-half), value * Math.exp(half)] : null;
}
