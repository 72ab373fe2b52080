import type { AnswerKind, Extraction } from '../extraction.ts';

const marker = /answer(?: is|:)[\s*]*|####\s*|\\boxed\{/gi;
const values: Record<AnswerKind, RegExp> = {
  choice: /^\s*\(?([A-J])\b/d,
  number: /^\s*\$?(-?\d+(?:\.\d*[1-9])?)(?![\d,/])/d,
  text: /^\s*([^\n*]*[^\n*.\s])/d,
};

/** Reads a response as a careful person would, and gives no answer rather than a wrong one. */
export function extractPermissively(
  response: string,
  kind: AnswerKind,
  _choices: readonly string[] | null,
): Extraction | null {
  const last = [...response.matchAll(marker)].at(-1);
  const from = last ? last.index + last[0].length : 0;
  const place = values[kind].exec(response.slice(from, from + 500))?.indices?.[1];
  if (!place) return null;
  const span: [number, number] = [from + place[0], from + place[1]];
  return { answer: response.slice(...span), span, rule: last ? 'marker' : 'opening' };
}
