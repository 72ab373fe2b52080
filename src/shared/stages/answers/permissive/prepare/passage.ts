import type { Span } from '../scan.ts';
import { fold } from './fold.ts';
import { unmark } from './markup.ts';
import { beforeRunOn, withoutThinking } from './region.ts';
import { rewriteMatches } from './rewrite.ts';

/** The part of a response that counts, without markup and with one spelling for each character. */
export interface Passage {
  text: string;
  /** The same in lower case, offset for offset. */
  lower: string;
  boxes: readonly Span[];
  bolds: readonly Span[];
  /** A span's text in the response's own characters, without markup. */
  written(span: Span): string;
  inResponse(span: Span): Span;
}

/** Direction controls, zero-width spaces, soft hyphens and carriage returns. */
const invisible = /[\r\u00ad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]+/g;

export function prepare(response: string): Passage {
  const visible = rewriteMatches(response, invisible, () => '');
  const spoken = withoutThinking(visible.text);
  const plain = unmark(beforeRunOn(spoken.text));
  const folded = fold(plain.text);
  const text = folded.text.trimEnd();
  const carry = (spans: Span[]): Span[] => spans.map((span) => folded.fromSource(plain.fromSource(span)));
  return {
    text,
    lower: text.toLowerCase(),
    boxes: carry(plain.boxes),
    bolds: carry(plain.bolds),
    written: (span) => plain.text.slice(...folded.toSource(span)),
    inResponse: (span) => visible.toSource(spoken.toSource(plain.toSource(folded.toSource(span)))),
  };
}

/** What follows an offset, as a passage of its own. */
export function remainder(passage: Passage, offset: number): Passage {
  const inWhole = ([start, end]: Span): Span => [start + offset, end + offset];
  const carry = (spans: readonly Span[]): Span[] =>
    spans.filter(([start]) => start >= offset).map(([start, end]) => [start - offset, end - offset]);
  return {
    text: passage.text.slice(offset),
    lower: passage.lower.slice(offset),
    boxes: carry(passage.boxes),
    bolds: carry(passage.bolds),
    written: (span) => passage.written(inWhole(span)),
    inResponse: (span) => passage.inResponse(inWhole(span)),
  };
}
