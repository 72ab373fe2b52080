import type { TinyOptions } from '../support/tiny-checkpoint.ts';

/** Between them, these use every option that the engine implements. */
export const VARIANTS: Record<string, TinyOptions> = {
  'GPT-2': { family: 'gpt2' },
  'GPT-2 with bare tensor names, stored in f16': { family: 'gpt2', bareNames: true, storedAs: 'F16' },
  'GPT-2 untied, with its own inner size and attention scaled by layer': {
    family: 'gpt2',
    config: { tie_word_embeddings: false, n_inner: 20, scale_attn_by_inverse_layer_idx: true, layer_norm_epsilon: 0.1 },
  },
  'GPT-2 with unscaled attention and ReLU': {
    family: 'gpt2',
    config: { scale_attn_weights: false, activation_function: 'relu' },
  },
  'GPT-NeoX': { family: 'gpt_neox' },
  'GPT-NeoX sequential, tied, wholly rotary and without attention biases': {
    family: 'gpt_neox',
    config: {
      use_parallel_residual: false,
      tie_word_embeddings: true,
      rotary_pct: 1,
      attention_bias: false,
      hidden_act: 'gelu_fast',
    },
  },
  'GPT-NeoX as transformers 5 spells it': {
    family: 'gpt_neox',
    config: {
      rotary_pct: null,
      rotary_emb_base: null,
      rope_parameters: { rope_type: 'default', rope_theta: 50, partial_rotary_factor: 0.75 },
      dtype: 'float32',
      layer_norm_eps: 0.1,
    },
  },
  'Llama with grouped keys': {},
  'Llama tied, with a key for each head, stored in bf16': {
    storedAs: 'BF16',
    config: { tie_word_embeddings: true, num_key_value_heads: null },
  },
  'Llama with biases, one key head and wide heads, in shards': {
    shards: 3,
    config: { attention_bias: true, mlp_bias: true, num_key_value_heads: 1, head_dim: 6, rms_norm_eps: 0.1 },
  },
  'Llama of one layer, as transformers 5 spells it': {
    config: { num_hidden_layers: 1, rope_theta: null, rope_parameters: { rope_type: 'default', rope_theta: 50 } },
  },
};
