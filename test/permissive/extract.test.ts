import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { AnswerKind } from '../../src/shared/stages/answers/extraction.ts';
import { extractPermissively } from '../../src/shared/stages/answers/permissive/extract.ts';

const kinds: AnswerKind[] = ['choice', 'number', 'text'];
const choices = ['oak', 'elm', '2', 'ash'];

test.for<[AnswerKind, string, string, string]>([
  ['choice', '<think>A?</think>\n**Answer:** \\(\\text{(B)}\\)', 'B', 'marker'],
  ['choice', '\u200fالإجابة: \u202bد\u202c', 'د', 'marker'],
  ['choice', 'The answer is A. No, wait, elm.', 'elm', 'correction'],
  ['choice', '😀 答案是𝐂。', '𝐂', 'marker'],
  ['number', 'It costs $\\boxed{\\$4{,}200}$ today.', '\\$4{,}200', 'boxed'],
  ['number', 'Line one.\r\nالجواب: ١٬٥٠٠ ريال', '١٬٥٠٠', 'marker'],
  ['number', 'So she has 2½ left.', '2½', 'conclusion'],
  ['text', '{"answer": "Porto"}', 'Porto', 'field'],
  ['text', 'Final answer: **New York**.', 'New York', 'final_marker'],
])('points at the %s in the original text of %j', ([kind, response, highlighted, rule]) => {
  const found = extractPermissively(response, kind, choices);
  expect(found && { highlighted: response.slice(...found.span), rule: found.rule }).toEqual({ highlighted, rule });
});

test.for(['(A)', '(I)', '] ) >', '< [ ] >', 'apple because not or pear plum quince the yam zest'])(
  'keeps the text %j whole',
  (answer) => {
    const responses = [answer, `Let's sort them. So the answer is ${answer}.`];
    expect(responses.map((response) => extractPermissively(response, 'text', null)?.answer)).toEqual([answer, answer]);
  },
);

const fragment = fc.constantFrom(
  ...[
    'The answer is ',
    'Answer:',
    '答案是',
    '#### ',
    '\\boxed{',
    '\\text{',
    '\\frac{',
    '{',
    '}',
    '**',
    '$',
    '"',
    '(',
    ')',
  ],
  ...[
    '<think>',
    '</think>',
    '<answer>',
    '"answer": ',
    '\nQ: ',
    '. No, ',
    ' or ',
    'not ',
    ' ',
    '\n',
    '.',
    ',',
    '/',
    '-',
  ],
  ...['A', 'b', 'ج', 'oak', '0', '7', '000', 'e9', '^', '½', '²', '٣', '万', 'ten', 'İ', 'ﷺ', '\u200f', '\ud83d', '𝟗'],
);
const anyResponse = fc.oneof(
  fc.array(fragment, { maxLength: 14, size: 'max' }).map((fragments) => fragments.join('')),
  fc.string({ unit: 'binary' }),
);
const answerShape: Record<AnswerKind, RegExp> = {
  choice: /^[A-Z]$/,
  number: /^(?!-0$)-?(?:0|[1-9]\d*)(?:\.\d*[1-9])?$/,
  text: /\S/,
};

test('never throws, and gives only well-formed answers whose spans lie in the response', () => {
  const anyChoices = fc.option(fc.array(fc.oneof(fragment, fc.string()), { maxLength: 6 }));
  const holds = fc.property(anyResponse, fc.constantFrom(...kinds), anyChoices, (response, kind, options) => {
    const found = extractPermissively(response, kind, options);
    if (!found) return;
    const [start, end] = found.span;
    expect(found.answer).toMatch(answerShape[kind]);
    expect(0 <= start && start < end && end <= response.length).toBe(true);
  });
  fc.assert(holds, { seed: 1, numRuns: 5000 });
});

test.for([' ', '\n', 'A, ', '1', '1,', '1 + ', '\\boxed{', '**', '$', '<answer>', 'The answer is ', '. No, ', '十'])(
  'is not slowed by a response that repeats %j',
  (unit) => {
    const response = `Answer: ${unit.repeat(200_000 / unit.length)}z.`;
    const started = performance.now();
    for (const kind of kinds) extractPermissively(response, kind, choices);
    // Far above linear time on a busy machine, and far below quadratic time.
    expect(performance.now() - started).toBeLessThan(10_000);
  },
);
