import { InputError, messageOf } from '../../shared/problem.ts';
import { check } from '../../shared/recipe/issues.ts';
import type { z } from '../../shared/zod.ts';

export function damaged(file: string, cause: string): InputError {
  return new InputError('damaged_study', `this file of the study is damaged: ${cause}`, {
    at: { file },
    hint: 'Restore it from a copy of the study.',
  });
}

export function parseStored(text: string, file: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw damaged(file, messageOf(error));
  }
}

export function checkStored<T>(schema: z.ZodType<T>, value: unknown, file: string): T {
  const checked = check(schema, value);
  if ('faults' in checked) throw damaged(file, checked.faults[0].cause);
  return checked.value;
}

/** Small documents are indented, so that they read well and differ by few lines in version control. */
export function storedText(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}
