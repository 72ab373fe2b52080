// Decides where a text answer ends.

import type { Passage } from '../prepare/passage.ts';
import { countBefore, matchFrom, pattern, type Span, skip, textBefore } from '../scan.ts';
import { sentenceEnd } from '../sentences.ts';
import { words } from '../vocabulary/words.ts';

export interface Extent {
  span: Span;
  /** Quotes, bold type or its own order say where it ends, so whatever stands inside is meant. */
  isDelimited: boolean;
}

const { because, but, not, or, closer } = words;

const quoted = /"[^"\n]{1,300}"(?![,;]? ?")|'(?:[^'\n]|'(?=[a-z])){1,300}'(?![a-z]|, ')/y;
/** Brackets round words are a wrapper; those of "(A)", "[1, 2]" or "( [ ] )" are part of the answer. */
const bracketed = /(?:\(\p{L}{2}[\p{L} .'-]{0,80}\)|\[\p{L}{2}[\p{L} .'-]{0,80}\])(?=[.。]|$|\n)/uy;
const wordList = /[a-z'&]{1,30}(?: [a-z'&]{1,30}){5,100}(?=\.?(?:\n|$))/y;
const onlyArticle = /^(?:(?:the|an?) )?$/;
/** With a second one after it, a quoted or bold phrase is only part of the answer. */
const secondPhrase = pattern('y')`,? ${or} | and `;
/** "J. K. Rowling", "U.S. Army": a full stop after an initial. */
const initial = /(?:^|[ .])\p{Lu}$/u;
/** "E. coli", "No. 5": no sentence starts so. */
const carriesOn = /\. [a-z]|(?<=No)\. \d/y;
/** After these, even an initial's full stop ended the sentence: "Vitamin C. It is…". */
const newSentence = /\. (?:The|It|This|That|These|They|I|We|He|She|In|No|But|So|There|Wait|Actually|You|However)\b/y;
/** Abbreviations whose last full stop is their own. */
const abbreviated = /(?:\p{L}\.\p{L}|\b(?:Jr|Sr|Inc|Ltd|Co))$/u;
/** What follows a comma and is about the answer: "Lima, which…", "Jupiter, a gas giant". */
const comment = pattern()`
  ${because}|${but}|${not}|(?:and|so) (?:it|that|this|i|he|she|they)\b
  |(?:who|whose|it|i think|i believe|of course|the|an?|located|known|[a-z]{2,20}'s)\b`.source;
const bracketedComment = / \((?=[^()]{0,200}[a-z]{2} |\d{4}-\d{4}\))/.source;
const explanation = pattern(
  'g',
)`, ?(?:${comment})| (?:because|since it|as it)\b|; | ?— ?| - (?=[a-z]{2,} )|${bracketedComment}`;
/** "Yes, the sum is even" answers yes; "yes, no, yes" is a list. */
const verdict = /(?:yes|no|true|false)(?=[,;:] (?!(?:yes|no|true|false)\b))/y;
const closingVerb = pattern()` ?${closer}$`;
const closingMark = /[\s.,;:。।]/;
const mostInitials = 6;

/** What is in quotes or in bold at an offset, or else the words from there up to their explanation. */
export function extentAt(passage: Passage, start: number): Extent {
  const { lower, bolds } = passage;
  const quoteEnd = Math.max(skip(quoted, lower, start), skip(bracketed, lower, start));
  if (quoteEnd > start && !matchFrom(secondPhrase, lower, quoteEnd)) {
    return { span: trim(passage, [start + 1, quoteEnd - 1]), isDelimited: true };
  }
  const listEnd = skip(wordList, passage.text, start);
  if (isSorted(lower.slice(start, listEnd).split(' '))) return { span: [start, listEnd], isDelimited: true };
  const end = phraseEnd(passage, start);
  const bold = bolds[countBefore(bolds, (span) => span[0] < start)];
  const isBold = bold && bold[0] < end && onlyArticle.test(lower.slice(start, bold[0]));
  if (isBold && !matchFrom(secondPhrase, lower, bold[1])) return { span: trim(passage, bold), isDelimited: true };
  return { span: trim(passage, [start, end]), isDelimited: false };
}

/** Words in alphabetical order are a list, even if "because" or "not" is among them. */
function isSorted(list: readonly string[]): boolean {
  return list.length > 1 && list.every((word, place) => (list[place - 1] ?? '') < word);
}

function phraseEnd({ text, lower }: Passage, start: number): number {
  if (matchFrom(verdict, lower, start)) return skip(verdict, lower, start);
  let end = sentenceEnd(lower, start);
  for (let initials = 0; initials < mostInitials && text.startsWith('. ', end); initials += 1) {
    const isInside = initial.test(textBefore(text, end, 2)) || matchFrom(carriesOn, text, end);
    if (!isInside || matchFrom(newSentence, text, end)) break;
    end = sentenceEnd(lower, end + 1);
  }
  const phrase = lower.slice(start, end);
  return start + (matchFrom(explanation, phrase, 1)?.index ?? phrase.length);
}

/** Drops the spaces, the closing punctuation and a closing verb. */
export function trim({ text, lower }: Passage, [from, to]: Span): Span {
  const start = Math.min(to, skip(/\s*/y, text, from));
  let end = to;
  while (end > start && closingMark.test(text.charAt(end - 1))) end -= 1;
  end -= closingVerb.exec(lower.slice(Math.max(start + 1, end - 12), end))?.[0].length ?? 0;
  const keepsStop = text[end] === '.' && abbreviated.test(text.slice(Math.max(start, end - 5), end));
  return [start, end + Number(keepsStop)];
}
