/** An answer found in a response. */
export interface Extraction {
  answer: string;
  /** Where it stands in the response, as UTF-16 offsets: start, and one past the end. */
  span: [number, number];
  /** The rule that found it, as a short snake_case name. */
  rule: string;
}

export type AnswerKind = 'text' | 'choice' | 'number';
