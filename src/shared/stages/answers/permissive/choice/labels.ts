// Finds the letters and ordinals that name an option, and tells them from articles, pronouns and initials.

import type { Passage } from '../prepare/passage.ts';
import { allMatches, matchFrom, pattern, type Span, spacedLetters, textBefore } from '../scan.ts';
import { placesOf, words } from '../vocabulary/words.ts';

/** A place where a passage may name an option. */
export interface Mention {
  /** The option's position, from 0. It may be out of range. */
  option: number;
  span: Span;
  /** `firm`: "(B)", "option b". `bare`: a capital on its own. `faint`: a label only where nothing else could stand. */
  form: 'firm' | 'bare' | 'faint' | 'text';
}

/** Each script's labels in their usual order, as they are spelt after folding. */
const alphabets = [
  'a b c d e f g h i j k l m n o p q r s t u v w x y z',
  'ا ب ج د ه و ز ح ط ي',
  'الف',
  'а б в г д е',
  'α β γ δ ε',
  'א ב ג ד ה',
  'क ख ग घ ङ',
  'अ ब स द',
  'ए बी सी डी',
  'ক খ গ ঘ',
  'ก ข ค ง จ',
  '甲 乙 丙 丁 戊',
  'ア イ ウ エ オ',
  '가 나 다 라 마',
  'ㄱ ㄴ ㄷ ㄹ ㅁ',
  '① ② ③ ④ ⑤ ⑥ ⑦ ⑧ ⑨ ⑩',
];
const positions = new Map(alphabets.flatMap((labels) => labels.split(' ').map((label, place) => [label, place])));
// The Cyrillic "С" is too far down its alphabet to be anything but a look-alike.
positions.set('с', 2);

const wordCharacter = `[${spacedLetters}\\d_]`;
const anyLabel = [...positions.keys()].sort((one, other) => other.length - one.length).join('|');
const loneLabel = pattern('g')`(?<!${wordCharacter})(?:${anyLabel})(?!${wordCharacter})`;
/** "e.g.", "U.S.", "I'm", "B-cell", "C++", "30 °C", "f(x)", "x = 2". */
const inWordBefore = /(?:\b[a-z]\.|[a-z]['-]|° ?|\\|\^)$/;
const inWordAfter = /\.[a-z]\.|'(?:m|d|ll|ve|[aeiouh][a-z])|-[a-z]{2}|\+\+|#| ?[=^*+] ?[\w(]/y;
const afterOptionWord = pattern()`(?:${words.option}|${words.answer}) ?[("']?$`;
const beforeOptionWord = /选项|選項|项|번| şıkkı| seçeneği/y;
/** Letters that are also words: articles, pronouns and prepositions. */
const alsoWord = /[aieoyαавс]/i;
const functionCall = /[a-z]\($/;
const opensWord = /(?:^|[\s([:])$/;
const circled = /[①-⑩]/;
const opensClause = /(?:^|[.!?:\n"] ?|\n[-*] )\s*$/;
const proseFollows = pattern('y')` (?!${words.afterLabel}|${words.or}|${words.is}|${words.and})[${spacedLetters}\d]`;
/** Arabic has no capitals, but none of these letters is a word by itself. */
const arabicLabel = /[ابجده]/;
const cyrillicWord = /[а-я]{2}/;
const latinWord = /[a-z]{2}/;

const ordinals = placesOf('ordinals');
const byPosition = pattern('g')`
  (${words.ordinals}|\blast) ?(?:${words.option}|one\b|answer\b)|${words.option} (${words.ordinals})
  |${words.option} ?(?:number |#)?(\d{1,2})(?![\d.,]\d|\d)|(?<!\d)(\d)(?:번|番)`;

export function findLabels({ text, lower }: Passage, optionCount: number | null): Mention[] {
  const mentions: Mention[] = [];
  // In a Latin text, the Cyrillic "В" is a look-alike and not the third letter.
  const isLatin = lower.includes('в') && latinWord.test(lower) && !cyrillicWord.test(lower);
  for (const { 0: label, index } of allMatches(loneLabel, lower)) {
    const span: Span = [index, index + label.length];
    const form = formOf(text, lower, span);
    if (form) mentions.push({ option: isLatin && label === 'в' ? 1 : (positions.get(label) ?? 0), span, form });
  }
  for (const match of allMatches(byPosition, lower)) {
    const ordinal = match[1] ?? match[2];
    const place = ordinal === undefined ? Number(match[3] ?? match[4]) - 1 : ordinals.get(ordinal);
    const option = place ?? (optionCount ?? 0) - 1;
    if (option >= 0) mentions.push({ option, span: [match.index, match.index + match[0].length], form: 'firm' });
  }
  return mentions;
}

function formOf(text: string, lower: string, [start, end]: Span): Mention['form'] | null {
  const label = text.slice(start, end);
  const isCapital = label !== lower.slice(start, end);
  const before = textBefore(lower, start, 16);
  const isCalledOption = afterOptionWord.test(before);
  if (!isCapital && !isCalledOption && functionCall.test(before)) return null;
  if (/[)\]]/.test(lower.charAt(end)) && opensWord.test(before)) return 'firm';
  if (inWordBefore.test(before) || matchFrom(inWordAfter, lower, end)) return null;
  if (circled.test(label) || matchFrom(beforeOptionWord, lower, end)) return 'firm';

  const mayBeWord = alsoWord.test(label) && matchFrom(proseFollows, lower, end) !== null;
  // A capital "A" is an article only where a clause opens, but "I" is a pronoun anywhere.
  if (mayBeWord && (!isCapital || label === 'I' || (!isCalledOption && opensClause.test(before)))) return null;
  if (isCalledOption) return 'firm';
  return isCapital || arabicLabel.test(label) ? 'bare' : 'faint';
}
