// Splits a call's requests into rounds, so that the first reply does not wait until they have all been tokenised.
import type { ModelRequest } from '../../shared/model.ts';

export interface Numbered {
  index: number;
  request: ModelRequest;
}

/** A few seconds of tokenising. A prefix that spans two rounds is computed in each. */
const ROUND_CHARACTERS = 3_000_000;

/** Requests with the same start lie together, and a context is never parted from its other continuations. */
export function roundsOf(requests: readonly ModelRequest[], characters = ROUND_CHARACTERS): Numbered[][] {
  const sorted = requests
    .map((request, index) => ({ index, request }))
    .sort((a, b) => compareText(startOf(a.request), startOf(b.request)));
  const rounds: Numbered[][] = [];
  let room = 0;
  let previous = '';
  for (const numbered of sorted) {
    const { request } = numbered;
    const start = startOf(request);
    if (room <= 0 && (start === '' || start !== previous)) {
      rounds.push([]);
      room = characters;
    }
    rounds.at(-1)?.push(numbered);
    room -= start.length + (request.kind === 'likelihood' ? request.continuation.length : 0);
    previous = start;
  }
  return rounds;
}

function startOf(request: ModelRequest): string {
  return request.kind === 'likelihood' ? request.context : request.prompt;
}

function compareText(a: string, b: string): number {
  if (a === b) return 0;
  return a < b ? -1 : 1;
}
