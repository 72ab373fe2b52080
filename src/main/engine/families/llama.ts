import type { Options } from '../../models/options.ts';
import type { Value } from '../graph.ts';
import type { Layers } from '../layers.ts';
import { ACTIVATIONS, readHeads, readSpellings, rotaryFrequencies, rotarySection } from './common-options.ts';
import type { Architecture, Family } from './family.ts';

export const llama: Family = { type: 'llama', tokenizerClass: 'LlamaTokenizer', read };

const HARMLESS = ['attention_dropout', 'is_llama_config', 'max_sequence_length', 'pretraining_tp'];

function read(options: Options): Architecture {
  const width = options.count('hidden_size');
  const heads = options.count('num_attention_heads');
  const keyHeads = readHeads(options, 'num_key_value_heads', heads, heads);
  const headSize = options.count('head_dim', Math.floor(width / heads));
  if (headSize % 2 !== 0) throw options.malformed('head_dim', 'even');
  const depth = options.count('num_hidden_layers');
  const inner = options.count('intermediate_size');
  const epsilon = options.number('rms_norm_eps', 1e-6);
  const activation = options.choice('hidden_act', ACTIVATIONS, 'silu');
  const biases = { self_attn: options.flag('attention_bias', false), mlp: options.flag('mlp_bias', false) };
  const tied = options.flag('tie_word_embeddings', false);
  options.requireNeutral({ partial_rotary_factor: 1, rope_interleaved: false });
  options.ignore(HARMLESS);

  function block(layers: Layers, input: Value, layer: number): Value {
    const norm = (rows: Value, name: string): Value => layers.rmsNorm(rows, `layers.${layer}.${name}`, epsilon);
    const linear = (rows: Value, part: keyof typeof biases, name: string, from: number, to: number): Value =>
      layers.linear(rows, `layers.${layer}.${part}.${name}_proj`, { from, to, bias: biases[part] });

    const normed = norm(input, 'input_layernorm');
    const query = linear(normed, 'self_attn', 'q', width, heads * headSize);
    const key = linear(normed, 'self_attn', 'k', width, keyHeads * headSize);
    const value = linear(normed, 'self_attn', 'v', width, keyHeads * headSize);
    const attention = linear(layers.attend({ query, key, value }, layer), 'self_attn', 'o', heads * headSize, width);
    const hidden = layers.add(layers.surviving(input, layer), attention);

    const renormed = norm(hidden, 'post_attention_layernorm');
    const gate = layers.activate(linear(renormed, 'mlp', 'gate', width, inner), activation);
    const gated = layers.multiply(gate, linear(renormed, 'mlp', 'up', width, inner));
    return layers.add(hidden, linear(gated, 'mlp', 'down', inner, width));
  }

  return {
    vocabulary: options.count('vocab_size'),
    window: options.count('max_position_embeddings', 2048),
    layers: depth,
    width,
    heads,
    keyHeads,
    headSize,
    rotaryFrequencies: readRotary(options, headSize),
    prefix: 'model.',
    buffers: /\.rotary_emb\.inv_freq$/,
    forward(layers: Layers): Value {
      let hidden = layers.embedTokens('embed_tokens');
      for (let layer = 0; layer < depth; layer++) hidden = block(layers, hidden, layer);
      return layers.unembed(layers.rmsNorm(hidden, 'norm', epsilon), 'lm_head', tied ? 'embed_tokens' : null);
    },
  };
}

function readRotary(options: Options, headSize: number): number[] {
  const section = rotarySection(options);
  section.requireNeutral({ partial_rotary_factor: 1 });
  const spellings = [options, section].map((place): [Options, string] => [place, 'rope_theta']);
  const base = readSpellings(spellings, 10_000);
  section.refuseUnread();
  return rotaryFrequencies(base, headSize);
}
