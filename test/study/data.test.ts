import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { codesOf, jsonLines, releasedOutputs, workshop } from '../support/workshop.ts';

const column = (items, name) => items.map((item) => item[name]);

test('files are read in sorted order, filtered, and mapped by paths and templates', async () => {
  const row = (split, text) => ({ split, key: { answer: 'x #### 7' }, 'a.b': [text], file: 'own' });
  const { run, items } = workshop({
    'b.part.jsonl.gz': gzipSync(jsonLines([row('test', '8')])),
    'a.part.jsonl': jsonLines([row('dev', '0'), row('test', '7')]),
  });
  const data = {
    files: '*.part.*',
    where: "split == 'test'",
    gold: "{{ key.answer.split('#### ')[-1] }}",
    response: 'a.b.0',
    group: '{{ file }}',
  };
  const { attempts } = await run({ data });
  expect(await items(attempts[0])).toMatchObject([
    { id: '0', group: 'a', response: '7', gold: '7', mark: 1, prompt: null, loglikelihoods: null },
    { id: '1', group: 'b', response: '8', gold: '7', mark: 0 },
  ]);
  expect(attempts[0].frozen.validation).toMatchObject({ rows: 3, items: 2 });
});

test('a join reports missing, repeated and unused ids, and a missing output widens the interval', async () => {
  const { run } = workshop({
    'items.csv': 'id,gold\n1,a\n2,b\n3,c\n4,d\n',
    'outputs.jsonl': jsonLines(
      [
        [2, 'b'],
        [1, 'a'],
        [1, 'z'],
        [3, 'no'],
        [9, 'x'],
      ].map(([id, output]) => ({ id, output })),
    ),
  });
  const claim = await run({ data: { files: 'items.csv', id: 'id', join: { files: 'outputs.jsonl', on: 'id' } } });
  expect(codesOf(claim).sort()).toEqual(['duplicate_id', 'join_missing', 'join_unused']);
  expect(claim.attempts[0]).toMatchObject({
    score: 50,
    interval: [50, 75],
    counts: { items: 4, correct: 2, wrong: 1, errored: 1 },
  });
});

test('marks may be partial or missing, and failures can be left out', async () => {
  const { run } = workshop({ 'items.jsonl': jsonLines([{ m: true }, { m: 0.5 }, { m: 'False' }, {}]) });
  const { attempts } = await run({
    data: { gold: null, response: null, mark: 'm' },
    assumed: { 'scoring.method': 'recorded_marks' },
    candidates: { 'aggregation.failures': ['excluded'] },
  });
  expect(column(attempts, 'score')).toEqual([37.5, 50]);
  expect(attempts[0]).toMatchObject({
    evidence: 'recounted',
    counts: { correct: 1, partial: 1, wrong: 1, unparsed: 1 },
  });
});

test('the three averages weigh items, groups and parents', async () => {
  const { run } = workshop({
    'a1.jsonl': releasedOutputs(1, 1),
    'a2.jsonl': releasedOutputs(0, 3),
    'b.jsonl': releasedOutputs(1, 4),
  });
  const claim = await run({
    data: { files: '*.jsonl', group: '{{ file }}', parents: { a: ['a*', 'typo'] } },
    candidates: { 'aggregation.average': ['macro', 'nested'] },
  });
  expect(column(claim.attempts, 'score')).toEqual([25, expect.closeTo(125 / 3), 37.5]);
  expect(codesOf(claim)).toEqual(['unmatched_parent']);
});

test('the strict and the permissive score stand beside any parser, with their unparsed items', async () => {
  const outputs = ['7', 'The answer is 7.', 'The answer is 7, as 3 + 4 shows', "I don't know", ''];
  const { run } = workshop({ 'items.jsonl': jsonLines(outputs.map((output) => ({ gold: 7, output }))) });
  const { attempts } = await run({ assumed: { 'parsing.parser': 'last_number' } });
  expect(attempts[0]).toMatchObject({
    score: 40,
    parsers: { strict: { score: 20, unparsed: 1 }, permissive: { score: 60, unparsed: 2, kind: 'number' } },
  });
});

describe('sampling', () => {
  const sampled = async (assumed) => {
    const { run, items } = workshop({ 'items.jsonl': releasedOutputs(10, 20) });
    const { attempts } = await run({ data: { group: "{{ 'few' if id < 4 else 'many' }}" }, assumed });
    return items(attempts[0]);
  };

  test("at random takes the items of Python's random.Random(0).sample, in their own order", async () => {
    expect(column(await sampled({ 'sampling.method': 'random', 'sampling.size': 5 }), 'id')).toEqual([
      '1',
      '8',
      '12',
      '13',
      '15',
    ]);
  });

  test('by strata takes from each group in proportion', async () => {
    const groups = column(await sampled({ 'sampling.method': 'stratified', 'sampling.size': 9 }), 'group');
    expect(groups).toEqual([...Array(2).fill('few'), ...Array(7).fill('many')]);
  });

  test('more items than there are takes them all', async () => {
    expect(await sampled({ 'sampling.method': 'random', 'sampling.size': 500 })).toHaveLength(20);
  });
});

describe('gold answers among choices', () => {
  const choosing = (golds, choices = ['x', 'y', 'z']) =>
    workshop({ 'items.jsonl': jsonLines(golds.map((gold) => ({ gold, choices, output: 'y' }))) });
  const data = { choices: 'choices' };

  test.each([
    [[0, 1], 'index'],
    [[3, 2], 'index1'],
    [['a', '(B)'], 'letter'],
    [['z', 'x'], 'text'],
  ])('%j are read as %s', async (golds, reading) => {
    expect((await choosing(golds).run({ data })).attempts[0].frozen.validation.gold_as).toBe(reading);
  });

  test('a column with two readings that differ is refused until it is told which', async () => {
    const { run, refusal } = choosing([1, 2]);
    expect(await refusal({ data })).toMatchObject({
      code: 'ambiguous_gold',
      hint: expect.stringContaining('gold_as: index1'),
    });
    const { attempts } = await run({ data: { ...data, gold_as: 'index1' } });
    expect(attempts[0].counts.correct).toBe(1);
  });

  test("a table's cell may hold the list, as Python or JSON writes it", async () => {
    const { run, items } = workshop({
      'items.csv': `gold,output,choices\nA,A,"['it\\'s', ""{{ 1 }}""]"\nB,A,"[1, 2]"\n`,
    });
    const { attempts } = await run({ data: { ...data, files: 'items.csv' } });
    expect(column(await items(attempts[0]), 'choices')).toEqual([
      ["it's", '{{ 1 }}'],
      ['1', '2'],
    ]);
  });
});

test('items whose group was to come from a join that failed make no group of their own', async () => {
  const outputs = Array.from({ length: 98 }, (_, id) => ({ id, output: 'yes', group: id % 2 }));
  const { run } = workshop({
    'items.jsonl': jsonLines([...Array(100).keys()].map((id) => ({ id, gold: 'yes' }))),
    'outputs.jsonl': jsonLines(outputs),
  });
  const { attempts } = await run({
    data: { join: { files: 'outputs.jsonl', on: 'id' }, group: 'group' },
    assumed: { 'aggregation.average': 'macro' },
  });
  expect(attempts[0]).toMatchObject({ score: 100, interval: [expect.closeTo(98), 100] });
});

test('slips in the data that would move a score are pointed out, with their place', async () => {
  const { run } = workshop({ 'items.csv': 'id,kind,gold,output\n1,Law,a,a\n1,law ,b ,b\n3,Law,,c\n' });
  const claim = await run({ data: { files: 'items.csv', id: 'id', group: 'kind' } });
  expect(claim.warnings.map(({ code, message }) => [code, /items.csv:\d/.exec(message)[0]])).toEqual([
    ['duplicate_id', 'items.csv:3'],
    ['empty_gold', 'items.csv:4'],
    ['padded_gold', 'items.csv:3'],
    ['similar_groups', 'items.csv:3'],
  ]);
});
