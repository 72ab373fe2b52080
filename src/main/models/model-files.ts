// Reads a checkpoint's folder into all that the engine needs. Every refusal happens here, before anything is loaded.
import { join } from 'node:path';
import type { Precision } from '../../shared/model.ts';
import { buildGraph } from '../engine/build-graph.ts';
import type { Graph } from '../engine/graph.ts';
import { type Config, readConfig } from './config.ts';
import { CONFIG } from './file-names.ts';
import { readGenerationConfig } from './generation-config.ts';
import { readJsonFile } from './json-file.ts';
import { readWeights, type StoredWeights } from './safetensors.ts';
import { readTokenizerFiles, type TokenizerFiles } from './tokenizer-files.ts';

export interface ModelFiles extends Config {
  weights: StoredWeights;
  graph: Graph;
  tokenizer: TokenizerFiles;
}

export function readModelFiles(folder: string, precision: Precision): ModelFiles {
  const config = readConfig(readJsonFile(join(folder, CONFIG)));
  const weights = readWeights(folder);
  return {
    ...config,
    endTokens: readGenerationConfig(folder) ?? config.endTokens,
    weights,
    graph: buildGraph(config.architecture, weights, precision),
    tokenizer: readTokenizerFiles(folder, config.family.tokenizerClass),
  };
}
