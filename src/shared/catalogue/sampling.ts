import { z } from '../zod.ts';
import { always, where } from './conditions.ts';
import { define, oneOf, seed } from './setting.ts';

export const samplingSettings = {
  'sampling.method': oneOf(['all', 'random', 'stratified', 'first'], {
    stage: 'items',
    applies: always,
    help: 'Which items are run. `stratified` draws from each group in proportion to its size.',
  }),
  'sampling.size': define({
    type: z.int().min(1).nullable(),
    default: null,
    alternatives: [100, 200, 500, 1000],
    stage: 'items',
    applies: where(always, 'sampling.method', 'random', 'stratified', 'first'),
    required: true,
    input: 'number',
    help: 'How many items are run, in all.',
  }),
  'sampling.seed': define({
    type: seed,
    default: 0,
    alternatives: [0, 1, 42, 1234],
    stage: 'items',
    applies: where(always, 'sampling.method', 'random', 'stratified'),
    input: 'number',
    help: "The seed for drawing items, with Python's `random.sample`.",
  }),
};
