// The parsers that follow one fixed rule, as an evaluation script would.
import { type Extraction, trimmedSpan } from './extraction.ts';

// A hyphen after a digit or letter is a range or a subtraction, and not a sign.
const NUMBER = /(?:(?<![\p{L}\d)])[-−])?(?:(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?|(?<![\p{L}\d.])\.\d+)/gu;

export function wholeResponse(response: string): Extraction | null {
  return trimmedSpan(response, 0, response.length, 'strict_exact');
}

export function afterMarker(response: string, marker: string): Extraction | null {
  const at = response.lastIndexOf(marker);
  if (at < 0) return null;
  const start = at + marker.length;
  const end = response.indexOf('\n', start);
  return trimmedSpan(response, start, end < 0 ? response.length : end, 'after_marker');
}

export function firstCharacter(response: string): Extraction | null {
  const match = /\S/u.exec(response);
  return match && trimmedSpan(response, match.index, match.index + match[0].length, 'first_character');
}

export function numberAt(response: string, which: 'first_number' | 'last_number'): Extraction | null {
  const match = [...response.matchAll(NUMBER)].at(which === 'first_number' ? 0 : -1);
  if (!match) return null;
  return { answer: match[0].replace('−', '-'), span: [match.index, match.index + match[0].length], rule: which };
}
