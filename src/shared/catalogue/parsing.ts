import { PARSER_NAMES } from '../stages/answers/parsers.ts';
import { patternFault } from '../stages/answers/regex.ts';
import { z } from '../zod.ts';
import { parsed, where } from './conditions.ts';
import { define, oneOf } from './setting.ts';

const pattern = z.string().superRefine((source, context) => {
  const fault = patternFault(source);
  if (fault) context.addIssue({ code: 'custom', message: fault });
});

export const parsingSettings = {
  'parsing.parser': oneOf(PARSER_NAMES, {
    stage: 'answers',
    applies: parsed,
    help: 'How the answer is taken from a response.',
  }),
  'parsing.marker': define({
    type: z.string().min(1).nullable(),
    default: null,
    alternatives: ['####', 'Answer:', 'The answer is', 'the answer is', 'A:'],
    stage: 'answers',
    applies: where(parsed, 'parsing.parser', 'after_marker'),
    required: true,
    input: 'text',
    help: 'The text after which the answer stands. Letter case counts.',
  }),
  'parsing.pattern': define({
    type: pattern.nullable(),
    default: null,
    alternatives: [],
    stage: 'answers',
    applies: where(parsed, 'parsing.parser', 'regex'),
    required: true,
    input: 'text',
    help: 'A regular expression whose first group is the answer.',
  }),
  'parsing.kind': oneOf(['text', 'choice', 'number'], {
    stage: 'answers',
    applies: where(parsed, 'parsing.parser', 'permissive_extract'),
    help: 'What to look for. A choice is given as a letter, and a number as a plain decimal.',
  }),
  'parsing.trailing_period': oneOf(['keep', 'drop'], {
    stage: 'answers',
    applies: parsed,
    help: "What becomes of a full stop that ends the response's answer. The gold answer is left alone.",
  }),
  'parsing.commas': oneOf(['keep', 'drop'], {
    stage: 'answers',
    applies: parsed,
    help: "What becomes of commas in the response's answer. The gold answer is left alone.",
  }),
  'parsing.case': oneOf(['keep', 'fold'], {
    stage: 'marks',
    applies: parsed,
    help: 'Whether letter case is ignored, on both sides.',
  }),
  'parsing.whitespace': oneOf(['keep', 'fold'], {
    stage: 'marks',
    applies: parsed,
    help: 'Whether both sides are trimmed and each run of whitespace counts as one space.',
  }),
};
