import { appendFileSync, existsSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { reprise, startReprise } from '../support/cli.ts';
import { writeTinyCheckpoint } from '../support/tiny-checkpoint.ts';
import { codesOf, jsonLines, releasedOutputs, workshop } from '../support/workshop.ts';

function withModel(count = 8, options = {}) {
  const rows = Array.from({ length: count }, (_, n) => ({
    q: `${n} `.repeat(30),
    gold: n % 2,
    choices: ['no', 'yes'],
  }));
  const shop = workshop({ 'items.jsonl': jsonLines(rows) });
  writeTinyCheckpoint(join(shop.folder, 'model'), options);
  return shop;
}
const claimOf = (assumed = {}, more = {}) => ({
  data: { response: null, choices: 'choices' },
  assumed: { 'model.source': 'model', 'scoring.method': 'choice_likelihood', 'prompt.template': '{{ q }}', ...assumed },
  ...more,
});
const GENERATING = { 'scoring.method': 'match', 'decoding.max_tokens': 6 };

function storedResponses(study) {
  const folder = join(study, 'responses');
  const [name] = existsSync(folder) ? readdirSync(folder) : [];
  const path = name && join(folder, name);
  return { path, lines: path ? readFileSync(path, 'utf8').split('\n').slice(0, -1) : [] };
}

test('no response is computed twice, over setups or over runs', async () => {
  const { run } = withModel();
  await run(claimOf({}, { candidates: { 'scoring.normalize': ['tokens'] } }));
  const { attempts } = await run(
    claimOf({}, { candidates: { 'scoring.normalize': ['unconditional'] }, setups: [{ 'model.precision': 'f16' }] }),
  );
  expect(attempts.map(({ work }) => [work.computed, work.reused])).toEqual([
    [16, 0],
    [0, 16],
    [2, 16],
    [16, 0],
  ]);
});

test('a killed run resumes, keeps what it had, and ends as an unbroken one does', async () => {
  const { write, recipe, study, folder } = withModel(1500);
  write(claimOf());
  const { child, ended } = startReprise('run', recipe, '--study', study);
  await vi.waitUntil(() => storedResponses(study).lines.length > 0, { timeout: 60_000, interval: 5 });
  child.kill('SIGKILL');
  await ended;
  const { path, lines: kept } = storedResponses(study);
  appendFileSync(path, '{"key":"torn');
  const [pending] = JSON.parse((await reprise('status', study, '--json')).stdout).claims;
  expect(pending).toMatchObject({ verdict: { outcome: 'pending' }, attempts: [{ score: null, agreement: null }] });

  const finish = async (into) =>
    JSON.parse((await reprise('run', recipe, '--study', into, '--json')).stdout).claims[0].attempts[0];
  const [resumed, unbroken] = [await finish(study), await finish(join(folder, 'unbroken'))];
  expect(resumed).toMatchObject({ id: unbroken.id, score: unbroken.score, frozen: pending.attempts[0].frozen });
  expect(resumed.work).toMatchObject({ reused: kept.length, computed: 3000 - kept.length });
  expect(new Set(storedResponses(study).lines.map((line) => JSON.parse(line).key)).size).toBe(3000);
});

test('two runs at once both end well, and share the work', async () => {
  const { write, recipe, study } = withModel(200);
  write(claimOf());
  const runs = await Promise.all([1, 2].map(() => reprise('run', recipe, '--study', study)));
  expect(runs.map((each) => each.status)).toEqual([0, 0]);
  expect(storedResponses(study).lines).toHaveLength(400);
});

test('a failed request leaves the attempt unfinished until the person accepts it as missing', async () => {
  const { run, refusal, done, study, folder } = withModel(1, { config: { max_position_embeddings: 32 } });
  writeFileSync(
    join(folder, 'items.jsonl'),
    jsonLines(['a', 'b'.repeat(99)].map((text) => ({ q: 'q', gold: 0, choices: [text, 'c'] }))),
  );
  expect(await refusal(claimOf())).toMatchObject({
    code: 'requests_failed',
    message: expect.stringContaining('the item "1"'),
  });
  expect((await done('study.status', { study })).claims[0].verdict.outcome).toBe('pending');
  const [attempt] = (await run(claimOf(), { acceptFailures: true })).attempts;
  expect([attempt.counts.errored, attempt.interval[1] - attempt.interval[0]]).toEqual([1, 50]);
});

test('sampled text depends on the seed and the item, and not on the other items', async () => {
  const { run, items } = withModel();
  const setups = [{ 'sampling.method': 'random', 'sampling.size': 3 }, { 'decoding.seed': 1 }];
  const { attempts } = await run(claimOf({ ...GENERATING, 'decoding.temperature': 1 }, { setups }));
  const [all, , reseeded] = await Promise.all(
    attempts.map(async (attempt) => (await items(attempt)).map((item) => item.response)),
  );
  expect(attempts[1].work).toMatchObject({ computed: 0, reused: 3 });
  expect(reseeded).not.toEqual(all);
  expect(attempts[0]).toMatchObject({
    interval_covers: ['sampled_decoding'],
    counts: { truncated: expect.toSatisfy((count) => count > 0) },
  });
});

test("a perplexity is the exponential of the items' mean loss, in its own unit", async () => {
  const { run, items } = withModel();
  const claim = await run({
    unit: 'raw',
    data: { response: null, gold: 'q' },
    assumed: { 'model.source': 'model', 'scoring.method': 'perplexity', 'scoring.perplexity_per': 'byte' },
  });
  const losses = (await items(claim.attempts[0])).map((item) => -item.loglikelihoods[0]);
  expect(claim.attempts[0].score).toBeCloseTo(Math.exp(losses.reduce((a, b) => a + b) / (8 * 60)), 6);
});

test("a stated hash that is not the file's blocks the claim, and a stand-in is only a proxy", async () => {
  const { run } = withModel();
  const stated = { 'model.sha256': 'a'.repeat(64) };
  expect(await run(claimOf({}, { stated }))).toMatchObject({
    verdict: { outcome: 'not_reproduced', reason: 'weights_mismatch' },
    attempts: [],
  });
  const { verdict } = await run(claimOf({}, { stated, tolerance: 100, setups: [{ 'model.as_claimed': false }] }));
  expect(verdict).toMatchObject({ outcome: 'inconclusive', evidence: 'proxy', in_band: 1 });
});

test('other weights at the same path make another attempt, and not the literal one', async () => {
  const { run, folder } = withModel();
  await run(claimOf());
  writeTinyCheckpoint(join(folder, 'model'), { seed: 2 });
  const claim = await run(claimOf());
  expect(claim.attempts.map(({ literal, work }) => [literal, work.computed])).toEqual([
    [true, 16],
    [false, 16],
  ]);
  expect(codesOf(claim)).toContain('changed_input');
});

test('a study can be moved, lose its index and its original data, and still open and run', async () => {
  const { run, done, study, folder } = workshop({ 'items.jsonl': releasedOutputs(60, 100) });
  const claim = await run();
  const moved = join(folder, 'moved é');
  renameSync(study, moved);
  rmSync(join(folder, 'items.jsonl'));
  writeFileSync(join(moved, 'index.sqlite'), 'not a database');
  expect((await done('study.status', { study: moved })).claims).toEqual([claim]);
  expect(readFileSync(join(moved, 'index.sqlite'), 'latin1')).toMatch(/^SQLite format 3/);
  await done('claim.edit', {
    study: moved,
    claim: 'c',
    change: { section: 'candidates', setting: 'parsing.case', values: ['fold'] },
  });
  expect((await done('study.run', { study: moved })).claims[0].verdict).toMatchObject({ tried: 2, in_band: 2 });
});
