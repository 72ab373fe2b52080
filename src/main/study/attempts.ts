// The files under attempts/, one for each.
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { type Attempt, attemptSchema } from '../../shared/study/attempt.ts';
import { writeAtomically } from '../files/atomic.ts';
import { pathIn } from './layout.ts';
import { checkStored, parseStored, storedText } from './stored.ts';

export function attemptPath(study: string, id: string): string {
  return pathIn(study, 'attempts', `${id}.json`);
}

export async function readAttempt(study: string, id: string): Promise<Attempt | null> {
  const file = attemptPath(study, id);
  if (!existsSync(file)) return null;
  return checkStored(attemptSchema, parseStored(await readFile(file, 'utf8'), file), file);
}

export function writeAttempt(study: string, attempt: Attempt): Promise<void> {
  return writeAtomically(attemptPath(study, attempt.id), storedText(attempt));
}
