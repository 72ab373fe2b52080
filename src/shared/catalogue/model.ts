import type { Precision } from '../model.ts';
import { z } from '../zod.ts';
import { modelRuns } from './conditions.ts';
import { define } from './setting.ts';

const PRECISIONS: readonly Precision[] = ['f32', 'f16', 'bf16'];
const QUANTISATION = /^(?:i?q\d\w*|int\d|fp[48]|nf4|mxfp4|awq|gptq)$/i;

export function isPrecision(value: unknown): value is Precision {
  return PRECISIONS.some((precision) => precision === value);
}

export const modelSettings = {
  'model.source': define({
    type: z.string().min(1).nullable(),
    default: null,
    alternatives: [],
    stage: 'responses',
    applies: modelRuns,
    required: true,
    input: 'text',
    help: 'A Hugging Face id, or a checkpoint folder.',
  }),
  'model.server': define({
    type: z.url({ protocol: /^https?$/ }).nullable(),
    default: null,
    alternatives: [null],
    stage: 'responses',
    applies: modelRuns,
    input: 'text',
    help: 'The base URL of an OpenAI-compatible server. This version cannot run a setup that names one.',
  }),
  'model.revision': define({
    type: z.string().min(1).nullable(),
    default: null,
    alternatives: [null],
    stage: 'responses',
    applies: modelRuns,
    input: 'text',
    help: 'The commit or branch of the weights. Without one, the copy on disk or else the main branch is used.',
  }),
  'model.sha256': define({
    type: z
      .string()
      .regex(/^[0-9a-f]{64}$/i, 'expected 64 hexadecimal digits')
      .nullable(),
    default: null,
    alternatives: [null],
    stage: 'responses',
    applies: modelRuns,
    input: 'text',
    help: 'The hash that the weights file must have.',
  }),
  'model.as_claimed': define({
    type: z.boolean(),
    default: (value) => value('model.server') === null && isPrecision(value('model.precision')),
    alternatives: [true, false],
    stage: 'responses',
    applies: modelRuns,
    input: 'options',
    help: 'Whether this is the claimed model; by default not on a server or when quantised. False makes the evidence a proxy.',
  }),
  'model.precision': define({
    type: z
      .string()
      .refine(
        (text) => isPrecision(text) || QUANTISATION.test(text),
        'expected f32, f16, bf16, or a quantisation such as q4_k_m or int8',
      ),
    default: 'f32',
    alternatives: PRECISIONS,
    stage: 'responses',
    applies: modelRuns,
    input: 'text',
    help: 'The arithmetic. Half precision is emulated, and is not bit-identical to a GPU. This version cannot run a quantisation.',
  }),
};
