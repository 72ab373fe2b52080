// Judges from its neighbours whether a number stands for itself.

import { matchFrom, pattern, textBefore } from '../scan.ts';
import { words } from '../vocabulary/words.ts';
import { currency, fractionCommand, type Quantity, type QuantityAt } from './quantity.ts';

const { or, and, not, bound, boundAfter, upTo, filler, itIs } = words;

const operator = /(?:[-+*/×÷·^±]|\\(?:times|cdot|div|pm)\b|\b(?:x|plus|minus|times|divided by)\b)/.source;
/** A few words of unit, such as "square metres", "%" or "个". */
const unit = `(?: ?[%°]| ?[^\\s\\d.,;:!?()=+*/-]{1,14}){0,2}?`;

/** "3 + 4", "2π", "5!", "3:45", "2\sqrt{3}", "4x", "4 feet 6 inches". A dash before a word is only punctuation. */
const continues = pattern('y')`
  [ ]?${operator} ?(?:\.?\d|[($]|\\(?!circ)|[b-z]\b|(?<!times|x)$)
  | ?(?:π|√|\\pi|\\sqrt|${fractionCommand})
  | (?:feet|foot|ft|hours?|minutes?) (?:and )?\d{1,2} (?:in|min|sec)
  |:\d|[xyni]\b|\(\d`;
/** The same seen from the other side: the 4 of "3 + 4", the 3 of "\sqrt{3}". */
const isOperand = pattern()`(?:[\d)%] ?${operator} ?|\d:|[\^√_]\{?|\\[a-z]{2,8} ?[{(]|\}\{|(?:sqrt|log|ln|sin|cos)\()$`;
const limited = pattern()`(?:${bound}|(?<![-=\n]|<[a-z_]{1,20})[<>≤≥≠]=?|\\(?:[lg]eq?|[lg]t|neq?)) ?$`;
const limitedAfter = pattern('y')`${unit} ?${boundAfter}(?! ?\d)|\+(?! ?[\d(])| ?(?:[<≤]|\\leq?) ?[a-z]`;
const denied = pattern()`${not}(?: (?:be|equal|equal to|${filler}))? ?$`;
/** "7 is wrong"; and languages that put the denial last. */
const deniedAfter = pattern(
  'y',
)` ?(?:(?:is|was|would be) (?:not\b|${words.wrong})|[^\sa-z\d]{0,3} ?(?![a-z])${words.wrong})`;
/** What joins the two numbers of a hedge or a range. */
const alternative = pattern('y')`
  ${unit}[,.]? ?\(?(?:${or}|${upTo})(?: ?(?:${filler}|${itIs}|possibly|it could be|it might be)){0,2} ?(?:[a-z] ?= ?)?
  | ?~ ?`;
/** "1, 2, 3" and "2 and 3", where the next number too stands bare. */
const listed = pattern(
  'y',
)`(?: ?${and} ?|, )(?:[a-z] ?= ?)?(?=(?:${currency})?-?[\d.]{1,20}(?:[,.)]|$|\n| ${and}| ${or}))`;

/** "24 hours, or 1 day" converts, and "20, or 21 if you count the driver" answers another question. */
const unitWord = pattern('y')` (?!${or}|${and}|${upTo})([a-z]{1,14}?)s?\b`;
const conditional = / if\b/y;

/** It is part of a calculation, or of an expression that is no plain number. */
export function isInExpression(lower: string, { span }: Quantity): boolean {
  return matchFrom(continues, lower, span[1]) !== null || isOperand.test(textBefore(lower, span[0], 16));
}

export function isBound(lower: string, { span }: Quantity): boolean {
  return limited.test(textBefore(lower, span[0], 24)) || matchFrom(limitedAfter, lower, span[1]) !== null;
}

export function isDenied(lower: string, { span }: Quantity): boolean {
  return denied.test(textBefore(lower, span[0], 30)) || matchFrom(deniedAfter, lower, span[1]) !== null;
}

/** The other number of "14 or 15", "3 to 5" or "2 and 3". "1/2 or 0.5" and "50% or 0.5" say one thing twice. */
export function rivalOf(lower: string, quantity: Quantity, quantityAt: QuantityAt): Quantity | null {
  const end = quantity.span[1];
  const joint = matchFrom(alternative, lower, end) ?? matchFrom(listed, lower, end);
  const rival = joint && quantityAt(end + joint[0].length);
  if (!rival || matchFrom(conditional, lower, rival.span[1])) return null;
  const [unitOfOne, unitOfOther] = [end, rival.span[1]].map((after) => matchFrom(unitWord, lower, after)?.[1]);
  if (unitOfOne && unitOfOther && unitOfOne !== unitOfOther) return null;
  const ratio = Number(quantity.value) / Number(rival.value);
  const isNear = (expected: number): boolean => Math.abs(ratio / expected - 1) < 0.01;
  const isRounded = /\/|frac/.test(lower.slice(quantity.span[0], rival.span[1])) && isNear(1);
  const isPercentage = (lower[end] === '%' && isNear(100)) || (lower[rival.span[1]] === '%' && isNear(0.01));
  return rival.value === quantity.value || isRounded || isPercentage ? null : rival;
}
