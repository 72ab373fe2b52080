import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { codesOf, releasedOutputs, workshop } from '../support/workshop.ts';

/** 60 of 100 are right, but only once the full stop is dropped. */
const stopped = () => workshop({ 'items.jsonl': releasedOutputs(60, 100, '.') });
const DROP = { 'parsing.trailing_period': 'drop' };
const KEEP = { 'parsing.trailing_period': 'keep' };
const assumed = (attempt, setting) => attempt.assumptions.find((each) => each.setting === setting);

describe('assumptions and deviations', () => {
  test('every setting of an attempt is stated or assumed, and none that cannot affect it is logged', async () => {
    const { attempts } = await stopped().run({ stated: { 'scoring.compare': 'string', 'decoding.temperature': 0.7 } });
    const [{ settings, assumptions, interval }] = attempts;
    expect([...assumptions.map((each) => each.setting), 'scoring.compare'].sort()).toEqual(
      Object.keys(settings).sort(),
    );
    expect(Object.keys(settings).filter((name) => /^(prompt|model|decoding)\./.test(name))).toEqual([]);
    expect(interval).toBeNull();
  });

  test('a chosen value leads its list, with its origin and measured effect', async () => {
    const { attempts, verdict } = await stopped().run({ candidates: { 'parsing.trailing_period': ['keep', 'drop'] } });
    expect(verdict).toEqual({
      outcome: 'with_assumptions',
      reason: null,
      evidence: 'rescored',
      tried: 2,
      distinct: 2,
      in_band: 1,
    });
    expect(attempts.map((attempt) => attempt.assumptions[0])).toMatchObject([
      { value: 'keep', origin: 'default', effect: 60 },
      { value: 'drop', origin: 'user', effect: 60, category: 'parsing' },
    ]);
  });

  test('a choice in a conflict is an assumption, and a third value is a deviation', async () => {
    const stated = { 'scoring.compare': [{ value: 'string' }, { value: 'contains' }] };
    const claim = await stopped().run({ stated, candidates: { 'scoring.compare': ['contains', 'number'] } });
    expect(claim.attempts.map((attempt) => [assumed(attempt, 'scoring.compare')?.value, attempt.deviations])).toEqual([
      ['string', []],
      ['contains', []],
      [undefined, [{ setting: 'scoring.compare', value: 'number', stated: ['string', 'contains'] }]],
    ]);
    expect(claim.worksheet.find((row) => row.setting === 'scoring.compare').status).toBe('conflicting');
  });

  test("the authors' word settles what is stated", async () => {
    const { verdict, attempts } = await stopped().run({ stated: KEEP, confirmed: DROP });
    expect([verdict.outcome, attempts[0].deviations]).toEqual(['as_published', []]);
  });

  test('setups that differ only in what does not apply are one attempt, and the person is told', async () => {
    const claim = await stopped().run({ candidates: { 'parsing.marker': ['A:', '####'] } });
    expect([claim.attempts.length, codesOf(claim)]).toEqual([1, ['unused_setting']]);
  });

  test('a key of the data can be a candidate, and is then an assumption', async () => {
    const { run } = workshop({ 'items.jsonl': releasedOutputs(9, 100), 'other.jsonl': releasedOutputs(60, 100) });
    const { attempts } = await run({ candidates: { 'data.files': ['other.jsonl'] } });
    expect(attempts.map((attempt) => [assumed(attempt, 'data.files').value, attempt.score])).toEqual([
      ['items.jsonl', 9],
      ['other.jsonl', 60],
    ]);
  });

  test('a setting for the record shows the stated value beside the actual one', async () => {
    const { attempts } = await stopped().run({ stated: { 'environment.harness': 'lm-eval 0.3' } });
    expect(attempts[0].record).toContainEqual({
      setting: 'environment.harness',
      stated: 'lm-eval 0.3',
      actual: expect.stringMatching(/^Reprise/),
    });
    expect(attempts[0].deviations).toEqual([]);
  });

  test('a reason holds for every attempt that assumes the value, and outlives another run of the recipe', async () => {
    const { run, done, study } = stopped();
    const claim = { candidates: { 'parsing.trailing_period': ['drop'], 'parsing.case': ['keep', 'fold'] } };
    const { attempts } = await run(claim);
    await done('assumption.explain', {
      study,
      attempt: attempts[1].id,
      setting: 'parsing.trailing_period',
      reason: 'Sentences',
    });
    await done('assumption.note', { study, claim: 'c', note: { category: 'dataset', text: 'The release is whole' } });
    const again = await run(claim);
    expect(again.attempts.map((attempt) => assumed(attempt, 'parsing.trailing_period').reason)).toEqual([
      null,
      'Sentences',
      'Sentences',
    ]);
    expect(again.notes).toHaveLength(1);
  });
});

describe('no verdict can be laundered', () => {
  test('a later first reading is a further setup', async () => {
    const { run } = stopped();
    await run();
    const claim = await run({ assumed: DROP });
    expect([claim.verdict.outcome, codesOf(claim)]).toEqual(['with_assumptions', ['later_reading']]);
    expect(claim.attempts.map(({ literal, score }) => [literal, score])).toEqual([
      [true, 0],
      [false, 60],
    ]);
  });

  test('a later field mapping is a further setup, and is logged as an assumption', async () => {
    const { run } = stopped();
    await run();
    const claim = await run({ data: { gold: '{{ gold }}.' } });
    expect([claim.verdict.outcome, assumed(claim.attempts[1], 'data.gold').value]).toEqual([
      'with_assumptions',
      '{{ gold }}.',
    ]);
  });

  test('other data at the same path is a further setup, until it is corrected', async () => {
    const { run, folder } = stopped();
    await run();
    writeFileSync(join(folder, 'items.jsonl'), releasedOutputs(60, 100));
    const changed = await run();
    expect([changed.verdict.outcome, codesOf(changed)]).toEqual(['with_assumptions', ['changed_input']]);
    const corrected = await run({}, { correct: 'The download was broken' });
    expect([corrected.verdict.outcome, corrected.corrections[0].changes[0].field]).toEqual([
      'as_published',
      'literal attempt',
    ]);
    expect((await run()).verdict.outcome).toBe('as_published');
  });

  test.each([
    ['the band', { tolerance: 70 }],
    ['the published value', { published: '0' }],
    ['a stated value', { stated: DROP }],
    ['what is stated at all', { stated: {}, assumed: DROP }],
    ['what is confirmed', { confirmed: DROP }],
  ])('an edit to %s moves the verdict only as a logged correction', async (_, edit) => {
    const { run } = stopped();
    await run({ stated: KEEP });
    const edited = await run({ stated: KEEP, ...edit });
    expect([edited.verdict.outcome, edited.corrections, codesOf(edited)]).toEqual([
      'not_reproduced',
      [],
      expect.arrayContaining(['uncorrected_edit']),
    ]);
    const corrected = await run({ stated: KEEP, ...edit }, { correct: 'Misread' });
    expect(corrected.verdict.outcome).toBe('as_published');
    expect(corrected.corrections).toMatchObject([{ reason: 'Misread', outcome: 'not_reproduced' }]);
  });

  test('attempts stay when their candidates are taken out of the recipe', async () => {
    const { run } = stopped();
    await run({ candidates: { 'scoring.compare': ['number', 'contains'] } });
    expect((await run({ candidates: { 'scoring.compare': ['contains'] } })).verdict.tried).toBe(3);
  });

  test('the worksheet is free until a result is seen, and then asks for a reason', async () => {
    const { write, done, send, recipe } = stopped();
    write({});
    const { study } = await done('study.open', { path: recipe });
    const edit = (change, correct?) => send('claim.edit', { study, claim: 'c', change, correct });
    await edit({ section: 'stated', setting: 'parsing.trailing_period', statements: [{ value: 'drop' }] });
    await done('study.open', { path: recipe });
    expect((await done('study.run', { study })).claims[0]).toMatchObject({
      verdict: { outcome: 'as_published' },
      corrections: [],
    });

    const band = { section: 'tolerance', tolerance: 1 };
    expect(await edit(band)).toMatchObject({ ended: 'refused', problem: { code: 'needs_reason' } });
    await edit({ section: 'assumed', setting: 'parsing.case', value: 'fold' });
    expect((await edit(band, 'The paper gives its error')).output.claims[0]).toMatchObject({
      tolerance: 1,
      corrections: [{ changes: [{ field: 'tolerance', from: 3, to: 1 }] }],
      not_run: [{ changes: { 'parsing.case': 'fold' } }],
    });
  });
});

test("a full run supersedes the same setup's subset", async () => {
  const { run } = workshop({ 'items.jsonl': releasedOutputs(60, 100) });
  const subset = { assumed: { 'sampling.method': 'random', 'sampling.size': 20 } };
  expect((await run(subset)).verdict.outcome).toBe('inconclusive');
  const claim = await run({ ...subset, setups: [{ 'sampling.method': 'all' }] });
  expect([claim.verdict.outcome, claim.attempts.map((attempt) => attempt.superseded)]).toEqual([
    'as_published',
    [true, false],
  ]);
});

test('data that cannot be had gives its reason, and needs no file', async () => {
  const claim = await workshop({}).run({ unavailable: { data: 'It was never released' } });
  expect(claim).toMatchObject({ verdict: { outcome: 'not_reproduced', reason: 'data_unavailable' }, attempts: [] });
  expect(claim.summary).toContain('It was never released');
});

test('a band that holds zero is a weak claim', async () => {
  expect(codesOf(await stopped().run({ published: '2.5' }))).toEqual(['weak_claim']);
});
