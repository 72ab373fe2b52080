// Reads a text answer from a passage that never says "the answer is".

import type { Passage } from '../prepare/passage.ts';
import type { Reading } from '../reader.ts';
import { matchFrom, pattern, skip, textBefore } from '../scan.ts';
import { breaksOff, refuses, sentenceEnd, sentencesOf } from '../sentences.ts';
import { anyOf, words } from '../vocabulary/words.ts';
import { extentAt, trim } from './extent.ts';
import { isAnswer, phraseStart, readPhrase } from './phrase.ts';

const { answer, itIs, therefore, but, not, pleasantry, sentenceWord, planning } = words;

const greeting = pattern('y')`\s{0,20}(?:${pleasantry}[,.!]\s{1,4}(?=\S)){0,2}`;
const onlyGreeting = pattern()`^(?:${pleasantry}|sorry|wait|though|${but})$`;
/** "Was written by" leads to the answer just as "was" does. */
const passive = /(?:called|known as|[a-z]{2,12}e[dn] (?:by|in))\b/.source;
/** "So it must be", "I think it's". */
const pointer = pattern('y')`
  (?:(?:${therefore}|${but}|i think|i believe),? ){0,2}
  (?:(?:${itIs}(?<!choose|pick|select|leaves|matches)|it was|that would be)(?: ${passive})? )?`;
/** "I thought it was Bonn, but it is Berlin." */
const secondThought = /[^\n.]{0,60}\bbut (?=i think|i believe|it)/y;
/** The verbs of "The capital is Lima", in the languages that have one. */
const linkingVerbs = anyOf('is, was, are, were, es, est, ist, é, è, هي, هو, это, 是, は');
const copula = pattern('g')`${linkingVerbs}(?: ${passive})? ?`;
/** "First" alone plans nothing in "the first emperor". */
const plans = pattern()`${planning}(?<!first)|first,`;
const sentenceLike = pattern()`${sentenceWord}|${answer}|${linkingVerbs}|${plans.source}|^the [a-z]+ [a-z]+ed\b`;
const emptySubject = /^(?:there|this|that|i|if)\b/;
const describedSubject = /^(?:the|an?|its|his|her) /;
/** "Vienna is wrong" and "the question is hard" name nothing. */
const appraisal = pattern(
  'y',
)`${words.wrong}|(?:very |quite |a )?(?:hard|difficult|tricky|ambiguous|complex|unavailable)\b`;
const negation = pattern()`${not}`;
const concluding = pattern('y')`${therefore}`;
/** Russian writes a dash for "is". */
const dashAsVerb = /[А-я]{1,30} [^—\n.]{1,60} — (?=[А-Я])/y;
const namesOne = /It(?: is|'s| must be) \p{Lu}/uy;
/** Lower-case words and signs with no sentence marks: a sorted list, or a row of brackets. */
const bareList = /^[^\p{Lu}\p{Lo}.!?:\n]+$/u;
const commonestWords = /\b(?:is|the|i|it|to|a|of|not)\b/g;
const headingLine = /^(?:\d[.)] \S|#)|:$/;
/** After a quoted or bold phrase, a word in lower case shows that the sentence goes on. */
const sentenceGoesOn = /[" ]{1,2}[a-z]/y;
const mostBareWords = 8;
const mostPredicateWords = 5;

export function readUnmarked(passage: Passage): Reading | null {
  const { lower } = passage;
  const start = phraseStart(passage, skip(greeting, lower, 0));
  if (start >= lower.length) return null;
  const afterDash = skip(dashAsVerb, passage.text, start);
  if (afterDash > start) return readPhrase(passage, afterDash, 'prose');
  const opening = readBare(passage, start, 'opening');
  if (opening || breaksOff(lower)) return opening;

  const lastSentence = skip(/\s*/y, lower, sentencesOf(lower).at(-1)?.[0] ?? 0);
  const concludes = matchFrom(concluding, lower, lastSentence) ?? matchFrom(namesOne, passage.text, lastSentence);
  const from = skip(secondThought, lower, concludes ? lastSentence : start);
  if (refuses(lower.slice(from)) || lower[sentenceEnd(lower, from)] === '?') return null;
  return readBold(passage) ?? readLastLine(passage) ?? readSentence(passage, from);
}

function countWords(phrase: string): number {
  return phrase.split(' ').length;
}

/** A few words that are no sentence, alone or before an explanation. */
function readBare(passage: Passage, start: number, rule: string): Reading | null {
  const { text, lower } = passage;
  const { span, isDelimited } = extentAt(passage, start);
  const phrase = lower.slice(...span);
  const line = text.slice(text.lastIndexOf('\n', start) + 1).split('\n', 1)[0] ?? '';
  const isHeading = headingLine.test(line) || /[:?]/.test(lower.charAt(span[1])) || phrase.includes(': ');
  if (isHeading || onlyGreeting.test(phrase) || skip(pointer, lower, start) > start) return null;
  if (isDelimited) return matchFrom(sentenceGoesOn, lower, span[1]) ? null : readPhrase(passage, start, rule);

  const isList = bareList.test(line) && (line.match(commonestWords)?.length ?? 0) < 2;
  if (isList && countWords(phrase) > mostBareWords) return { answer: passage.written(span), span, rule };
  const isShort = countWords(phrase) <= mostBareWords && !sentenceLike.test(phrase);
  const isOneWord = /^[!-~]+$/.test(phrase);
  return isList || isShort || isOneWord ? readPhrase(passage, start, rule) : null;
}

/** The only phrase in bold that is not a heading. */
function readBold(passage: Passage): Reading | null {
  const { lower, bolds } = passage;
  const [only, other] = bolds.filter(([, end]) => lower[end] !== ':' && lower[end - 1] !== ':');
  if (!only || other || negation.test(textBefore(lower, only[0], 12))) return null;
  return sentenceLike.test(lower.slice(...only))
    ? readSentence(passage, only[0])
    : readPhrase(passage, only[0], 'bold');
}

/** A bare last line that a colon or a blank line sets apart. */
function readLastLine(passage: Passage): Reading | null {
  const start = passage.lower.lastIndexOf('\n') + 1;
  const isSetApart = /[:\n] *\n$/.test(textBefore(passage.lower, start, 4));
  const isBare = /:\s+$/.test(textBefore(passage.lower, start, 4)) || !/[.!?]$/.test(passage.lower);
  return isSetApart && isBare ? readBare(passage, phraseStart(passage, start), 'closing') : null;
}

/** What a sentence points at, or says that something is. */
function readSentence(passage: Passage, from: number): Reading | null {
  const { lower } = passage;
  const start = skip(pointer, lower, from);
  const extent = extentAt(passage, start);
  const end = extent.isDelimited && start === from ? sentenceEnd(lower, start) : extent.span[1];
  const sentence = lower.slice(start, end);
  const verb = matchFrom(copula, sentence, 1);
  if (!verb) {
    const isName = start > from && countWords(sentence) <= mostBareWords && !sentenceLike.test(sentence);
    return isName ? readPhrase(passage, phraseStart(passage, start), 'conclusion') : null;
  }
  if (emptySubject.test(sentence) || plans.test(lower.slice(start))) return null;

  // "Lima is the capital" names its answer first; "The capital is Lima" names it last.
  const complement = phraseStart(passage, start + verb.index + verb[0].length);
  if (!describedSubject.test(sentence) && lower.startsWith('the ', complement)) {
    const span = trim(passage, [start, start + verb.index]);
    const named = isAnswer(passage, { span, isDelimited: false }) ? passage.written(span) : null;
    return { answer: named, span, rule: 'prose', inferred: true };
  }
  if (matchFrom(appraisal, lower, complement)) return null;
  const reading = readPhrase(passage, complement, 'prose');
  return countWords(lower.slice(...reading.span)) <= mostPredicateWords ? { ...reading, inferred: true } : null;
}
