// Reads a run of digits and separators, deciding which separators group and which is the decimal point.

import { matchFrom } from '../scan.ts';
import { fromDigits, type Rational } from './rational.ts';

export interface Numeral {
  /** Null for what only looks like one number, such as "1,2,3" or "3.1.4". */
  value: Rational | null;
  end: number;
}

/** Groups of three after a space or an apostrophe; but "3 100-dollar bills" holds two numbers. */
const spaceGrouped = /\d{1,3}(?:[ ']\d{3}){1,100}(?!\d|-[a-z]|\/|,\d{3}\b)(?:[.,]\d+)?/y;
const run = /\d+(?:[.,]\d+){0,400}|\.\d+/y;
/** Arithmetic on longer numbers would not be linear. */
const mostDigits = 2000;

const withPoint = /^(\d*)(?:\.(\d+))?$/;
/** In threes, or in the Indian way: 12,34,567. */
const commaGrouped = /^([1-9]\d{0,2}(?:,\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.(\d+))?$/;
const pointGrouped = /^([1-9]\d{0,2}(?:\.\d{3})+)(?:,(\d+))?$/;
const withComma = /^(\d+),(\d+)$/;

/** "1.500" and "1,500" can each be read two ways; `prefersComma` says whether the language has a decimal comma. */
export function readDigits(lower: string, offset: number, prefersComma: () => boolean): Numeral | null {
  const found = (matchFrom(spaceGrouped, lower, offset) ?? matchFrom(run, lower, offset))?.[0];
  if (found === undefined) return null;
  const end = offset + found.length;
  if (found.length > mostDigits) return { value: null, end };
  const written = found.replace(/[ ']/g, '');
  const forms = [withPoint, commaGrouped, pointGrouped, withComma];
  if (pointGrouped.test(written) && prefersComma()) forms.unshift(pointGrouped);
  if (written !== found) forms.unshift(withPoint, withComma);
  const parts = forms.find((form) => form.test(written))?.exec(written);
  return { value: parts ? fromDigits((parts[1] ?? '').replace(/\D/g, ''), parts[2]) : null, end };
}
