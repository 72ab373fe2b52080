// A loaded model, in the process that computes.
import { setImmediate } from 'node:timers/promises';
import type { GenerationRequest, ModelRequest, Precision } from '../../shared/model.ts';
import { readModelFiles } from '../models/model-files.ts';
import type { Replies, Reply } from './engine.ts';
import { type GenerationJob, generate } from './generation.ts';
import { type LikelihoodJob, scoreLikelihoods } from './likelihood.ts';
import { Network } from './network.ts';
import { type Numbered, roundsOf } from './rounds.ts';
import { Stopping } from './stopping.ts';
import { TokenRules, type Unserved } from './token-rules.ts';
import { Tokenizer } from './tokenizer.ts';

export interface Model {
  /** One call at a time: calls share the key-value cache. */
  respond(requests: readonly ModelRequest[]): AsyncGenerator<Replies>;
}

export async function loadModel(folder: string, precision: Precision): Promise<Model> {
  const files = readModelFiles(folder, precision);
  const network = await Network.load(files.graph, files.architecture);
  const tokenizer = new Tokenizer(files.tokenizer);
  const rules = new TokenRules(tokenizer, files.architecture);
  const stopping = new Stopping(tokenizer, files.endTokens);
  return {
    async *respond(requests: readonly ModelRequest[]): AsyncGenerator<Replies> {
      for (const round of roundsOf(requests)) {
        const { failures, likelihoods, generations } = await prepare(round, rules);
        if (failures.length > 0) yield { replies: failures, tokens: 0 };
        yield* isolatingFailures(likelihoods, (jobs) => scoreLikelihoods(network, jobs));
        yield* isolatingFailures(generations, (jobs) => generate(network, stopping, jobs));
      }
    },
  };
}

async function prepare(
  round: readonly Numbered[],
  rules: TokenRules,
): Promise<{ failures: Reply[]; likelihoods: LikelihoodJob[]; generations: GenerationJob[] }> {
  const failures: Reply[] = [];
  const likelihoods: LikelihoodJob[] = [];
  const generations: GenerationJob[] = [];
  for (const [place, { index, request }] of round.entries()) {
    if (request.kind === 'likelihood') {
      const prepared = rules.likelihood(request);
      if ('failure' in prepared) failures.push({ index, ...prepared });
      else likelihoods.push({ index, ...prepared });
    } else {
      const prepared = faultInDecoding(request) ?? rules.generation(request);
      if ('failure' in prepared) failures.push({ index, ...prepared });
      else generations.push({ index, request, ...prepared });
    }
    // Lets the process notice that its parent has gone.
    if (place % 64 === 63) await setImmediate();
  }
  return { failures, likelihoods, generations };
}

function faultInDecoding({ maxTokens, temperature, topP }: GenerationRequest): Unserved | null {
  if (!Number.isInteger(maxTokens) || maxTokens < 1) return { failure: `${maxTokens} tokens cannot be generated.` };
  if (!(temperature >= 0)) return { failure: `The temperature, ${temperature}, must be 0 or more.` };
  return topP >= 0 && topP <= 1 ? null : { failure: `Top-p, ${topP}, must be from 0 to 1.` };
}

/** A NaN spreads through a mask to the other rows of its pass, so a job has failed only if it fails alone. */
async function* isolatingFailures<Job extends { index: number }>(
  jobs: readonly Job[],
  run: (jobs: readonly Job[]) => AsyncGenerator<Replies>,
): AsyncGenerator<Replies> {
  const suspects = new Set<number>();
  for await (const { replies, tokens } of run(jobs)) {
    for (const reply of replies) if ('failure' in reply) suspects.add(reply.index);
    yield { replies: replies.filter((reply) => 'response' in reply), tokens };
  }
  for (const job of jobs) if (suspects.has(job.index)) yield* run([job]);
}
