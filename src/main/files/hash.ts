import { createHash } from 'node:crypto';
import { canonical } from '../../shared/json.ts';

export function hashText(text: string): string {
  return createHash('sha256').update(text).digest('hex');
}

export function hashValue(value: unknown): string {
  return hashText(canonical(value));
}
