import { InputError } from '../problem.ts';

/** The bound of Jinja2's own sandbox. */
export const MAX_RANGE = 100_000;
/** Characters in a text, or elements in a list. */
const MAX_LENGTH = 16 * 2 ** 20;

/** Work is counted, not timed, so that a template passes or fails alike on every machine. The unit is a character. */
const MAX_WORK = 500_000_000;
export const WORK_PER_STEP = 200;
export const WORK_PER_ELEMENT = 20;

// Rendering never waits, so one counter serves all templates.
let workLeft = MAX_WORK;

export function startCounting(): void {
  workLeft = MAX_WORK;
}

export function spend(work: number): void {
  workLeft -= work;
  if (workLeft < 0) throw tooLarge('the template does too much work for one item');
}

export function checkLength(length: number): void {
  if (length > MAX_LENGTH) throw tooLarge('the template builds a text or list more than 16 million long');
}

/** Counts the work of going once over a value, and bounds its size. */
export function counted<T>(value: T): T {
  if (typeof value === 'string' || Array.isArray(value)) {
    checkLength(value.length);
    spend(typeof value === 'string' ? value.length : value.length * WORK_PER_ELEMENT);
  }
  return value;
}

export function tooLarge(cause: string): InputError {
  return new InputError('template_limit', cause, { hint: 'Look for a loop, a range or a repetition that runs away.' });
}
