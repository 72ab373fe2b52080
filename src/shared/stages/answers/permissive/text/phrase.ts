// Decides where a text answer ends, and whether it is an answer at all.

import type { Passage } from '../prepare/passage.ts';
import { countBefore, matchFrom, pattern, type Span, skip, textBefore } from '../scan.ts';
import { refuses, sentenceEnd } from '../sentences.ts';
import { words } from '../vocabulary/words.ts';

const { because, but, not, or, closer, dangling } = words;

const quoted = /"([^"\n]{1,300})"(?![,;]? ?")|'((?:[^'\n]|'(?=[a-z])){1,300})'(?![a-z]|, ')/y;
/** "J. K. Rowling", "U.S. Army": a full stop after an initial. */
const initial = /(?:^|[ .])\p{Lu}$/u;
/** After these, even an initial's full stop ended the sentence: "Vitamin C. It is…". */
const newSentence = /\. (?:The|It|This|That|These|They|I|We|He|She|In|No|But|So|There|Wait|Actually|You|However)\b/y;
/** Abbreviations whose last full stop is their own. */
const abbreviated = /(?:\p{L}\.\p{L}|\b(?:Jr|Sr|Inc|Ltd|Co))$/u;
const explanation = pattern('g')`
  , ?(?:${because}|${but}|${not}|(?:and|so) (?:it|that|this|i|he|she|they)\b|(?:who|whose|it|i think|i believe|of course|the|an?|located|known) ?\b)
  |(?<=\S) (?:because|since it|as it)\b|; | ?— ?| - (?=[a-z]{2,} )| \((?=[^()]{0,200}[a-z]{2} )`;
const verdict = /(?:yes|no|true|false)(?=[,;:] )/y;
const closingWord = pattern()` ?${closer}$`;
/** "Not guilty" is a verdict; "not Vienna" is none. */
const denial = pattern()`^${not}(?! (?:guilty|plausible|valid|entail\w*|equivalent|toxic|spam|applicable)$)| ${words.wrong}(?<![a-z])$|(?:ではありません|ではない|아닙니다)$`;
const hedge = pattern()`^(?:either|one of|perhaps .* perhaps)\b|^(?:\S+ ){0,3}\S*?,? ?${or}(?<!か|\bo) ?\S+(?: \S+){0,3}$`;
const empty = pattern()`^(?:unknown|unclear|uncertain|n/a|null|[.…?_\s]*|<[a-z_ ]{3,}>|\[[a-z_ ]*answer[a-z_ ]*\])$`;
/** As a choice this declines them all, but as a text it is what some questions want. */
const noneOfThem = /^\(?(?:none of the(?:se| above)|no solution)\)?$/;
const cutShort = pattern()`(?:^|[ ,])(?:${dangling}|=)$`;

/** The answer that starts at an offset: what is in bold or in quotes there, or else the words up to its explanation. */
export function phraseAt(passage: Passage, start: number): { span: Span; isDelimited: boolean } {
  const { lower, bolds } = passage;
  const end = phraseEnd(passage, start);
  const hasRival = (after: number): boolean => matchFrom(rivalNext, lower, after) !== null;
  const quote = matchFrom(quoted, lower, start);
  if (quote && !hasRival(start + quote[0].length)) {
    return { span: trim(passage, [start + 1, start + quote[0].length - 1]), isDelimited: true };
  }
  const bold = bolds[countBefore(bolds, (span) => span[0] < start)];
  if (bold && bold[0] < end && /^(?:(?:the|an?) )?$/.test(lower.slice(start, bold[0])) && !hasRival(bold[1])) {
    return { span: trim(passage, bold), isDelimited: true };
  }
  return { span: trim(passage, [start, end]), isDelimited: false };
}

const rivalNext = pattern('y')`,? ${or} | and `;

function phraseEnd({ text, lower }: Passage, start: number): number {
  const short = skip(verdict, lower, start);
  if (short > start && !matchFrom(/, (?:yes|no|true|false)\b/y, lower, short)) return short;
  let end = sentenceEnd(lower, start);
  for (let initials = 0; initials < 6 && text[end] === '.' && text[end + 1] === ' '; initials += 1) {
    const isInside = initial.test(textBefore(text, end, 2)) || matchFrom(/\. [a-z]/y, text, end);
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
  while (end > start && /[\s.,;:。।]/.test(text.charAt(end - 1))) end -= 1;
  end -= closingWord.exec(lower.slice(Math.max(start + 1, end - 12), end))?.[0].length ?? 0;
  const keepsStop =
    end > start && text[end] === '.' && abbreviated.test(textBefore(text, end, Math.min(5, end - start)));
  return [start, end + Number(keepsStop)];
}

export function isDenial(phrase: string): boolean {
  return denial.test(phrase);
}

/** A hedge, a refusal, a placeholder or the start of something longer. */
export function isEvasive(phrase: string): boolean {
  const isShort = phrase.length < 120;
  return (
    empty.test(phrase) ||
    (refuses(phrase) && !noneOfThem.test(phrase)) ||
    (isShort && (hedge.test(phrase) || cutShort.test(phrase)))
  );
}
