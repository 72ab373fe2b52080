import type { Passage } from '../prepare/passage.ts';
import type { Reader, Reading } from '../reader.ts';
import { matchFrom, pattern, type Span, skip } from '../scan.ts';
import { breaksOff, plansAhead, refuses, sentenceEnd, sentencesOf } from '../sentences.ts';
import { replyPrefixes, type Statement } from '../statements.ts';
import { words } from '../vocabulary/words.ts';
import { isBound, isDenied, isInExpression, rivalOf } from './context.ts';
import { type Quantity, type QuantityAt, quantitiesIn } from './quantity.ts';
import { isCircumstance, sentenceValue } from './sentence-value.ts';

const { filler, therefore, because, check } = words;

/** What may stand between a marker and its number: "about", "x =", an opening bracket, a bullet. */
const leadIn = pattern('y')`(?:[\s,:"'([{~≈=、]|\\approx|[-*] (?!\\)|(?<=\n)> |${filler}|\bde\b|[a-z]\w{0,2} ?=){0,12}`;
const equalsNext = pattern('y')`[^=\n,;]{0,12}=`;
/** After these, an early sentence was only a step. */
const furtherWork = pattern()`=|${therefore}|\bthen\b`;
const checking = pattern()`${check}`;
/** A sentence that explains a number already given, or talks of something else. */
const remarking = pattern()`
  ${words.remark}|^\s*(?:${because}[^,]*$|(?:this|that|it)(?: is|'s) because|explanation|reason|\()`;
const conceded = /^\D{0,200}\bbut\b/;
const concluding = pattern()`${therefore}`;
/** What follows a number that opens a response and is its answer: at most a unit, and then a break or a reason. */
const standsAlone = pattern('y')`
  (?: ?[%°]| ?[^\s\d.,;:!?()=+*/-]{1,14}){0,2}?
  (?:[.。!]?(?: *\n|$)|[.。] |, ${because}| because| since| [-—] (?![\d$])| \()`;
/** Several words that end in a letter: the response ran out before the sentence did. */
const unfinished = /^\s*\S+ \S+ .*[a-z]$/;
/** "That is enough for all 3 knots" comments on a number already given. */
const backReference = /^\s*(?:this|that|it|these|those)\b/;
const secondItem = /\n\s{0,4}2[.)] /;
/** The answer is not looked for further back than this from the end. */
const mostSentences = 40;

export function numberReader(passage: Passage): Reader {
  const quantityAt = quantitiesIn(passage.lower);
  return {
    statements: replyPrefixes(passage.lower),
    readStatement: (statement) => readStatement(passage, statement, quantityAt),
    readUnmarked: () => readOpening(passage, quantityAt) ?? readConclusion(passage, quantityAt),
  };
}

function readStatement(passage: Passage, statement: Statement, quantityAt: QuantityAt): Reading | null {
  const { lower } = passage;
  const { rule } = statement;
  const start = skip(leadIn, lower, statement.start);
  const end = statement.end ?? sentenceEnd(lower, start);
  const first = start < end ? quantityAt(start) : null;
  // What is enclosed is judged alone, whatever stands after the enclosure.
  const seen = statement.end === undefined ? lower : lower.slice(0, end);

  if (first && !isInExpression(seen, first) && !matchFrom(equalsNext, seen, first.span[1])) {
    if (isDenied(seen, first) || (statement.unlinked && !matchFrom(standsAlone, seen, first.span[1]))) return null;
    const isOpen = isBound(seen, first) || rivalOf(rule === 'field' ? seen : lower, first, quantityAt) !== null;
    return { answer: isOpen ? null : first.value, span: first.span, rule };
  }
  if (statement.unlinked) return null;
  const clause: Span = [statement.start, end];
  const found = sentenceValue({ ...passage, lower: seen }, clause, quantityAt);
  if (statement.end !== undefined) return { answer: found?.value ?? null, span: found?.span ?? clause, rule };
  if (refuses(lower.slice(statement.cue, end))) return { answer: null, span: clause, rule };
  const rest = lower.slice(end, end + 2000);
  if (!found || (furtherWork.test(rest) && !checking.test(rest))) return null;
  return { answer: found.value, span: found.span, rule, inferred: true };
}

/** "42", alone or before its explanation. */
function readOpening({ lower }: Passage, quantityAt: QuantityAt): Reading | null {
  const first = quantityAt(skip(leadIn, lower, 0));
  if (!first || !matchFrom(standsAlone, lower, first.span[1])) return null;
  if (first.value === '1' && (secondItem.test(lower) || matchFrom(/[.)] \S/y, lower, first.span[1]))) return null;
  if (isInExpression(lower, first) || isDenied(lower, first)) return null;
  const isOpen = isBound(lower, first) || rivalOf(lower, first, quantityAt) !== null;
  return { answer: isOpen ? null : first.value, span: first.span, rule: 'opening' };
}

/** The number in the last sentence that has one, passing over checks and explanations. */
function readConclusion(passage: Passage, quantityAt: QuantityAt): Reading | null {
  const { lower } = passage;
  if (breaksOff(lower)) return null;
  const valueIn = (span: Span): Quantity | null => sentenceValue(passage, span, quantityAt);
  const sentences = sentencesOf(lower).slice(-mostSentences);
  const checkStart = sentences.findIndex((span, place) => place > 0 && checking.test(lower.slice(...span)));

  for (const [place, sentence] of [...sentences.entries()].reverse()) {
    const said = lower.slice(...sentence);
    const found = valueIn(sentence);
    const concludes = concluding.test(said) && !checking.test(said);
    const isCheck = checkStart > 0 && place >= checkStart && !concludes;
    const isComment =
      remarking.test(said) || (found && !concludes && isCircumstance(lower, found) && backReference.test(said));
    if ((isCheck || isComment) && sentences.slice(0, isCheck ? checkStart : place).some(valueIn)) continue;
    if (!found) {
      const isUnfinished = sentence[1] === lower.length && unfinished.test(said);
      if (isUnfinished || plansAhead(said) || refuses(said)) return null;
      continue;
    }
    // Doubt is overcome by a "but" before the number, or by a conclusion in a later sentence.
    const doubtsHere = refuses(said.replace(conceded, '')) || refuses(lower.slice(found.span[1], sentence[1]));
    const doubtedEarlier = !concludes && !said.includes('=') && refuses(lower.slice(0, sentence[0]));
    if (doubtsHere || doubtedEarlier || said.endsWith('?')) return null;
    return emphasised(passage, sentence, valueIn) ?? { answer: found.value, span: found.span, rule: 'conclusion' };
  }
  return null;
}

/** A response that sets just one number in bold, and calculates no further, means that one. */
function emphasised({ lower, bolds }: Passage, last: Span, valueIn: (span: Span) => Quantity | null): Reading | null {
  const [only, ...others] = bolds.slice(-mostSentences).flatMap((bold) => valueIn(bold) ?? []);
  if (!only || others.length > 0 || only.span[0] >= last[0] || furtherWork.test(lower.slice(only.span[1]))) return null;
  return { answer: only.value, span: only.span, rule: 'bold' };
}
