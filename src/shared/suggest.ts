import { closest, distance } from 'fastest-levenshtein';

/** "Did you mean …?" for the known name nearest to a mistyped one, or null when none is near. */
export function suggest(typed: string, known: readonly string[]): string | null {
  if (known.length === 0) return null;
  const lower = typed.toLowerCase();
  const nearest =
    known.find((name) => name.toLowerCase() === lower || name.endsWith(`.${lower}`)) ?? closest(typed, known);
  const near = nearest.toLowerCase().endsWith(lower) || distance(typed, nearest) <= Math.max(2, nearest.length / 2);
  return near ? `Did you mean "${nearest}"?` : null;
}
