import type { Passage } from './prepare/passage.ts';
import type { Span } from './scan.ts';
import type { Statement } from './statements.ts';

/** What one place in a passage says. */
export interface Reading {
  /** Null where the place gives something that is no single answer: a hedge, a bound, a label out of range. */
  answer: string | null;
  span: Span;
  rule: string;
  /** It was inferred from prose, and is too weak to overturn an answer that was stated. */
  inferred?: boolean;
}

/** Knows what one kind of answer looks like, in one passage. */
export interface Reader {
  /** Statements that only this kind of answer has, such as "B is correct". */
  statements: readonly Statement[];
  /** Null where the statement turns out to offer nothing. */
  readStatement(statement: Statement): Reading | null;
  /** The last resort, for a passage in which no statement offers anything. */
  readUnmarked(): Reading | null;
}

export type ReaderOf = (passage: Passage) => Reader;
