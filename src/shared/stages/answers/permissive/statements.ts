// Finds the places where a passage says "here is the answer", whatever kind of answer follows.

import type { Passage } from './prepare/passage.ts';
import { allMatches, matchFrom, pattern, skip, textBefore } from './scan.ts';
import { sentenceBefore, sentenceEnd } from './sentences.ts';
import { words } from './vocabulary/words.ts';

/** How firmly each rule commits. Unless the passage corrects itself, the firmest statement holds. */
export const firmness = {
  field: 4,
  final_marker: 3,
  boxed: 3,
  hash_marker: 3,
  marker: 2,
  commitment: 2,
  endorsement: 1,
} as const;

export interface Statement {
  rule: keyof typeof firmness;
  /** Where the words that announce the answer begin. */
  cue: number;
  /** Where the answer should begin. */
  start: number;
  /** Where it ends, if a box or a field encloses it. */
  end?: number;
  /** Nothing links the noun to what follows, as in "Answer B": only a value right there counts. */
  unlinked?: boolean;
}

const { answer, option, result, correct, final, is, about, filler, choose, suppose, wrong, but } = words;

const cueWord = pattern('g')`(${answer})|(${option}|${result})|(${choose})|(####)`;
/** "correcta" in "la respuesta correcta es", "then" in "the answer, then, is". */
const qualifiers = pattern(
  'y',
)`(?:,? ?(?:${correct}|${final}|${filler}|${option}),?){0,3}(?: ?\([^()\n]{4,30}\)(?=:))?`;
/** "to the second question" in "the answer to the second question is". */
const topic = pattern()` ${about}(?: "[^"\n]{1,150}"| [^\s.!?:;,]{1,25}){0,12}?`.source;
const sign = /(?::|=>?|->|→|—| -(?= ))/.source;
const link = pattern('y')`(?:${topic})?(?:[)\]]:?| {0,3}${is}(?: ?${sign})?| {0,3}${sign}| {0,3}(?=\n))`;
const saysFinal = pattern()`${final}`;
const saysCorrect = pattern()`${correct}|${final}`;
/** The two words before a noun, where its adjectives stand. */
const adjectives = /(?:[^\s.,;:]{1,20} ?){0,2}$/;
/** "The wrong answer is", "another answer would be". */
const disowned = pattern()`(?:${wrong}|\bno|\banother|\bprevious|\bearlier|\binitial|\boriginal|\bfirst) $`;
/** A supposition lasts until the sentence turns: "at first I chose A, but the answer is B". */
const supposition = pattern()`${suppose}(?:(?!${but}|${words.therefore}|, (?:the|my|now) ).)*$`;
const condition = /\bif\b[^.]*\bwould be$/;
const blank = /\s{0,200}/y;

/** "answer" again, as after "final" it has no word edge. */
const fieldNoun = `(?:${answer}|answer|choice|option|label|result|prediction|solution)`;
const fieldName = `(?:(?:final|correct|selected)[_ -]?)?${fieldNoun}`;
const jsonField = pattern('dg')`
  (?:["']|\{ ?)(${fieldName}(?:_(?:letter|choice|label))?)["']? ?:\s{0,20}\[?
  (?:"((?:[^"\\\n]|\\.){0,2000})"|'([^'\n]{0,2000})'|([^\s"'{[][^,}\]\n]{0,2000}))`;
const xmlField = pattern('dg')`<(${fieldName})>\s{0,20}((?:(?!</?\1>)[^]){0,2000})(?:</\1>|$)`;
const answerField = pattern()`answer|${answer}`;

export function findStatements(passage: Passage): Statement[] {
  const boxes = passage.boxes.map(([start, end]): Statement => ({ rule: 'boxed', cue: start, start, end }));
  return [...fields(passage.lower), ...boxes, ...markers(passage.lower)];
}

/** Whether a statement is only supposed, asked or reported. */
export function isTentative(lower: string, { rule, cue, start }: Statement): boolean {
  if (rule === 'field' || rule === 'hash_marker') return false;
  const before = sentenceBefore(lower, cue);
  const announcement = before + lower.slice(cue, start).trimEnd();
  if (supposition.test(rule === 'commitment' ? announcement : before) || condition.test(announcement)) return true;
  const end = sentenceEnd(lower, start);
  return lower[end] === '?' && !lower.slice(start, end).includes(',');
}

function fields(lower: string): Statement[] {
  const found = [...allMatches(jsonField, lower), ...allMatches(xmlField, lower)];
  const named = found.filter((field) => answerField.test(field[1] ?? ''));
  return (named.length > 0 ? named : found).flatMap((field) => {
    const value = field.indices?.slice(2).find((span) => span !== undefined);
    return value ? [{ rule: 'field', cue: field.index, start: value[0], end: value[1] }] : [];
  });
}

function markers(lower: string): Statement[] {
  const statements: Statement[] = [];
  for (const match of allMatches(cueWord, lower)) {
    const [word, isAnswer, , isChoosing, isHashes] = match;
    const [cue, end] = [match.index, match.index + word.length];
    const start = skip(blank, lower, end);
    if (isChoosing) statements.push({ rule: 'commitment', cue, start, unlinked: true });
    // With more lines under it, "#### 2. Method" is a Markdown heading.
    else if (isHashes && !isHeading(lower, start)) statements.push({ rule: 'hash_marker', cue, start });
    else if (!isHashes) {
      const statement = afterNoun(lower, cue, end, isAnswer !== undefined);
      if (statement) statements.push(statement);
    }
  }
  return statements;
}

function isHeading(lower: string, start: number): boolean {
  return matchFrom(/[^\n]{0,200}[a-z]{3}[^\n]{0,200}\n|.{0,9}answer/y, lower, start) !== null;
}

/** "Answer" announces one by itself; "option" or "result" must be called correct or final. */
function afterNoun(lower: string, cue: number, nounEnd: number, isAnswer: boolean): Statement | null {
  const phraseEnd = skip(qualifiers, lower, nounEnd);
  const linked = matchFrom(link, lower, phraseEnd);
  if (!linked && !isAnswer) return null;
  const before = textBefore(lower, cue, 24);
  const phrase = (adjectives.exec(before)?.[0] ?? '') + lower.slice(cue, phraseEnd);
  if (disowned.test(before) || !(isAnswer || saysCorrect.test(phrase))) return null;
  const start = skip(blank, lower, phraseEnd + (linked?.[0].length ?? 0));
  return { rule: saysFinal.test(phrase) ? 'final_marker' : 'marker', cue, start, unlinked: !linked };
}

const replyPrefix = /^ ?a: {0,3}/gm;

/** The "A:" that answers a "Q:". For a choice it is a label, so only the other kinds ask for these. */
export function replyPrefixes(lower: string): Statement[] {
  return allMatches(replyPrefix, lower).map(({ 0: prefix, index }) => ({
    rule: 'marker',
    cue: index,
    start: index + prefix.length,
  }));
}
