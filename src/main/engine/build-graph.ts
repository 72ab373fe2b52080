import type { Precision } from '../../shared/model.ts';
import type { StoredWeights } from '../models/safetensors.ts';
import type { Architecture } from './families/family.ts';
import { Graph } from './graph.ts';
import { Layers } from './layers.ts';
import { INPUT, OUTPUT } from './ports.ts';
import { WeightSet } from './weight-set.ts';

/** The graph of one pass, for scoring and generating alike. Refuses weights that are not the architecture's. */
export function buildGraph(architecture: Architecture, stored: StoredWeights, precision: Precision): Graph {
  const graph = new Graph();
  for (const name of [INPUT.tokens, INPUT.positions, INPUT.slots, INPUT.keptRows, INPUT.scoredRows]) {
    graph.input(name, 'i32');
  }
  for (const name of [INPUT.cosines, INPUT.sines, INPUT.mask]) graph.input(name, 'f32');
  graph.input(INPUT.picks, 'i64');

  const weights = new WeightSet(stored, architecture.prefix);
  const logits = architecture.forward(new Layers(graph, weights, architecture, precision));
  weights.refuseUntaken(architecture.buffers);

  const distributions = graph.apply('LogSoftmax', [logits], { axis: 1 });
  graph.output(OUTPUT.distributions, 'f32', distributions);
  graph.output(OUTPUT.picked, 'f32', graph.apply('GatherND', [distributions, INPUT.picks]));
  graph.output(OUTPUT.likeliest, 'i64', graph.apply('ArgMax', [logits], { axis: 1, keepdims: 0 }));
  graph.output(OUTPUT.checks, 'f32', graph.apply('ReduceSum', [logits, graph.integers(1)], { keepdims: 0 }));
  return graph;
}
