// Weighs what a passage says in different places, and settles on one answer or none.

import { type Passage, remainder } from './prepare/passage.ts';
import type { Reader, ReaderOf, Reading } from './reader.ts';
import { pattern, textBefore } from './scan.ts';
import { refuses } from './sentences.ts';
import { findStatements, firmness, isTentative, type Statement } from './statements.ts';
import { words } from './vocabulary/words.ts';

const { wait, retract, therefore, but, check } = words;

/** A response that loops states its answer thousands of times; the last few say it all. */
const mostStatements = 40;
/** Two answers with less than this between them were given in one breath. */
const oneBreath = 40;

const clauseStart = `(?:[\\n。]|[.!?…,;—(-] ?)\\s{0,4}(?:(?:${but}|oh|ah),? )?`;
const pause = `[,.!:;…—\\s-]{0,6}`;
/** A bare "no" corrects only before a pause: "No other option fits" does not. */
const hesitation = `${wait}(?<!(?:no|non|لا|нет)(?= [^-—]))`;
const correction = pattern('g')`${clauseStart}(?:(?:${retract}|${hesitation})${pause}){1,4}`;
const retraction = pattern()`${retract}`;
const reconsiders = pattern()`${clauseStart}${hesitation}|${retract}`;
const movesOn = pattern()`${therefore}|${but}`;
const checks = pattern()`${check}|\byes\b`;

export function decide(passage: Passage, readerOf: ReaderOf): { reading: Reading; passage: Passage } | null {
  const reader = readerOf(passage);
  const reading = readStatements(passage, reader) ?? reader.readUnmarked();
  const standing = reading && { reading, passage };
  const from = reading?.span[1] ?? 0;
  const corrections = reading?.rule === 'field' ? [] : [...passage.lower.slice(from).matchAll(correction)];
  const last = corrections.at(-1);
  if (!last) return standing;

  const rest = remainder(passage, from + last.index + last[0].length);
  const retracted = corrections.some(([words]) => retraction.test(words));
  const revised = retracted || !checks.test(rest.lower) ? readerOf(rest).readUnmarked() : null;
  if (revised && (retracted || !revised.inferred))
    return { reading: { ...revised, rule: 'correction' }, passage: rest };
  return retracted || refuses(rest.lower) ? null : standing;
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

function weigh(lower: string, earlier: Stated, later: Stated): Stated {
  const lead = firmness[later.statement.rule] - firmness[earlier.statement.rule];
  const gap = later.statement.cue - earlier.reading.span[1];
  if (earlier.statement.rule === 'field' && lead < 0) return earlier;
  // Both describe one place, as in "the answer is \boxed{5}": an enclosure knows best where the answer ends.
  if (gap < 0)
    return later.statement.end !== undefined || (lead > 0 && earlier.statement.end === undefined) ? later : earlier;

  const between = textBefore(
    lower,
    later.statement.start,
    Math.min(400, later.statement.start - earlier.reading.span[1]),
  );
  if (reconsiders.test(between)) return later;
  if (later.reading.inferred && !earlier.reading.inferred) return earlier;
  if (earlier.reading.answer === null && gap > oneBreath / 4) return later;
  if (lead !== 0) return lead > 0 ? later : earlier;
  const isFinal = later.statement.rule === 'final_marker' || later.statement.rule === 'hash_marker';
  const agree = earlier.reading.answer === later.reading.answer;
  const concludes = isFinal || earlier.statement.rule !== later.statement.rule || movesOn.test(between);
  if (agree || concludes || (gap > oneBreath && later.statement.rule !== 'endorsement')) return later;
  return { ...later, reading: { ...later.reading, answer: null } };
}
