// Small tools for looking at a text near one place. Each looks a bounded way, which keeps the parser linear.

/** A start offset, and one past the end. */
export type Span = [number, number];

/** The letters, in lower case, of scripts that put spaces between words: only there does a word have edges. */
export const spacedLetters = 'a-zß-öø-ɏά-ԯא-תء-يٮ-ۓ\\u0900-\\u0963\\u0980-\\u09e3\\u1e00-\\u1eff';

const spacedLetter = new RegExp(`[${spacedLetters}]`);

export function isSpacedLetter(character: string | undefined): boolean {
  return character !== undefined && spacedLetter.test(character);
}

/** Matches a sticky or global pattern from an offset. */
export function matchFrom(pattern: RegExp, text: string, offset: number): RegExpExecArray | null {
  pattern.lastIndex = offset;
  const match = pattern.exec(text);
  pattern.lastIndex = 0;
  return match;
}

/** Every match of a global pattern. `matchAll` copies its pattern on each call, which for large ones is slow. */
export function allMatches(pattern: RegExp, text: string): RegExpExecArray[] {
  const matches: RegExpExecArray[] = [];
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    matches.push(match);
    if (match[0] === '') pattern.lastIndex += 1;
  }
  return matches;
}

/** The offset after what a sticky pattern matches there, or the same offset. */
export function skip(pattern: RegExp, text: string, offset: number): number {
  return offset + (matchFrom(pattern, text, offset)?.[0].length ?? 0);
}

export function textBefore(text: string, offset: number, reach = 60): string {
  return text.slice(Math.max(0, offset - reach), offset);
}

/** How many items of a sorted list lie before a point, by bisection. */
export function countBefore<Item>(items: readonly Item[], isBefore: (item: Item) => boolean): number {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    const item = items[middle];
    if (item !== undefined && isBefore(item)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Joins named parts into one pattern. Backslashes stand as written, and layout across lines is dropped. */
export function pattern(flags = ''): (parts: TemplateStringsArray, ...values: string[]) => RegExp {
  return (parts, ...values) =>
    new RegExp(String.raw({ raw: parts.raw.map((part) => part.replace(/\n\s*/g, '')) }, ...values), flags);
}
