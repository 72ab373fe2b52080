// Which items an attempt runs.
import type { Settings } from '../../catalogue/catalogue.ts';
import { PythonRandom } from '../../stats/python-random.ts';
import { sum } from '../../stats/sum.ts';
import type { Validation } from '../../study/attempt.ts';
import type { Item } from './item.ts';

type Sampling = Pick<Settings, 'sampling.method' | 'sampling.size' | 'sampling.seed'>;

/** Shares out `size` in proportion to the groups' sizes, by the largest remainder; ties go to the earlier group. */
function allocate(sizes: number[], size: number): number[] {
  const total = sum(sizes, (each) => each);
  const shares = sizes.map((each) => ({ whole: Math.floor((each * size) / total), remainder: (each * size) % total }));
  const left = size - sum(shares, (share) => share.whole);
  for (const share of shares.toSorted((a, b) => b.remainder - a.remainder).slice(0, left)) share.whole++;
  return shares.map((share) => share.whole);
}

/** Tells whether an item is in the sample. It must be asked about every item, once and in order. */
export function makeSampler(
  sampling: Sampling,
  { items, groups }: Pick<Validation, 'items' | 'groups'>,
): (item: Pick<Item, 'position' | 'group'>) => boolean {
  const method = sampling['sampling.method'];
  const size = sampling['sampling.size'] ?? items;
  if (method === 'all' || size >= items) return () => true;
  if (method === 'first') return (item) => item.position < size;
  const random = new PythonRandom(sampling['sampling.seed']);
  if (method === 'random') {
    const drawn = new Set(random.sample(items, size));
    return (item) => drawn.has(item.position);
  }
  const sizes = groups.map(([, count]) => count);
  const counts = allocate(sizes, size);
  const strata = new Map(
    groups.map(([group, count], index) => [
      group,
      { seen: 0, drawn: new Set(random.sample(count, counts[index] ?? 0)) },
    ]),
  );
  return (item) => {
    const stratum = strata.get(item.group);
    return stratum?.drawn.has(stratum.seen++) ?? false;
  };
}
