import { allMatches, countBefore, type Span } from '../scan.ts';

export interface Edit {
  start: number;
  end: number;
  replacement: string;
}

/** A changed text that remembers where each of its parts came from. */
export interface Rewritten {
  text: string;
  toSource(span: Span): Span;
  fromSource(span: Span): Span;
}

interface Change {
  source: Span;
  result: Span;
}

/** Applies edits, which must be in order and must not overlap. */
export function rewrite(source: string, edits: readonly Edit[]): Rewritten {
  const changes: Change[] = [];
  let text = '';
  let copied = 0;
  for (const { start, end, replacement } of edits) {
    text += source.slice(copied, start) + replacement;
    changes.push({ source: [start, end], result: [text.length - replacement.length, text.length] });
    copied = end;
  }
  return {
    text: text + source.slice(copied),
    toSource: (span) => carry(span, changes, 'result', 'source'),
    fromSource: (span) => carry(span, changes, 'source', 'result'),
  };
}

export function rewriteMatches(source: string, pattern: RegExp, replace: (found: string) => string): Rewritten {
  const edits: Edit[] = [];
  for (const { 0: found, index } of allMatches(pattern, source)) {
    const replacement = replace(found);
    if (replacement !== found) edits.push({ start: index, end: index + found.length, replacement });
  }
  return rewrite(source, edits);
}

/** A span grows to hold whole replacements, but takes in nothing that was deleted at its edges. */
function carry([start, end]: Span, changes: readonly Change[], from: keyof Change, to: keyof Change): Span {
  const move = (offset: number, change: Change | undefined, edge: 0 | 1): number => {
    if (!change) return offset;
    return offset < change[from][1] ? change[to][edge] : change[to][1] + offset - change[from][1];
  };
  const first = move(start, changes[countBefore(changes, (change) => change[from][0] <= start) - 1], 0);
  const last = move(end, changes[countBefore(changes, (change) => change[from][0] < end) - 1], 1);
  return [first, Math.max(first, last)];
}
