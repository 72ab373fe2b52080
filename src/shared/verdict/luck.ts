import { givesPrintedDigits, type Target } from '../recipe/published.ts';

/** Other numbers are looked at this many points to either side of the published one; for a raw metric, percent. */
const REACH = 10;

/**
 * The share of other numbers near the published one that some score would have fitted as well as `score` fits it:
 * to the printed digits if it is exact, and otherwise as closely.
 */
export function chanceOfFit(score: number, scores: readonly number[], target: Target, raw: boolean): number {
  const reach = raw ? (target.value * REACH) / 100 : REACH;
  const from = Math.max(0, target.value - reach);
  const to = Math.min(raw ? Infinity : 100, target.value + reach);
  if (givesPrintedDigits(score, target)) {
    const scale = 10 ** target.decimals;
    const [least, own, most] = [Math.round(from * scale), Math.round(target.value * scale), Math.round(to * scale)];
    const printed = new Set(scores.map((each) => Math.round(each * scale)));
    const others = [...printed].filter((digits) => digits >= least && digits <= most && digits !== own);
    return most > least ? others.length / (most - least) : 1;
  }
  const distance = Math.abs(score - target.value);
  let covered = 0;
  let reached = from;
  for (const each of scores.toSorted((a, b) => a - b)) {
    const end = Math.min(to, each + distance);
    covered += Math.max(0, end - Math.max(reached, each - distance));
    reached = Math.max(reached, end);
  }
  return to > from ? covered / (to - from) : 1;
}
