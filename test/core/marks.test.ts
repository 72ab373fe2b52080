import { expect, test } from 'vitest';
import { settingsOf } from '../../src/shared/catalogue/setup.ts';
import { makeMarker } from '../../src/shared/stages/marks/methods.ts';

const item = { position: 0, id: '0', group: null, gold: '0', choices: null, response: null, mark: null, error: null };
const likelihood = (logprobs, greedy = logprobs.map(() => false)) => ({
  kind: 'likelihood',
  tokens: logprobs.map(() => 1),
  logprobs,
  greedy,
  cut: 0,
});
const promptFor = (continuations) => ({ contexts: ['Q'], messages: null, delimiter: ' ', continuations });

test.each([
  ['none', 'A'],
  ['characters', 'B'],
  ['bytes', 'C'],
  ['tokens', 'D'],
  ['unconditional', 'E'],
])('normalising by %s picks the choice %s', (normalize, answer) => {
  const choices = ['a', 'abcdef', '一二三四', 'ab', 'z'];
  const conditional = [[-3], [-6], [-8], [-1, -1, -1, -1], [-9]];
  const responses = [...conditional, [-3], [-6], [-8], [-4], [-20]].map((each) => likelihood(each));
  const mark = makeMarker(
    settingsOf({ 'scoring.method': 'choice_likelihood', 'scoring.normalize': normalize }),
    'index',
  );
  expect(mark({ item: { ...item, choices }, prompt: promptFor(choices), responses })).toMatchObject({
    answer,
    gold: 'A',
    loglikelihoods: [-3, -6, -8, -4, -9],
  });
});

test('a tie goes to the first choice', () => {
  const mark = makeMarker(settingsOf({ 'scoring.method': 'choice_likelihood' }), 'index');
  const choices = ['x', 'y', 'z'];
  const responses = [[-2], [-1], [-1]].map((each) => likelihood(each));
  expect(mark({ item: { ...item, choices }, prompt: promptFor(choices), responses }).answer).toBe('B');
});

test.each([
  ['all_tokens', 0, -3],
  ['last_token', 1, -1],
])('over %s, a continuation whose first token is not greedy is marked %d', (span, expected, loglikelihood) => {
  const mark = makeMarker(settingsOf({ 'scoring.method': 'greedy_continuation', 'scoring.span': span }), null);
  const marked = mark({ item, prompt: promptFor(['signs']), responses: [likelihood([-2, -1], [false, true])] });
  expect(marked).toMatchObject({ mark: expected, loglikelihoods: [loglikelihood] });
});

test.each([
  ['item', 1],
  ['token', 3],
  ['word', 2],
  ['byte', 7],
])('perplexity per %s divides by %d', (per, length) => {
  const mark = makeMarker(settingsOf({ 'scoring.method': 'perplexity', 'scoring.perplexity_per': per }), null);
  expect(mark({ item, prompt: promptFor(['né ici']), responses: [likelihood([-1, -1, -1])] }).length).toBe(length);
});

test.each([
  ['letter', 'B', 'B', 'text', 1],
  ['letter', 'B', 'dog', 'text', 0],
  ['text', 'dog', 'dog', 'text', 1],
  ['text', 'dog', 'B', 'text', 0],
  ['text', 'dog', 'B', 'letter', 1],
  ['index', '1', 'B', 'text', 1],
  ['index', '1', 'dog', 'text', 1],
  ['index', '1', '1', 'text', 1],
  ['index', '1', 'cat', 'text', 0],
])(
  'with a gold %s %j, the response %j under the target %s is marked %d',
  (goldAs, gold, response, target, expected) => {
    const mark = makeMarker(settingsOf({ 'scoring.target': target }), goldAs);
    expect(mark({ item: { ...item, gold, response, choices: ['cat', 'dog'] }, prompt: null, responses: [] }).mark).toBe(
      expected,
    );
  },
);

test('a letter that was extracted matches a gold label in brackets, where the data lists no choices', () => {
  const mark = makeMarker(settingsOf({ 'parsing.parser': 'permissive_extract', 'parsing.kind': 'choice' }), null);
  expect(
    mark({ item: { ...item, gold: '(B)', response: 'So the answer is (B).' }, prompt: null, responses: [] }).mark,
  ).toBe(1);
});
