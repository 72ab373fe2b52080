export function sum<T>(things: Iterable<T>, measure: (thing: T) => number): number {
  let total = 0;
  for (const thing of things) total += measure(thing);
  return total;
}
