// The files of a checkpoint that the engine reads. Nothing else is hashed or downloaded.

export const CONFIG = 'config.json';
export const GENERATION_CONFIG = 'generation_config.json';
export const TOKENIZER = 'tokenizer.json';
export const TOKENIZER_CONFIG = 'tokenizer_config.json';
export const SPECIAL_TOKENS = 'special_tokens_map.json';
export const CHAT_TEMPLATE = 'chat_template.jinja';
export const WEIGHTS = 'model.safetensors';
export const SHARD_INDEX = 'model.safetensors.index.json';

export const OPTIONAL_FILES: readonly string[] = [GENERATION_CONFIG, TOKENIZER_CONFIG, SPECIAL_TOKENS, CHAT_TEMPLATE];
