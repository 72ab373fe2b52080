// Picks, from the numbers in a sentence, the one that the sentence is there to give.

import type { Passage } from '../prepare/passage.ts';
import { allMatches, matchFrom, pattern, type Span, spacedLetters, textBefore } from '../scan.ts';
import { words } from '../vocabulary/words.ts';
import { isBound, isDenied, isInExpression, rivalOf } from './context.ts';
import { numberWordStart } from './number-words.ts';
import { currency, fractionCommand, type Quantity, type QuantityAt } from './quantity.ts';

/** A dash after a digit or a letter is no sign, and digits after a letter are part of a name. */
const figureStart = pattern('g')`
  (?:(?<![\d)%a-z]|[\d)] )-|(?<![\d)] )${words.minus} ?)?
  (?:${currency}-?|(?<![a-z\d]))
  (?:(?<!\.)\.?\d|${fractionCommand})`;
const wordStart = pattern('g')`(?:${words.minus} ?)?(?:${numberWordStart})`;
const pronounOne = pattern(
  'y',
)`(?<=(?:no|the|this|that|which|each|any|every) )one|one (?:of|might|could|would|can|must|way)`;
const numbered = pattern()`${words.numbering} ?#?$|[#第]$|[a-z]-$`;
/** "3rd", "5-day", and the "2." or "2)" that opens an item of a list. */
const describes = pattern('y')`(?:st|nd|rd|th)\b|-[a-z]|(?<=(?:^|\n) {0,4}\d{1,2})[.)] (?=\S)`;
const afterEquals = /(?:[=≈]|\\approx) {0,3}$/;
const afterYield = pattern()`(?:${words.yields}|${words.is}|:)(?:,? ${words.filler}| only)? ?$`;
/** "There are 12 boys and 15 girls" gives two results. */
const afterAnd = / and $/;
/** In "9 boxes cost $36" the 9 belongs to the subject. */
const hasVerb = /(?: [a-z]{2,14}){1,2} (?:cost|weigh|hold|need|take|contain|have|earn|use|eat)s?\b/y;
const concluding = pattern('g')`${words.therefore}`;
/** In "= 20 calls to get 15 customers", "get" gives no result. */
const afterPurpose = / to (?:get|make|be) $/;
const afterCircumstance = pattern()`(?:${words.circumstance}|\bto [a-z]{2,12}|\b[a-z]{3,12}ing) $`;
/** A clause that gives a reason, a circumstance or an aside; it runs to the next comma. */
const aside = pattern('g')`
  (?:${words.because}(?<!which|as|because of)|\b(?:after|if|when|using|including|assuming|once)\b
  |which is (?:about|roughly|approximately|equivalent|the same)|, or about)(?:(?! so |=> )[^,;:]|,\d){0,300}
  |\([^()]{0,200}[${spacedLetters}=+*][^()]{0,200}\)`;
/** A sentence with more numbers than this is a table or a loop. */
const mostNumbers = 60;

/** Null if the sentence has no number; a null value if it has some and singles out none. */
export function sentenceValue(passage: Passage, sentence: Span, quantityAt: QuantityAt): Quantity | null {
  const { lower } = passage;
  const figures = scan(lower, sentence, figureStart, quantityAt);
  const all = figures.length > 0 ? figures : scan(lower, sentence, wordStart, quantityAt);
  const last = all.at(-1);
  if (!last) return null;
  const none = { value: null, span: last.span };
  if (all.length > mostNumbers) return none;

  const follows = (cue: RegExp) => (quantity: Quantity) => cue.test(textBefore(lower, quantity.span[0], 30));
  const within = (spans: readonly Span[]) => (quantity: Quantity) =>
    spans.some(([start, end]) => start <= quantity.span[0] && quantity.span[0] < end);
  const asides = allMatches(aside, lower.slice(...sentence)).map(
    ({ 0: clause, index }): Span => [sentence[0] + index, sentence[0] + index + clause.length],
  );
  const rivals = all.flatMap((quantity) => {
    const rival = rivalOf(lower, quantity, quantityAt);
    return rival ? [quantity.span, rival.span] : [];
  });

  let candidates = all.filter((quantity) => !isDenied(lower, quantity));
  candidates = narrow(candidates, within(passage.bolds));
  candidates = narrow(candidates, (quantity) => !within(asides)(quantity));
  const lastStep = sentence[0] + (allMatches(concluding, lower.slice(...sentence)).at(-1)?.index ?? 0);
  candidates = narrow(candidates, ({ span }) => span[0] >= lastStep);
  if (candidates.some(follows(afterEquals))) candidates = narrow(candidates, (one) => !follows(afterPurpose)(one));
  const lastResult = candidates.findLastIndex((one) => follows(afterEquals)(one) || follows(afterYield)(one));
  const unfinished = candidates.slice(Math.max(0, lastResult)).some((one) => isInExpression(lower, one));
  const result = candidates[lastResult];
  const partners = candidates.slice(lastResult + 1).filter(follows(afterAnd));
  candidates = result ? [result, ...partners] : narrow(candidates, (quantity) => !isCircumstance(lower, quantity));
  if (!result) candidates = narrow(candidates, ({ span }) => !matchFrom(hasVerb, lower, span[1]));

  const [chosen] = candidates;
  if (!chosen || unfinished || candidates.some((other) => other.value !== chosen.value)) return none;
  return isBound(lower, chosen) || within(rivals)(chosen) ? none : chosen;
}

export function isCircumstance(lower: string, { span }: Quantity): boolean {
  return afterCircumstance.test(textBefore(lower, span[0], 30));
}

/** Keeps those that pass, unless none does. */
function narrow(quantities: Quantity[], test: (quantity: Quantity) => boolean): Quantity[] {
  const passing = quantities.filter(test);
  return passing.length > 0 ? passing : quantities;
}

function scan(lower: string, [start, end]: Span, starts: RegExp, quantityAt: QuantityAt): Quantity[] {
  const quantities: Quantity[] = [];
  let reached = start;
  for (const { index } of allMatches(starts, lower.slice(start, end))) {
    const offset = start + index;
    const quantity = offset >= reached && !matchFrom(pronounOne, lower, offset) ? quantityAt(offset) : null;
    if (!quantity) continue;
    reached = quantity.span[1];
    const before = textBefore(lower, offset, 12);
    const isUnitPower = /[a-z]\^\{?$/.test(before);
    if (!isUnitPower && !numbered.test(before) && !matchFrom(describes, lower, reached)) quantities.push(quantity);
    if (quantities.length > mostNumbers) break;
  }
  return quantities;
}
