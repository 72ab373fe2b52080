import type { Settings } from '../../catalogue/catalogue.ts';
import { type GoldReading, goldIndex, letterIn, letterOf } from '../items/gold.ts';
import type { Item } from '../items/item.ts';

/** The ways of writing an item's right answer, the usual one first. None where it has no gold answer. */
export function expectedAnswers(item: Item, goldAs: GoldReading | null, target: Settings['scoring.target']): string[] {
  if (item.gold === null) return [];
  const index = goldIndex(item, goldAs);
  const text = item.choices?.[index];
  if (text === undefined) return [(target === 'letter' && letterIn(item.gold)) || item.gold];
  if (target === 'letter') return [letterOf(index)];
  if (goldAs === 'letter' || goldAs === 'text') return [item.gold];
  // An index may be answered by its text or its letter, or by itself where no choice is a number to confuse it with.
  const choices = item.choices ?? [];
  return [
    text,
    ...(choices.includes(letterOf(index)) ? [] : [letterOf(index)]),
    ...(choices.some((each) => /\d/.test(each)) ? [] : [item.gold]),
  ];
}
