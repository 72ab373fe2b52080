// Scores spans by walking their prefix tree depth first. Each node is computed once: a pass takes the next nodes, and
// the cache carries the path that the following pass hangs from.
import { element } from './element.ts';
import type { Replies, Reply } from './engine.ts';
import { type Network, PASS_TOKENS } from './network.ts';
import type { Span } from './token-rules.ts';
import { compareTokens, extend, sharedLength, type TokenNode } from './token-tree.ts';

export interface LikelihoodJob {
  index: number;
  spans: Span[];
  cut: number;
}

/** A job's answer, as it fills. */
interface Tally {
  job: LikelihoodJob;
  tokens: number[];
  logprobs: number[];
  greedy: boolean[];
  finite: boolean;
  awaited: number;
}

/** A run of positions whose predictions fill a tally, from its place `offset` on. */
interface Reading {
  tally: Tally;
  offset: number;
  from: number;
  to: number;
}

/** The part of a span's input that no earlier one has: from position `shared` on. */
interface Branch {
  input: Int32Array;
  shared: number;
  readings: Reading[];
}

interface Question {
  node: TokenNode;
  targets: number[];
  places: { tally: Tally; place: number }[];
}

/** Each question takes two rows as long as the vocabulary, which are most of the memory that a pass needs. */
const PASS_QUESTIONS = 96;

export const NOT_FINITE = "The model's output is not a finite number: its arithmetic overflowed, or a weight is NaN.";

export async function* scoreLikelihoods(network: Network, jobs: readonly LikelihoodJob[]): AsyncGenerator<Replies> {
  const path: TokenNode[] = [];
  let nodes: TokenNode[] = [];
  let questions: Question[] = [];
  for (const { input, shared, readings } of branchesOf(jobs)) {
    path.length = shared;
    for (let position = shared; position < input.length; position++) {
      if (nodes.length === PASS_TOKENS || questions.length === PASS_QUESTIONS) {
        yield await answer(network, nodes, questions, path.slice(-1));
        nodes = [];
        questions = [];
      }
      const node = extend(path.at(-1) ?? null, element(input, position));
      path.push(node);
      nodes.push(node);
      const places = readings
        .filter(({ from, to }) => from <= position && position < to)
        .map(({ tally, offset, from }) => ({ tally, place: offset + position - from }));
      const targets = places.map(({ tally, place }) => element(tally.tokens, place));
      if (places.length > 0) questions.push({ node, targets, places });
    }
  }
  if (nodes.length > 0) yield await answer(network, nodes, questions, []);
}

/** Sorts the spans, and hands each scored position to the first branch that reaches it. */
function branchesOf(jobs: readonly LikelihoodJob[]): Branch[] {
  const spans = jobs.flatMap((job) => {
    const tokens = job.spans.flatMap((span) => span.targets);
    const logprobs = tokens.map(() => Number.NaN);
    const tally = { job, tokens, logprobs, greedy: tokens.map(() => false), finite: true, awaited: tokens.length };
    let end = 0;
    return job.spans.map(({ input, targets }) => {
      end += targets.length;
      return { input, tally, offset: end - targets.length, first: input.length - targets.length };
    });
  });
  spans.sort((a, b) => compareTokens(a.input, b.input));

  const branches: Branch[] = [];
  /** The branches that make up the current span's path, from the root. */
  const trail: Branch[] = [];
  for (const { input, tally, offset, first } of spans) {
    const previous = branches.at(-1);
    const branch = { input, shared: previous ? sharedLength(previous.input, input) : 0, readings: [] };
    branches.push(branch);
    while ((trail.at(-1)?.shared ?? -1) >= branch.shared) trail.pop();
    trail.push(branch);
    trail.forEach((owner, step) => {
      const from = Math.max(first, owner.shared);
      const to = trail[step + 1]?.shared ?? input.length;
      if (from < to) owner.readings.push({ tally, offset: offset + from - first, from, to });
    });
  }
  return branches;
}

async function answer(
  network: Network,
  nodes: TokenNode[],
  questions: Question[],
  keep: TokenNode[],
): Promise<Replies> {
  const predictions = await network.run({ nodes, keep, questions, distributions: false });
  const replies: Reply[] = [];
  questions.forEach(({ places }, row) => {
    const { finite, likeliest, logprobs } = element(predictions, row);
    places.forEach(({ tally, place }, pick) => {
      tally.logprobs[place] = element(logprobs, pick);
      tally.greedy[place] = tally.tokens[place] === likeliest;
      tally.finite &&= finite;
      if (--tally.awaited === 0) replies.push(replyOf(tally));
    });
  });
  return { replies, tokens: nodes.length };
}

function replyOf({ job: { index, cut }, tokens, logprobs, greedy, finite }: Tally): Reply {
  if (!finite || !logprobs.every(Number.isFinite)) return { index, failure: NOT_FINITE };
  return { index, response: { kind: 'likelihood', tokens, logprobs, greedy, cut } };
}
