import { createHash } from 'node:crypto';
import type { GenerationRequest } from '../../shared/model.ts';
import { element } from './element.ts';

/**
 * A number in [0, 1) for each step of a request. The prompt is mixed in, so that items which share a seed are still
 * sampled independently.
 */
export function randomSource({ seed, trial, prompt }: GenerationRequest): (step: number) => number {
  const seeded = createHash('sha256').update(JSON.stringify([seed, trial, prompt]));
  return (step) => seeded.copy().update(String(step)).digest().readUIntBE(0, 6) / 2 ** 48;
}

/** The token at `random` of the distribution, reshaped first by temperature and then by top-p, as in transformers. */
export function sampleToken(logprobs: Float32Array, temperature: number, topP: number, random: number): number {
  const highest = logprobs.reduce((a, b) => Math.max(a, b));
  const weights = new Float64Array(logprobs).map((logprob) => Math.exp((logprob - highest) / temperature));
  if (topP < 1) dropTail(weights, 1 - topP);
  let remaining = random * sum(weights);
  for (let token = 0; token < weights.length; token++) {
    remaining -= element(weights, token);
    if (remaining < 0) return token;
  }
  return weights.findLastIndex((weight) => weight > 0);
}

/** Zeroes the least likely tokens, as many as fit within `share` of the whole, but never the last one. */
function dropTail(weights: Float64Array, share: number): void {
  const ascending = weights.toSorted();
  let allowance = share * sum(weights);
  let dropped = 0;
  while (dropped < ascending.length - 1 && element(ascending, dropped) <= allowance) {
    allowance -= element(ascending, dropped++);
  }
  const least = element(ascending, dropped);
  let tiesToDrop = dropped - ascending.indexOf(least);
  // From the top, so that of equal tokens the lowest ids stay.
  for (let token = weights.length - 1; token >= 0; token--) {
    const weight = element(weights, token);
    if (weight < least || (weight === least && tiesToDrop-- > 0)) weights[token] = 0;
  }
}

function sum(values: Float64Array): number {
  return values.reduce((total, value) => total + value, 0);
}
