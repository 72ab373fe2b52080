// Python's string operations, where they differ from JavaScript's.

import { digitValue } from '../digits.ts';
import { checkLength } from './limits.ts';
import { fail } from './values.ts';

/** What Python counts as whitespace, for a character class. Unlike JavaScript it has U+001C to U+001F and U+0085, and lacks U+FEFF. */
export const SPACES = '\\t-\\r\\x1c-\\x20\\x85\\xa0\\u1680\\u2000-\\u200a\\u2028\\u2029\\u202f\\u205f\\u3000';
const SPACE = new RegExp(`[${SPACES}]`);
const WORD = new RegExp(`[^${SPACES}]+`, 'g');
const LINE_ENDS = '\\n-\\r\\x1c-\\x1e\\x85\\u2028\\u2029';
const LINE = new RegExp(`(?!$)([^${LINE_ENDS}]*)(?:\\r\\n|[${LINE_ENDS}])?`, 'g');

/** The text as something to index by code point. Most text can stand for itself. */
export function codePoints(text: string): string | string[] {
  return /[\ud800-\udfff]/.test(text) ? [...text] : text;
}

export function strip(text: string, sides: 'left' | 'right' | 'both', characters: string | null = null): string {
  const points = characters === null ? text : codePoints(text);
  const unwanted = characters === null ? null : new Set(characters);
  const goes = (point = ''): boolean => (unwanted ? unwanted.has(point) : SPACE.test(point));
  let [start, end] = [0, points.length];
  while (sides !== 'right' && start < end && goes(points[start])) start++;
  while (sides !== 'left' && start < end && goes(points[end - 1])) end--;
  return typeof points === 'string' ? points.slice(start, end) : points.slice(start, end).join('');
}

export function split(text: string, separator: string | null, limit: number): string[] {
  if (separator === '') fail('the separator is empty');
  if (separator !== null) {
    const parts = text.split(separator);
    return limit < 0 || parts.length <= limit ? parts : [...parts.slice(0, limit), parts.slice(limit).join(separator)];
  }
  const parts: string[] = [];
  for (const word of text.matchAll(WORD)) {
    if (parts.length === limit) return [...parts, text.slice(word.index)];
    parts.push(word[0]);
  }
  return parts;
}

export function splitFromRight(text: string, separator: string | null, limit: number): string[] {
  return split(reverse(text), separator && reverse(separator), limit)
    .map(reverse)
    .reverse();
}

export function reverse(text: string): string {
  return [...text].reverse().join('');
}

export function splitLines(text: string, keepEnds = false): string[] {
  return Array.from(text.matchAll(LINE), ([whole, line = '']) => (keepEnds ? whole : line));
}

export function replace(text: string, old: string, replacement: string, limit: number): string {
  const parts = old === '' ? ['', ...text, ''] : text.split(old);
  const count = limit < 0 ? parts.length - 1 : Math.min(limit, parts.length - 1);
  checkLength(text.length + count * (replacement.length - old.length));
  return [parts.slice(0, count + 1).join(replacement), ...parts.slice(count + 1)].join(old);
}

export function capitalize(text: string): string {
  const [first = ''] = text;
  if (/[\u01c4-\u01cc\u01f1-\u01f3\u0149\u1f80-\u1ffc]/.test(first) && first.toUpperCase() !== first.toLowerCase()) {
    fail(`the title case of "${first}" is not supported`);
  }
  // Georgian has capitals, but does not start words with them.
  const [head = '', ...tail] = /[\u10d0-\u10ff]/.test(first) ? first : first.toUpperCase();
  return head + tail.join('').toLowerCase() + text.toLowerCase().slice(first.toLowerCase().length);
}

/** Python's float(), or undefined where it would raise. It takes the digits of every script. */
export function parseNumber(text: string): number | undefined {
  const plain = strip(text, 'both')
    .replace(/(?!\d)\p{Nd}/gu, digitValue)
    .replace(/(?<=\d)_(?=\d)/g, '');
  if (/^[-+]?inf(inity)?$/i.test(plain)) return plain.startsWith('-') ? -Infinity : Infinity;
  if (/^[-+]?nan$/i.test(plain)) return Number.NaN;
  return /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i.test(plain) ? Number(plain) : undefined;
}
