// Finds every place where a passage names an option, by its label or by its text.

import { quantitiesIn } from '../number/quantity.ts';
import { fold } from '../prepare/fold.ts';
import { unmark } from '../prepare/markup.ts';
import type { Passage } from '../prepare/passage.ts';
import { allMatches, isSpacedLetter, matchFrom, type Span, textBefore } from '../scan.ts';
import { findLabels, type Mention } from './labels.ts';

const ownLabel = /^\(?([a-z])[.):] /;
const article = /^(?:an?|the) (?=\S{2})/;
const figures = /(?<![\w.,/^-])-?\$?(?:\d|\.\d|\\[dt]?frac)/g;
/** Digits that carry on are another number: option "1" is not in "1.5", "1/2" or "-1". */
const numberBefore = /(?:\d[.,/]?|(?<![\w])[-.])$/;
const numberAfter = /[.,/]?\d/y;

/** In order, and not overlapping: the longest wins, so the "D" of "Vitamin D" is no label. */
export function findMentions(passage: Passage, choices: readonly string[] | null): Mention[] {
  const count = choices?.length ?? null;
  const texts = (choices ?? []).map(plainText);
  const labels = findLabels(passage, count);
  // Where an option's text is itself a letter, a letter in range is taken for a label.
  const usable = labels.filter(
    ({ option, span }) => option < (count ?? Infinity) || !texts.includes(passage.lower.slice(...span)),
  );
  const found = [...usable, ...byText(passage.lower, texts), ...byValue(passage.lower, texts)];
  found.sort((one, other) => one.span[0] - other.span[0] || other.span[1] - one.span[1]);
  const mentions: Mention[] = [];
  for (const mention of found) {
    if (mention.span[0] >= (mentions.at(-1)?.span[1] ?? 0)) mentions.push(mention);
  }
  return mentions;
}

function plainText(choice: string, option: number): string {
  const text = fold(unmark(choice).text)
    .text.toLowerCase()
    .trim()
    .replace(/[.。]$/, '');
  return ownLabel.exec(text)?.[1]?.charCodeAt(0) === 97 + option ? text.replace(ownLabel, '') : text;
}

function byText(lower: string, texts: readonly string[]): Mention[] {
  const mentions: Mention[] = [];
  const shortened = texts.map((text) => text.replace(article, ''));
  const isUnique = (text: string, among: readonly string[]): boolean => among.indexOf(text) === among.lastIndexOf(text);
  for (const [option, text] of texts.entries()) {
    const short = shortened[option] ?? text;
    for (const name of new Set([text, isUnique(short, shortened) ? short : text])) {
      if (name === '' || !isUnique(text, texts)) continue;
      for (let start = lower.indexOf(name); start >= 0; start = lower.indexOf(name, start + name.length)) {
        const span: Span = [start, start + name.length];
        if (standsWhole(lower, span)) mentions.push({ option, span, form: 'text' });
      }
    }
  }
  return mentions;
}

function standsWhole(lower: string, [start, end]: Span): boolean {
  const [first, last] = [lower.charAt(start), lower.charAt(end - 1)];
  if (isSpacedLetter(lower[start - 1]) && (isSpacedLetter(first) || /\d/.test(first))) return false;
  if (isSpacedLetter(last) && isSpacedLetter(lower[end])) return false;
  if (/\d/.test(first) && numberBefore.test(textBefore(lower, start, 2))) return false;
  return !(/\d/.test(last) && matchFrom(numberAfter, lower, end));
}

/** Options that are plain numbers are known by value too: "0.50" names the option "1/2". */
function byValue(lower: string, texts: readonly string[]): Mention[] {
  const values = texts.map((text) => {
    const quantity = /\d/.test(text) ? quantitiesIn(text)(0) : null;
    return quantity?.span[1] === text.length ? quantity.value : null;
  });
  if (values.every((value) => value === null)) return [];
  const quantityAt = quantitiesIn(lower);
  return allMatches(figures, lower).flatMap(({ index }): Mention[] => {
    const quantity = quantityAt(index);
    const option = quantity?.value ? values.indexOf(quantity.value) : -1;
    const isUnique = option >= 0 && option === values.lastIndexOf(quantity?.value ?? null);
    return quantity && isUnique ? [{ option, span: quantity.span, form: 'text' }] : [];
  });
}
