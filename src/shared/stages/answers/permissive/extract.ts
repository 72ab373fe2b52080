import type { AnswerKind, Extraction } from '../extraction.ts';
import { choiceReader } from './choice/choice-reader.ts';
import { decide } from './decide.ts';
import { numberReader } from './number/number-reader.ts';
import { prepare } from './prepare/passage.ts';
import type { ReaderOf } from './reader.ts';
import { textReader } from './text/text-reader.ts';

/** Reads a response as a careful person would, and gives no answer rather than a wrong one. */
export function extractPermissively(
  response: string,
  kind: AnswerKind,
  choices: readonly string[] | null,
): Extraction | null {
  const readers: Record<AnswerKind, ReaderOf> = {
    choice: (passage) => choiceReader(passage, choices),
    number: numberReader,
    text: textReader,
  };
  const decision = decide(prepare(response), readers[kind]);
  if (!decision) return null;
  const { answer, span, rule } = decision.reading;
  return answer === null ? null : { answer, span: decision.passage.inResponse(span), rule };
}
