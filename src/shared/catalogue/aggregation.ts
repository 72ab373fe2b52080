import { oneOf } from './setting.ts';

export const aggregationSettings = {
  'aggregation.average': oneOf(['micro', 'macro', 'nested'], {
    stage: 'score',
    applies: { text: 'when items have groups', holds: (value) => value('data.group') !== null },
    help: 'The mean of items, the mean of groups, or the mean of parents, each the plain mean of its groups.',
  }),
  'aggregation.failures': oneOf(['wrong', 'excluded'], {
    stage: 'score',
    applies: { text: 'except under `perplexity`', holds: (value) => value('scoring.method') !== 'perplexity' },
    help: 'Whether an item with no answer counts as wrong or is left out.',
  }),
};
