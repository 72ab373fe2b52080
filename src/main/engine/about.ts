import { availableParallelism } from 'node:os';

/** Stored responses are keyed by this. Raise the version with any change that could alter one beyond rounding. */
export const ENGINE: { name: string; version: number } = { name: 'onnxruntime', version: 1 };

/** The matrices of one pass are too small to keep more threads busy. */
const MOST_THREADS = 16;

export function engineThreads(): number {
  return Math.min(availableParallelism(), MOST_THREADS);
}
