import type { Family } from './family.ts';
import { gptNeox } from './gpt-neox.ts';
import { gpt2 } from './gpt2.ts';
import { llama } from './llama.ts';

export const FAMILIES: readonly Family[] = [gpt2, gptNeox, llama];
