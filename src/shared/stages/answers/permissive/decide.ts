// Weighs what a passage says in different places, and settles on one answer or none.

import { type Passage, remainder } from './prepare/passage.ts';
import type { Reader, ReaderOf, Reading } from './reader.ts';
import { allMatches, pattern, textBefore } from './scan.ts';
import { refuses } from './sentences.ts';
import { findStatements, firmness, isTentative, type Statement } from './statements.ts';
import { words } from './vocabulary/words.ts';

const { wait, retract, therefore, but, check } = words;

/** A response that loops states its answer thousands of times; the last few say it all. */
const mostStatements = 40;
/** Two answers with less than this between them were given in one breath. */
const oneBreath = 40;
/** So little between two answers is only the "or" of one hedge. */
const longestJoint = 10;
const longestGap = 400;

const clauseStart = `(?:[\\n。]|[.!?…,;—(-] ?)\\s{0,4}(?:(?:${but}|oh|ah),? )?`;
const pause = `[,.!:;…—\\s-]{0,6}`;
/** A bare "no" corrects only before a pause: "No other option fits" does not. */
const hesitation = `${wait}(?<!(?:no|non|لا|нет)(?= [^-—]))`;
const correction = pattern('g')`${clauseStart}(?:(?:${retract}|${hesitation})${pause}){1,4}`;
const retraction = pattern()`${retract}`;
const reconsiders = pattern()`${clauseStart}${hesitation}|${retract}`;
const concludes = pattern()`${therefore}`;
const movesOn = pattern()`${therefore}|${but}`;
const amends = /\b(?:should be|ought to be|really|actually|instead)\b/;
const checks = pattern()`${check}|\byes\b`;

/** The reading that stands at the end, and the passage that its span is in. */
export function decide(passage: Passage, readerOf: ReaderOf): { reading: Reading; passage: Passage } | null {
  const reader = readerOf(passage);
  const reading = readStatements(passage, reader) ?? reader.readUnmarked();
  const standing = reading && { reading, passage };
  const from = reading?.span[1] ?? 0;
  const corrections = reading?.rule === 'field' ? [] : allMatches(correction, passage.lower.slice(from));
  const last = corrections.at(-1);
  if (!last) return standing;

  const rest = remainder(passage, from + last.index + last[0].length);
  const retracted = corrections.some(([said]) => retraction.test(said));
  const revised = readerOf(rest).readUnmarked();
  if (revised && (retracted || overturns(rest, revised)))
    return { reading: { ...revised, rule: 'correction' }, passage: rest };
  return retracted || refuses(rest.lower) ? null : standing;
}

/** After a mere "wait", the response may only be checking its answer. */
function overturns({ lower }: Passage, revised: Reading): boolean {
  return !revised.inferred && (!checks.test(lower) || amends.test(textBefore(lower, revised.span[0], 30)));
}

interface Stated {
  statement: Statement;
  reading: Reading;
}

function readStatements(passage: Passage, reader: Reader): Reading | null {
  const statements = [...findStatements(passage), ...reader.statements].sort((one, other) => one.start - other.start);
  let held: Stated | null = null;
  for (const statement of statements.slice(-mostStatements)) {
    const reading = isTentative(passage.lower, statement) ? null : reader.readStatement(statement);
    if (reading) held = held ? weigh(passage.lower, held, { statement, reading }) : { statement, reading };
  }
  return held?.reading ?? null;
}

/** Which of two statements stands. If they conflict and nothing decides between them, neither does. */
function weigh(lower: string, earlier: Stated, later: Stated): Stated {
  const [earlierRule, laterRule] = [earlier.statement.rule, later.statement.rule];
  const lead = firmness[laterRule] - firmness[earlierRule];
  const gap = later.statement.cue - earlier.reading.span[1];
  if (earlierRule === 'field' && lead < 0) return earlier;
  if (gap < 0) {
    // Both describe one place, as in "the answer is \boxed{5}": an enclosure knows best where the answer ends.
    const isBetter = later.statement.end !== undefined || (lead > 0 && earlier.statement.end === undefined);
    return isBetter ? later : earlier;
  }

  const between = lower.slice(earlier.reading.span[1], later.statement.start).slice(-longestGap);
  if (reconsiders.test(between)) return later;
  if (later.reading.inferred && !earlier.reading.inferred) return earlier;
  const settlesHedge = earlier.reading.answer === null && gap > longestJoint;
  const followsFromBox = earlierRule === 'boxed' && laterRule === 'marker' && concludes.test(between);
  if (lead > 0 || settlesHedge || followsFromBox) return later;
  if (lead < 0) return earlier;

  const isLastWord = laterRule === 'final_marker' || laterRule === 'hash_marker' || laterRule !== earlierRule;
  const hasMovedOn = movesOn.test(between) || (gap > oneBreath && laterRule !== 'endorsement');
  if (isLastWord || hasMovedOn || earlier.reading.answer === later.reading.answer) return later;
  return { ...later, reading: { ...later.reading, answer: null } };
}
