import { allMatches, matchFrom, pattern, type Span, textBefore } from './scan.ts';
import { anyOf, words } from './vocabulary/words.ts';

const abbreviation = anyOf('st, ste, mt, mr, mrs, ms, dr, prof, jr, sr, vs, ft, gen, rev, approx, ca, rs, e.g, i.e');
/** A full stop ends a sentence only before a space, and not after an abbreviation. */
const stop = pattern('g')`[\n。।]|[!?](?![\w=])|\.(?=["')]?(?:\s|$))(?<!${abbreviation}\.)`;
/** No answer is looked for further than this from its marker. */
const longestSentence = 2000;

/** Where the sentence at an offset ends, before its closing mark. */
export function sentenceEnd(lower: string, offset: number): number {
  const ahead = lower.slice(offset, offset + longestSentence);
  return offset + (matchFrom(stop, ahead, 0)?.index ?? ahead.length);
}

/** The part of a sentence that comes shortly before an offset. */
export function sentenceBefore(lower: string, offset: number): string {
  const before = textBefore(lower, offset, 100);
  return before.slice((allMatches(stop, before).at(-1)?.index ?? -1) + 1);
}

/** Every sentence that is not blank, with its closing mark. */
export function sentencesOf(lower: string): Span[] {
  const ends = allMatches(stop, lower)
    .map((mark) => mark.index + 1)
    .concat(lower.length);
  return ends.map((end, place): Span => [ends[place - 1] ?? 0, end]).filter((span) => lower.slice(...span).trim());
}

const openEnding = pattern()`(?:[-+*/×÷=,:(\\]| \$|\d x|${words.dangling}|(?:是|为|は|은|هي|هو))(?: ?\.\.\.|…)?$`;
const closingMark = /[.!?。।]["')]?$/;
const planning = pattern()`${words.planning}`;
const refusal = pattern()`${words.refuse}`;

/** Whether the text breaks off in mid-sentence. */
export function breaksOff(lower: string): boolean {
  if (openEnding.test(textBefore(lower, lower.length, 20))) return true;
  const last = sentenceBefore(lower, lower.length);
  return !closingMark.test(textBefore(lower, lower.length, 2)) && planning.test(last) && !last.includes('=');
}

export function plansAhead(lower: string): boolean {
  return planning.test(lower);
}

/** Whether the text declines to answer, or says that it cannot. */
export function refuses(lower: string): boolean {
  return refusal.test(lower);
}
