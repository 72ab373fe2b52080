// Few-shot examples, chosen as lm-evaluation-harness 0.4 chooses them.
import type { Settings } from '../../catalogue/catalogue.ts';
import { SettingError } from '../../catalogue/setting-error.ts';
import { plural } from '../../report/words.ts';
import { PythonRandom } from '../../stats/python-random.ts';
import type { StoredItem } from '../items/item.ts';

type Drawing = Pick<Settings, 'prompt.shots' | 'prompt.shot_selection' | 'prompt.shot_seed' | 'data.example_group'>;
type Drawn = Pick<StoredItem, 'group' | 'hash'>;

/**
 * Gives an item's examples. Each draw moves the generator on, so it must be asked about every item of the data in
 * order, sampled or not. `fromItems` says that the pool is the items themselves; none is then its own example.
 * With an example group, each group is a task of its own, with its own pool and generator.
 */
export function makeExampleDrawer<Example extends Drawn>(
  settings: Drawing,
  examples: readonly Example[],
  fromItems: boolean,
): (item: Drawn) => Example[] {
  const shots = settings['prompt.shots'];
  const taskOf = ({ group }: Drawn): string | null => (settings['data.example_group'] === null ? null : group);
  const tasks = new Map<string | null, { pool: Example[]; random: PythonRandom }>();
  for (const example of examples) {
    const task = tasks.get(taskOf(example)) ?? { pool: [], random: new PythonRandom(settings['prompt.shot_seed']) };
    tasks.set(taskOf(example), task);
    task.pool.push(example);
  }

  const tooFew = (item: Drawn, available: number): SettingError => {
    const group = taskOf(item);
    const whose = group === null ? 'the pool' : `the group "${group}"`;
    const cause = `prompt.shots is ${shots}, but ${whose} has ${plural(available, fromItems ? 'other item' : 'example')}`;
    const groups = [...tasks.keys()].slice(0, 5).join(', ');
    return new SettingError('prompt.shots', 'too_few_examples', cause, {
      hint: tasks.has(group) ? 'Use fewer shots, or more examples.' : `The examples' groups begin: ${groups}.`,
    });
  };

  return (item) => {
    const task = tasks.get(taskOf(item));
    if (!task) throw tooFew(item, 0);
    const draw = (pool: Example[], count: number): Example[] => {
      if (pool.length < count) throw tooFew(item, pool.filter((each) => !fromItems || isOther(each)).length);
      if (settings['prompt.shot_selection'] === 'first') return pool.slice(0, count);
      return task.random.sample(pool.length, count).flatMap((index) => pool[index] ?? []);
    };
    const isOther = (example: Example): boolean => example.hash !== item.hash;
    if (!fromItems) return draw(task.pool, shots);
    const others = draw(task.pool, shots + 1).filter(isOther);
    // Too few are left only where the pool holds the item more than once.
    return others.length >= shots ? others.slice(0, shots) : draw(task.pool.filter(isOther), shots);
  };
}
