import type { Passage } from '../prepare/passage.ts';
import type { Reader, Reading } from '../reader.ts';
import { matchFrom, pattern, type Span, skip } from '../scan.ts';
import { breaksOff, plansAhead, refuses, sentenceEnd, sentencesOf } from '../sentences.ts';
import { replyPrefixes, type Statement } from '../statements.ts';
import { anyOf, words } from '../vocabulary/words.ts';
import { isDenial, isEvasive, phraseAt, trim } from './phrase.ts';

const { answer, filler, itIs, therefore, closer, but, not } = words;

/** Adverbs before an answer. "Just" or "About" may begin a title, so a capital stops the skipping. */
const leadIn = pattern('y')`(?:[\s,:、]|[-*•] (?=\S)|>(?= \w)|#{1,6} |${filler}(?=[ ,:])){0,12}`;
const repeatedMarker = pattern('y')`(?:the |my )?(?:final |correct )?${answer}(?: ?:| is\b|$)`;
const pleasantry = pattern('y')`\s{0,20}(?:${words.pleasantry}[,.!]\s{1,4}(?=\S)){0,2}`;
const onlyPleasantry = pattern()`^(?:${words.pleasantry}|sorry|wait)$`;
const pointer = pattern(
  'y',
)`(?:(?:${therefore}|${but}|i think|i believe),? ){0,2}(?:${itIs}(?<!choose|pick|select|leaves|matches) |that would be )?`;
const afterContrast = pattern('g')`(?:${but}|[;,] (?=it))[, ]{0,2}(?:rather )?(?:${itIs} )?`;
const closed = pattern()`${closer}$`;
/** The verbs of "The capital is Lima", in the languages that have one. */
const copula = pattern(
  'g',
)`${anyOf('is called, is known as, was written by, is, was, are, were, es, est, ist, é, è, هي, هو, это, 是, は')} ?`;
const sentenceLike = pattern()`${words.sentenceWord}|${answer}`;
const negation = pattern()`${not}`;
const concluding = pattern()`^\s*${therefore}`;
/** Lower-case words and signs with no sentence marks: a sorted list, or a row of brackets. */
const bareList = /^[^\p{Lu}.!?:\n]+$/u;
const mostBareWords = 8;

export function textReader(passage: Passage): Reader {
  return {
    statements: replyPrefixes(passage.lower),
    readStatement: (statement) => readStatement(passage, statement),
    readUnmarked: () => readUnmarked(passage),
  };
}

function readStatement(passage: Passage, statement: Statement): Reading | null {
  const { text, lower } = passage;
  const { rule } = statement;
  if (statement.end !== undefined) {
    const span = trim(passage, [statement.start, statement.end]);
    const phrase = lower.slice(...span);
    return { answer: /^(?:null)?$/.test(phrase) || refuses(phrase) ? null : passage.written(span), span, rule };
  }
  const start = skip(leadIn, text, statement.start);
  const sentence = lower.slice(start, sentenceEnd(lower, start));
  if (start >= lower.length || matchFrom(repeatedMarker, lower, start)) return null;
  if (statement.unlinked && rule !== 'commitment' && !closed.test(sentence.slice(-12))) return null;
  // "A: Let's think step by step" opens the working, and "the answer is that…" a whole clause.
  if (/^(?:let's|let us|let me|we need|first,|to find)/.test(sentence)) return null;
  return readPhrase(passage, skip(/(?:it is|it's) /y, lower, start), rule);
}

function readPhrase(passage: Passage, from: number, rule: string): Reading | null {
  const { lower, text } = passage;
  let { span, isDelimited } = phraseAt(passage, from);
  if (!isDelimited && isDenial(lower.slice(...span))) {
    const contrast = matchFrom(afterContrast, lower.slice(from, sentenceEnd(lower, from)), 0);
    if (!contrast) return { answer: null, span, rule };
    ({ span, isDelimited } = phraseAt(passage, skip(leadIn, text, from + contrast.index + contrast[0].length)));
  }
  const phrase = lower.slice(...span);
  const isAnswer = isDelimited ? phrase !== '' && !refuses(phrase) : !isEvasive(phrase) && !isDenial(phrase);
  return { answer: isAnswer ? passage.written(span) : null, span, rule };
}

function readUnmarked(passage: Passage): Reading | null {
  const { text, lower } = passage;
  const start = skip(leadIn, text, skip(pleasantry, lower, 0));
  if (start >= lower.length) return null;
  return readOpening(passage, start) ?? (breaksOff(lower) ? null : readProse(passage, start));
}

/** A few words that are no sentence, alone or before an explanation. */
function readOpening(passage: Passage, start: number): Reading | null {
  const { text, lower } = passage;
  const { span, isDelimited } = phraseAt(passage, start);
  const phrase = lower.slice(...span);
  const line = text.slice(start).split('\n', 1)[0] ?? '';
  const isOver = !isDelimited || !/^[" ]{1,2}[a-z]/.test(lower.slice(span[1], span[1] + 3));
  const isHeading = lower[span[1]] === ':' || line.endsWith(':') || text.startsWith('#') || /^\d[.)] \S/.test(line);
  if (!isOver || isHeading || lower[span[1]] === '?' || onlyPleasantry.test(phrase) || phrase.includes(': '))
    return null;
  if (matchFrom(pointer, lower, start)?.[0]) return null;
  const wordCount = phrase.split(' ').length;
  const isList = bareList.test(line) && !/\b(?:is|the|i|it)\b.*\b(?:is|the|i|it|to)\b/.test(line.slice(0, 400));
  const isShort = wordCount <= mostBareWords && !sentenceLike.test(phrase) && !matchFrom(copula, phrase, 1);
  if (
    !(
      isDelimited ||
      isList ||
      (wordCount === 1 && !matchFrom(copula, phrase, 1)) ||
      (isShort && !plansAhead(phrase.replace(/first/, '')))
    )
  )
    return null;
  if (isList && wordCount > mostBareWords) return { answer: passage.written(span), span, rule: 'opening' };
  return readPhrase(passage, start, 'opening');
}

/** One phrase in bold; or what the concluding sentence, or else the first, says that something is. */
function readProse(passage: Passage, start: number): Reading | null {
  const { lower, text, bolds } = passage;
  const sentences = sentencesOf(lower);
  const last = sentences.at(-1) ?? [0, 0];
  const from = concluding.test(lower.slice(...last)) ? skip(/\s*/y, lower, last[0]) : start;
  const end = sentenceEnd(lower, from);
  if (refuses(lower.slice(from)) && !/\bbut (?:i think|i believe|it)/.test(lower.slice(from, end))) return null;
  if (lower[end] === '?') return null;

  const emphasised = bolds.slice(0, 40).filter(([, close]) => lower[close] !== ':' && lower[close - 1] !== ':');
  const [bold] = emphasised;
  if (bold && emphasised.length === 1 && !negation.test(lower.slice(Math.max(0, bold[0] - 12), bold[0]))) {
    return readPhrase(passage, bold[0], 'bold');
  }
  const lastLine: Span = [lower.lastIndexOf('\n') + 1, lower.length];
  const closing =
    lastLine[0] > start && lower.slice(0, lastLine[0]).trimEnd().endsWith(':')
      ? readOpening(passage, lastLine[0])
      : null;
  if (closing) return { ...closing, rule: 'closing' };

  const lead = matchFrom(/[^\n.]{0,60}\bbut (?=i think|i believe|it)/y, lower, from)?.[0].length ?? 0;
  const pointed = skip(pointer, lower, from + lead);
  const sentence = lower.slice(pointed, phraseAt(passage, pointed).span[1]);
  const verb = matchFrom(copula, sentence, 1);
  if (pointed > from + lead && !verb) {
    const isName = sentence.split(' ').length <= mostBareWords && !sentenceLike.test(sentence);
    return isName ? readPhrase(passage, skip(leadIn, text, pointed), 'conclusion') : null;
  }
  if (!verb || plansAhead(sentence.replace(/first/, '')) || /^(?:there|this|that|i|if)\b/.test(sentence)) return null;
  if (from === start && plansAhead(lower.slice(end).replace(/first/g, ''))) return null;
  const complement = skip(leadIn, text, pointed + verb.index + verb[0].length);
  // "Lima is the capital" names its answer first; "The capital is Lima" names it last.
  const namesFirst = !/^(?:the|an?|its|his|her) /.test(sentence) && lower.startsWith('the ', complement);
  if (namesFirst) {
    const span = trim(passage, [pointed, pointed + verb.index]);
    return {
      answer: isEvasive(lower.slice(...span)) ? null : passage.written(span),
      span,
      rule: 'sentence',
      inferred: true,
    };
  }
  const reading = readPhrase(passage, complement, 'sentence');
  const isBrief = reading && lower.slice(...reading.span).split(' ').length <= mostBareWords / 2 + 1;
  return isBrief ? { ...reading, inferred: true } : null;
}
