import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import type { AnswerKind } from '../../src/shared/stages/answers/extraction.ts';
import { extractPermissively } from '../../src/shared/stages/answers/permissive/extract.ts';
import { sharedPath } from '../support/needs.ts';

interface LabelledCase {
  kind: AnswerKind;
  response: string;
  choices?: string[] | null;
  answer: string | null;
  /** A known limit: the parser gives no answer, though a person would. */
  missed?: boolean;
}

/** Model-labelled. Each batch was written and labelled before the parser first saw it. */
const casesFolder = join(import.meta.dirname, 'cases');

function misreadings(path: string): object[] {
  const lines = readFileSync(path, 'utf8').trim().split('\n');
  return lines.flatMap((line) => {
    const { kind, response, choices, answer, missed }: LabelledCase = JSON.parse(line);
    const read = extractPermissively(response, kind, choices ?? null)?.answer ?? null;
    return read === (missed ? null : answer) ? [] : [{ response, read, answer }];
  });
}

test.for(readdirSync(casesFolder))('reads the model-labelled responses of %s', (name) => {
  expect(misreadings(join(casesFolder, name))).toEqual([]);
});

test('reads every one of the outside labelled responses', (context) => {
  expect(misreadings(sharedPath(context, 'data/answer-extraction.jsonl'))).toEqual([]);
});
