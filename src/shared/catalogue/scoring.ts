import { always, likelihood, parsed, where } from './conditions.ts';
import { oneOf } from './setting.ts';

export const scoringSettings = {
  'scoring.method': oneOf(['match', 'choice_likelihood', 'greedy_continuation', 'perplexity', 'recorded_marks'], {
    stage: 'marks',
    applies: always,
    help: "How an item is marked: by a parsed response, the likeliest choice, whether greedy decoding would give the gold text, the gold text's perplexity, or the authors' own mark.",
  }),
  'scoring.target': oneOf(['text', 'letter'], {
    stage: 'prompts',
    applies: {
      text: 'when items have choices, under `choice_likelihood` or `match`',
      holds: (value) =>
        value('scoring.method') === 'choice_likelihood' || (parsed.holds(value) && value('data.choices') !== null),
    },
    help: 'Which of a choice is scored. Under `match`, `text` takes the gold answer as the data writes it, and an index in any form.',
  }),
  'scoring.normalize': oneOf(['none', 'characters', 'bytes', 'tokens', 'unconditional'], {
    stage: 'marks',
    applies: where(always, 'scoring.method', 'choice_likelihood'),
    help: "What a choice's log-likelihood is divided by; `unconditional` subtracts its log-likelihood with no prompt.",
  }),
  'scoring.span': oneOf(['all_tokens', 'last_token'], {
    stage: 'marks',
    applies: likelihood,
    help: 'Whether the whole continuation is scored, or only its last token, given the others.',
  }),
  'scoring.compare': oneOf(['string', 'number', 'contains'], {
    stage: 'marks',
    applies: parsed,
    help: 'Whether the answer must equal the gold one as text, equal it in value (ignoring thousands separators), or contain it.',
  }),
  'scoring.perplexity_per': oneOf(['item', 'token', 'word', 'byte'], {
    stage: 'marks',
    applies: where(always, 'scoring.method', 'perplexity'),
    help: 'What the summed log-likelihood is averaged over.',
  }),
};
