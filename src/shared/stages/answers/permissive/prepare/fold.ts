// Gives each character one spelling, so that the readers need to know only that one.

import { digitValue } from '../../../../digits.ts';
import { type Rewritten, rewriteMatches } from './rewrite.ts';

/** Superscripts go as a run, as together they are one exponent. */
const foldable = /[⁰¹²³⁴-⁹⁻]+|[^ -~\n]/gu;
const superscript = /^[⁰¹²³⁴-⁹⁻]/;
const digit = /\p{Nd}/u;
/** Joiners, the Arabic tatweel and Arabic vowel signs change how a word looks, not what it says. */
const ornament = /\u200c|\u200d|\u0640|[\u064b-\u0652]|\ufe0f|\r/;
/** Full-width forms, Arabic presentation forms and mathematical alphabets. */
const variantForm = /[\ufe50-\ufefc\uff01-\uff5e\uffe0-\uffe6\u{1d400}-\u{1d7ff}]/u;
const circledLetter = /[Ⓐ-ⓩ]/;
const vulgarFraction = /[¼-¾⅐-⅞]/;

const spellings: Record<string, string> = {
  '-': '−–‐‑‒',
  "'": '‘’',
  '"': '“”„«»「」『』',
  '(': '【〔',
  ')': '】〕',
  ',': '،٬',
  '.': '٫',
  ';': '؛',
  '?': '؟',
  '%': '٪',
  '/': '⁄∕',
  ' ': '\t\u00a0\u2002\u2003\u2007\u2009\u202f\u3000',
  ا: 'أإآ',
  ي: 'یى',
  ك: 'ک',
  // Its lower case is two characters long, which would shift every later offset.
  I: 'İ',
};
const plainOf = new Map(
  Object.entries(spellings).flatMap(([plain, variants]) => [...variants].map((variant) => [variant, plain])),
);

export function fold(text: string): Rewritten {
  return rewriteMatches(text, foldable, foldCharacter);
}

function foldCharacter(character: string): string {
  const plain = plainOf.get(character);
  if (plain !== undefined) return plain;
  if (ornament.test(character)) return '';
  if (superscript.test(character)) return `^${decompose(character)}`;
  if (variantForm.test(character)) return decompose(character);
  if (circledLetter.test(character)) return `(${decompose(character)})`;
  if (vulgarFraction.test(character)) return ` ${decompose(character)}`;
  return digit.test(character) ? digitValue(character) : character;
}

function decompose(characters: string): string {
  return [...characters.normalize('NFKC')].map((part) => plainOf.get(part) ?? part).join('');
}
