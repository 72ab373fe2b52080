import { expect, test } from 'vitest';
import { plainScore } from './plain-model.ts';
import { bytes, expectSameScore, generation, largestGap, likelihood, tinyModel } from './requests.ts';
import { VARIANTS } from './variants.ts';

const CONTEXT = 'A quick brown fox';
const CONTINUATION = ' jumps over a lazy dog';

test.each(Object.entries(VARIANTS))('%s scores and generates as a plain forward pass does', async (_, options) => {
  const model = await tinyModel(options);
  const answers = await model.ask(likelihood(CONTEXT, CONTINUATION), generation(CONTEXT));

  const plain = plainScore(model, bytes(CONTEXT), bytes(CONTINUATION));
  expectSameScore(answers.scored(0), plain);
  expect(answers.scored(0)).toMatchObject({ tokens: bytes(CONTINUATION), greedy: plain.greedy, cut: 0 });

  const rescored = plainScore(model, bytes(CONTEXT), answers.generated(1).tokens);
  expectSameScore(answers.generated(1), rescored);
  expect(rescored.greedy).not.toContain(false);
});

test.each(['gpt2', 'gpt_neox', 'llama'] as const)('half precision moves %s a little, and bf16 more', async (family) => {
  const gap = async (precision: 'f16' | 'bf16'): Promise<number> => {
    const model = await tinyModel({ family }, precision);
    const { logprobs } = (await model.ask(likelihood(CONTEXT, CONTINUATION))).scored();
    return largestGap(logprobs, plainScore(model, bytes(CONTEXT), bytes(CONTINUATION)).logprobs);
  };
  const [half, brain] = [await gap('f16'), await gap('bf16')];
  expect(half).toBeGreaterThan(2e-4);
  expect(brain).toBeGreaterThan(2 * half);
  expect(brain).toBeLessThan(0.3);
});

test.each(['f16', 'bf16'] as const)(
  '%s rounds float32 weights to the nearest before it uses them',
  async (precision) => {
    const exact = await tinyModel({}, precision);
    const nudged = await tinyModel(
      {
        edit: (weights) => {
          for (const tensor of weights.values()) tensor.values = tensor.values.map((value) => value * (1 - 2 ** -14));
        },
      },
      precision,
    );
    const request = likelihood(CONTEXT, CONTINUATION);
    expect((await nudged.ask(request)).scored()).toEqual((await exact.ask(request)).scored());
  },
);

test('a request that overflows in f16 fails, and those that shared its pass do not', async () => {
  const model = await tinyModel(
    { family: 'gpt2', edit: (weights) => weights.get('wpe.weight')?.values.fill(1e6, 16 * 30, 16 * 31) },
    'f16',
  );
  const long = 'x'.repeat(40);
  const answers = await model.ask(likelihood(long, 'y'), likelihood('ab', 'c'), generation(long), generation('ab'));
  const overflow = expect.stringContaining('not a finite number');
  expect(answers.failures()).toEqual([overflow, null, overflow, null]);
  expect(answers.scored(1)).toEqual((await model.ask(likelihood('ab', 'c'))).scored());
});

test('one NaN among the weights of the vocabulary fails the request', async () => {
  const model = await tinyModel({ edit: (weights) => weights.get('lm_head.weight')?.values.fill(Number.NaN, 0, 1) });
  expect((await model.ask(likelihood('ab', 'c'))).failures()).toEqual([expect.stringContaining('not a finite number')]);
});

test('of equally likely tokens, the lowest id is the greedy one', async () => {
  const model = await tinyModel({ edit: (weights) => weights.get('lm_head.weight')?.values.fill(0) });
  const answers = await model.ask(likelihood('a', '\u0000\u0001'), generation('a', { maxTokens: 2 }));
  expect([answers.scored(0).greedy, answers.generated(1).tokens]).toEqual([
    [true, false],
    [0, 0],
  ]);
});
