import { expect, test } from 'vitest';
import { TokenRules } from '../../src/main/engine/token-rules.ts';
import { Tokenizer } from '../../src/main/engine/tokenizer.ts';
import { readTokenizerFiles } from '../../src/main/models/tokenizer-files.ts';
import type { LikelihoodRequest } from '../../src/shared/model.ts';
import { scratch } from '../support/scratch.ts';
import { TINY_TOKENS, type TinyOptions, writeTinyCheckpoint } from '../support/tiny-checkpoint.ts';
import { bytes, generation, likelihood } from './requests.ts';

const START = TINY_TOKENS['<s>'];
const [A, B, C, SPACE] = bytes('abc ');
const ADDS_START: TinyOptions = {
  tokenizer: {
    post_processor: {
      type: 'TemplateProcessing',
      single: [{ SpecialToken: { id: '<s>', type_id: 0 } }, { Sequence: { id: 'A', type_id: 0 } }],
    },
  },
};

function tokenizerOf(options: TinyOptions = {}): Tokenizer {
  return new Tokenizer(readTokenizerFiles(writeTinyCheckpoint(scratch(), options).folder, 'LlamaTokenizer'));
}

function rulesOf(options: TinyOptions = {}, vocabulary = 263): TokenRules {
  return new TokenRules(tokenizerOf(options), { window: 8, vocabulary });
}

/** The context's tokens and the continuation's. */
function split(request: LikelihoodRequest, options: TinyOptions = {}): unknown {
  const prepared = rulesOf(options).likelihood(request);
  if ('failure' in prepared) return prepared.failure;
  return prepared.spans.flatMap(({ input, targets }) => [
    [...input.slice(0, input.length - targets.length + 1)],
    targets,
  ]);
}

test("space at the end of the context moves to the continuation, by Python's idea of space", () => {
  expect(split(likelihood('a ', 'the'))).toEqual([[A], [TINY_TOKENS[' the']]]);
  expect(split(likelihood('a\u0085\u001f', 'b'))).toEqual([[A], bytes('\u0085\u001fb')]);
  expect(split(likelihood('a\ufeff', 'b'))).toEqual([bytes('a\ufeff'), [B]]);
});

test('when a token spans the join, the context keeps its own tokens and the whole is cut at their count', () => {
  expect(split(likelihood('ah', 'eb'))).toEqual([bytes('ah'), [B]]);
});

test.each([
  ['tokenizer', {}, [A]],
  ['tokenizer', ADDS_START, [START, A]],
  [true, {}, [START, A]],
  [true, ADDS_START, [START, A]],
  [false, ADDS_START, [A]],
] as const)('the start token follows bos: %s (%#), and is never doubled', (bos, options, context) => {
  expect(split(likelihood('a', 'b', bos), options)).toEqual([context, [B]]);
  expect(split(likelihood('<s>a', 'b', bos), options)).toEqual([[START, A], [B]]);
  expect(rulesOf(options).generation(generation('a', { bos, maxTokens: 1 }))).toEqual({
    prompt: Int32Array.from(context as readonly number[]),
    cut: 0,
  });
});

test('an empty or blank context is one start token', () => {
  expect(split(likelihood('', 'ab', false))).toEqual([[START], [A, B]]);
  expect(split(likelihood('', 'ab', true), ADDS_START)).toEqual([[START], [A, B]]);
  expect(split(likelihood('', '<s>ab'))).toEqual([[START], [A, B]]);
  expect(split(likelihood(' ', 'c'))).toEqual([[START], [SPACE, C]]);
});

test('the end token stands in for a start token that the tokenizer lacks', () => {
  expect(split(likelihood('', 'a'), { tokenizerConfig: { bos_token: null } })).toEqual([[TINY_TOKENS['</s>']], [A]]);
});

test('a prompt is cut from the left to leave room for what is generated', () => {
  const prepared = rulesOf().generation(generation('0123456', { maxTokens: 5 }));
  expect(prepared).toEqual({ prompt: Int32Array.from(bytes('456')), cut: 4 });
});

test('a token that the model has no embedding for is a failure', () => {
  expect(rulesOf({}, 256).likelihood(likelihood('a', ' the'))).toEqual({ failure: expect.stringContaining('258') });
});

test('decoding leaves spaces alone, and passes over ids without text', () => {
  const tokenizer = tokenizerOf();
  const text = "a . b , isn 't الجواب 👩‍👧  ";
  const tokens = [...tokenizer.encode(text, true), 262];
  expect([tokenizer.decode(tokens, 'dropped'), tokenizer.decode(tokens, 'kept')]).toEqual([text, `<s>${text}`]);
});

test("white space and digits are Unicode's, as in the Rust library", () => {
  const byteLevel = { type: 'ByteLevel', add_prefix_space: false };
  const tokenizer = tokenizerOf({
    tokenizer: {
      pre_tokenizer: { type: 'Sequence', pretokenizers: [{ type: 'Digits', individual_digits: true }, byteLevel] },
      model: {
        type: 'BPE',
        vocab: { Ġ: 0, ĠĠ: 1, Â: 2, '²': 3, ħ: 4, ï: 5, '»': 6, '¿': 7 },
        merges: ['Ġ Ġ'],
      },
    },
  });
  const encoded = ['  ²', '  \u0085', '  \ufeff'].map((text) => tokenizer.encode(text, false));
  expect(encoded).toEqual([
    [1, 2, 3],
    [1, 2, 4],
    [0, 0, 5, 6, 7],
  ]);
});
