import { join } from 'node:path';
import type { NumberedRow, ReadOptions } from '../../src/main/readers/format.ts';
import { readRows } from '../../src/main/readers/rows.ts';
import type { JsonObject } from '../../src/shared/json.ts';
import { InputError } from '../../src/shared/problem.ts';
import { scratch } from '../support/scratch.ts';

type Content = string | Uint8Array;

/** Reads the content as a study does: from a copy whose own name says nothing. */
export async function numbered(name: string, content: Content, options: ReadOptions = {}): Promise<NumberedRow[]> {
  const path = join(scratch({ copy: content }), 'copy');
  const all: NumberedRow[] = [];
  for await (const row of readRows({ path, name }, options)) all.push(row);
  return all;
}

export async function rows(name: string, content: Content, options: ReadOptions = {}): Promise<JsonObject[]> {
  return (await numbered(name, content, options)).map(({ row }) => row);
}

/** The message and the hint with which the work is refused. */
export async function refusal(work: Promise<unknown>): Promise<string> {
  try {
    return `not refused: ${JSON.stringify(await work)}`;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return `${error.message} | ${error.problem.hint}`;
  }
}
