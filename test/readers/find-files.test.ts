import { join } from 'node:path';
import { expect, test } from 'vitest';
import { findFiles } from '../../src/main/readers/find-files.ts';
import { scratch } from '../support/scratch.ts';
import { refusal } from './read.ts';

function folderWithData(): string {
  const names = ['a.csv', 'B.csv', 'a[1].csv', 'a1.csv', '😀.csv', 'ａ.csv', '._a.csv', 'sub/c.csv'];
  const files = Object.fromEntries(names.map((name) => [`é [x] (1)/data/${name}`, '']));
  return join(scratch({ ...files, 'é [x] (1)/recipes/r.yaml': '' }), 'é [x] (1)', 'recipes');
}

test('files come once each, in code point order, without hidden ones', async () => {
  const base = folderWithData();
  const names = ['B.csv', 'a.csv', 'a1.csv', 'a[1].csv', 'sub/c.csv', 'ａ.csv', '😀.csv'].map(
    (name) => `../data/${name}`,
  );
  expect(await findFiles(['../data/sub/c.csv', '../data/**/*.csv'], base)).toEqual(
    names.map((name) => ({ name, path: join(base, name) })),
  );
});

test('a path that exists is not read as a glob, and an absolute one keeps its name', async () => {
  const base = folderWithData();
  const path = join(base, '../data/a[1].csv');
  expect(await findFiles([path], base)).toEqual([{ path, name: path }]);
  expect(await findFiles(['..\\data\\a[1].csv'], base)).toEqual([{ path, name: '../data/a[1].csv' }]);
});

test.each([
  ['../data/b.csv', /looked for "b.csv" in .*data \| Did you mean "B.csv"/],
  ['../dta/*.csv', /Did you mean "data"/],
  ['../data/*.jsonl', /That folder holds B.csv/],
  ['../data', /is a folder/],
])('%s is refused, saying where it looked', async (pattern, message) => {
  expect(await refusal(findFiles([pattern], folderWithData()))).toMatch(message);
});
