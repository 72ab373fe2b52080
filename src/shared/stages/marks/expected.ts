import type { Settings } from '../../catalogue/catalogue.ts';
import { type GoldReading, goldIndex, letterOf } from '../items/gold.ts';
import type { Item } from '../items/item.ts';

/** The ways of writing an item's right answer, the usual one first. None where it has no gold answer. */
export function expectedAnswers(item: Item, goldAs: GoldReading | null, target: Settings['scoring.target']): string[] {
  if (item.gold === null) return [];
  const index = goldIndex(item, goldAs);
  const text = item.choices?.[index];
  if (text === undefined) return [item.gold];
  if (target === 'letter') return [letterOf(index)];
  if (goldAs === 'letter' || goldAs === 'text') return [item.gold];
  // An index has no written form of its own. Its letter counts too, unless that is the text of some choice.
  return item.choices?.includes(letterOf(index)) ? [text] : [text, letterOf(index)];
}
