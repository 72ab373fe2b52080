import fc from 'fast-check';
import { expect, test } from 'vitest';
import { TINY_TOKENS } from '../support/tiny-checkpoint.ts';
import { plainScore } from './plain-model.ts';
import { bytes, expectSameScore, likelihood, tinyModel } from './requests.ts';

test('any set of requests scores as each does alone, and no prefix is computed twice', async () => {
  const model = await tinyModel();
  const runs = fc.array(fc.constantFrom('a', 'b', 'ab'.repeat(8), 'c'.repeat(90)), { minLength: 1, maxLength: 4 });
  const text = runs.map((parts) => parts.join(''));
  await fc.assert(
    fc.asyncProperty(fc.array(fc.tuple(text, text), { minLength: 1, maxLength: 14, size: 'max' }), async (pairs) => {
      const requests = pairs.map(([context, continuation]) => likelihood(context, continuation));
      const together = await model.ask(...requests);
      for (const [index, request] of requests.entries()) {
        expectSameScore(together.scored(index), (await model.ask(request)).scored());
      }
      const inputs = pairs.map((pair) => pair.join('').slice(0, -1));
      const prefixes = inputs.flatMap((input) => Array.from(input, (_, last) => input.slice(0, last + 1)));
      expect(together.tokens).toBe(new Set(prefixes).size);
    }),
    { numRuns: 20 },
  );
});

test.each(['gpt2', 'gpt_neox', 'llama'] as const)('%s carries a prefix longer than a pass', async (family) => {
  const model = await tinyModel({ family });
  const shots = 'Q: 1+2? A: 3\n'.repeat(23);
  const contexts = Array.from({ length: 30 }, (_, item) => `${shots}Q${item}: ${item}+${item} is a sum of? A:`);
  const answers = await model.ask(
    ...contexts.flatMap((context) => [' x', ' yz'].map((end) => likelihood(context, end))),
  );

  expectSameScore(answers.scored(19), plainScore(model, bytes(contexts[9] ?? ''), bytes(' yz')));
  expect(answers.tokens).toBeLessThan(shots.length + 30 * 30);
  expect(answers.batches).toBeGreaterThan(2);
});

test('a long context is cut from the left, and the cut is counted', async () => {
  const model = await tinyModel({ family: 'gpt2', config: { n_positions: 8 } });
  const answers = await model.ask(likelihood('0123456789', 'abc'), likelihood('456789', 'abc'));
  expectSameScore(answers.scored(0), plainScore(model, bytes('456789'), bytes('abc')));
  expect([answers.scored(0).cut, answers.scored(1).cut]).toEqual([4, 0]);
});

test('text without a context is scored in windows, the last of which is filled from the one before', async () => {
  const model = await tinyModel({ family: 'gpt2', config: { n_positions: 4 } });
  const scored = (await model.ask(likelihood('', '0123456789'))).scored();
  const windows = [
    plainScore(model, [TINY_TOKENS['<s>']], bytes('0123')),
    plainScore(model, bytes('3'), bytes('4567')),
    plainScore(model, bytes('567'), bytes('89')),
  ];
  expectSameScore(scored, { logprobs: windows.flatMap((window) => window.logprobs) });
  expect(scored).toMatchObject({ tokens: bytes('0123456789'), cut: 0 });
});

test('a request that cannot be served fails by itself', async () => {
  const model = await tinyModel({ config: { max_position_embeddings: 4 } });
  const requests = [likelihood('a', ''), likelihood('', ''), likelihood('a', '12345'), likelihood('a', '1234')];
  expect((await model.ask(...requests)).failures()).toEqual([
    'The continuation has no tokens of its own.',
    'The continuation has no tokens of its own.',
    "The continuation has 5 tokens, and the model's window holds 4.",
    null,
  ]);
});
