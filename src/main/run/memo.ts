import { canonical } from '../../shared/json.ts';

/** Does the work once for each key. It is how setups share the stages that they have in common. */
export type Memo<T> = (key: unknown, work: () => Promise<T>) => Promise<T>;

export function makeMemo<T>(): Memo<T> {
  const made = new Map<string, Promise<T>>();
  return (key, work) => {
    const text = canonical(key);
    const result = made.get(text) ?? work();
    made.set(text, result);
    return result;
  };
}
