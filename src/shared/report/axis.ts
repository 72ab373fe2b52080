// The score axis of a claim's chart, in the window and in the report.
import type { ClaimView } from '../study/view.ts';

const WANTED_TICKS = 10;
const MARGIN = 0.06;

export interface Axis {
  domain: [number, number];
  ticks: number[];
}

/** The nearest of 1, 2 and 5 times a power of ten that is no smaller. */
export function roundStep(size: number): number {
  const power = 10 ** Math.floor(Math.log10(size));
  return Number((([1, 2, 5].find((factor) => factor * power >= size) ?? 10) * power).toPrecision(1));
}

/** Spans every score and interval, and `reach` on each side of the published value. */
export function axisOf({ attempts, published, unit }: ClaimView, reach: number): Axis {
  const scores = attempts.flatMap(({ score, interval }) => (score === null ? [] : [score, ...(interval ?? [])]));
  const values = [published - reach, published + reach, ...scores].filter(Number.isFinite);
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const margin = (most - least || 1) * MARGIN;
  const highest = unit === 'raw' || published > 100 ? Number.POSITIVE_INFINITY : 100;
  const [low, high] = [Math.max(0, least - margin), Math.min(highest, most + margin)];
  return { domain: [low, high], ticks: ticksBetween(low, high) };
}

export function ticksBetween(low: number, high: number): number[] {
  const step = roundStep((high - low) / WANTED_TICKS);
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, place) =>
    Number(((first + place) * step).toPrecision(12)),
  );
}
