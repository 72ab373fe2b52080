/** An answer found in a response. */
export interface Extraction {
  answer: string;
  /** Where it stands in the response, as UTF-16 offsets: start, and one past the end. */
  span: [number, number];
  /** The rule that found it, as a short snake_case name. */
  rule: string;
}

export type AnswerKind = 'text' | 'choice' | 'number';

/** That part of a response, without the whitespace around it. Nothing but whitespace is no answer. */
export function trimmedSpan(response: string, start: number, end: number, rule: string): Extraction | null {
  const text = response.slice(start, end);
  const answer = text.trim();
  const from = start + text.length - text.trimStart().length;
  return answer ? { answer, span: [from, from + answer.length], rule } : null;
}
