// Reads one number with all that belongs to it: sign, currency, fraction, exponent and scale.

import { matchFrom, pattern, type Span, skip } from '../scan.ts';
import { words } from '../vocabulary/words.ts';
import { type Numeral, readDigits } from './digits.ts';
import { readNumberWords, readScale } from './number-words.ts';
import { add, divide, multiply, power, type Rational, toDecimal, whole } from './rational.ts';

export interface Quantity {
  /** A plain decimal, or null where the digits make no single number. */
  value: string | null;
  span: Span;
}

export type QuantityAt = (offset: number) => Quantity | null;

export const currency = /(?:(?:us|r|a|c)?\$|[€£¥₹₩₽₺]|\b(?:usd|eur|gbp|inr|rs\.?|rp)(?![a-z])) ?/.source;
export const fractionCommand = /\\{1,2}[dtc]?frac/.source;
/** The sign may stand on either side of a currency symbol. */
const prefix = pattern('y')`(-(?: (?=\\))?|${words.minus} ?)?\+?(?:${currency}|百分之)?(-)?`;
const latexFraction = pattern(
  'dy',
)` ?${fractionCommand} ?(?:\{ ?(-?[\d.,]{1,40}) ?\}|(\d)) ?(?:\{ ?(-?[\d.,]{1,40}) ?\}|(\d))`;
const properFraction = /(?: {1,2}| and )(\d{1,3})\/(\d{1,3})(?![\d/])/y;
const slash = / ?\/ ?(?=-?\d)/y;
const powerOfTen = /e([-+]?\d{1,3})\b| ?(?:[x×*·]|\\times|\\cdot) ?10 ?(?:\^|\*\*)[{(]?([-+]?\d{1,3})\b[})]?/y;
const exponent = /\^(?:[{(](-?\d{1,2})[})]|(-?\d{1,2})(?!\d|\.\d))/y;
const andAHalf = / and a half\b/y;
const decimalComma = pattern()`${words.decimalComma}`;
const longestBase = 12;

export function quantitiesIn(lower: string): QuantityAt {
  let usesComma: boolean | undefined;
  const prefersComma = (): boolean => (usesComma ??= decimalComma.test(lower));
  return (offset) => {
    const signs = matchFrom(prefix, lower, offset);
    const start = offset + (signs?.[0].length ?? 0);
    const numeral =
      readLatexFraction(lower, start) ?? readFigures(lower, start, prefersComma) ?? readNumberWords(lower, start);
    if (!numeral) return null;
    const sign = whole(signs?.[1] || signs?.[2] ? -1 : 1);
    return { value: numeral.value && toDecimal(multiply(sign, numeral.value)), span: [offset, numeral.end] };
  };
}

function readSigned(text: string, offset: number): Numeral | null {
  const isNegative = text[offset] === '-';
  const numeral = readDigits(text, offset + Number(isNegative), () => false);
  return numeral?.value && isNegative ? { ...numeral, value: multiply(numeral.value, whole(-1)) } : numeral;
}

function readLatexFraction(lower: string, offset: number): Numeral | null {
  const match = matchFrom(latexFraction, lower, offset);
  if (!match) return null;
  const [above, below] = [match[1] ?? match[2], match[3] ?? match[4]].map((part) => readSigned(part ?? '', 0)?.value);
  return { value: above && below ? divide(above, below) : null, end: offset + match[0].length };
}

function readFigures(lower: string, offset: number, prefersComma: () => boolean): Numeral | null {
  const digits = readDigits(lower, offset, prefersComma);
  if (!digits?.value) return digits;
  const numeral = withFraction(lower, digits.value, digits.end) ?? withPower(lower, digits.value, offset, digits.end);
  const { value, end } = numeral ?? digits;
  return value ? withScale(lower, value, end, 3) : { value, end };
}

/** "3/8", or the fraction of a mixed number: "2 1/2". */
function withFraction(lower: string, value: Rational, end: number): Numeral | null {
  const below = matchFrom(slash, lower, end) && readSigned(lower, skip(slash, lower, end));
  // A second slash makes it a date.
  if (below)
    return { value: below.value && lower[below.end] !== '/' ? divide(value, below.value) : null, end: below.end };
  const latex = readLatexFraction(lower, end);
  if (latex) return { value: latex.value && add(value, latex.value), end: latex.end };
  if (matchFrom(andAHalf, lower, end))
    return { value: add(value, power(whole(2), -1)), end: skip(andAHalf, lower, end) };
  const proper = matchFrom(properFraction, lower, end);
  if (!proper || Number(proper[1]) >= Number(proper[2])) return null;
  return { value: add(value, divide(whole(Number(proper[1])), whole(Number(proper[2])))), end: end + proper[0].length };
}

function withPower(lower: string, value: Rational, start: number, end: number): Numeral | null {
  const tens = matchFrom(powerOfTen, lower, end);
  if (tens) return { value: multiply(value, power(whole(10), Number(tens[1] ?? tens[2]))), end: end + tens[0].length };
  const raised = end - start <= longestBase ? matchFrom(exponent, lower, end) : null;
  return raised && { value: power(value, Number(raised[1] ?? raised[2])), end: end + raised[0].length };
}

/** "2.5 million"; and "1万2千", where further digits follow the scale with no space. */
function withScale(lower: string, value: Rational, end: number, partsLeft: number): Numeral {
  const scale = partsLeft > 0 ? readScale(lower, end) : null;
  if (!scale) return { value, end };
  const scaled = multiply(value, scale.factor);
  const more = /\d/.test(lower.charAt(scale.end)) ? readDigits(lower, scale.end, () => false) : null;
  if (!more?.value) return withScale(lower, scaled, scale.end, partsLeft - 1);
  const rest = withScale(lower, more.value, more.end, partsLeft - 1);
  return { value: rest.value && add(scaled, rest.value), end: rest.end };
}
