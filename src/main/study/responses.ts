// Responses, keyed by content: the file by weights, engine and numerics, and each line by its request.
import { existsSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import type { ModelRequest, ModelResponse } from '../../shared/model.ts';
import { hashValue } from '../files/hash.ts';
import { KeyedLines } from '../files/keyed-lines.ts';
import { pathIn } from './layout.ts';

export type Responses = KeyedLines<ModelResponse>;

export function requestKey(request: ModelRequest): string {
  return hashValue(request);
}

/** Only the holder of the run lock may write. */
export async function writeResponses(study: string, model: string): Promise<Responses> {
  await mkdir(pathIn(study, 'responses'), { recursive: true });
  return KeyedLines.open(pathIn(study, 'responses', `${model}.jsonl`), 'write');
}

export async function readResponses(study: string, model: string): Promise<Responses | null> {
  const path = pathIn(study, 'responses', `${model}.jsonl`);
  return existsSync(path) ? KeyedLines.open(path, 'read') : null;
}
