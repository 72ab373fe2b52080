// What the rules for choices share: the references in a passage, and tests of how one is placed.

import type { Passage } from '../prepare/passage.ts';
import type { Reading } from '../reader.ts';
import { countBefore, matchFrom, pattern, textBefore } from '../scan.ts';
import { words } from '../vocabulary/words.ts';
import { article, opensLine, type Reference } from './references.ts';

export interface Scene {
  passage: Passage;
  references: readonly Reference[];
  optionCount: number | null;
}

const { filler, option, answer, itIs, therefore, because, but, closer, is } = words;

/** Without the choices, labels from A to J are believed. */
const labelsWithoutChoices = 10;
/** What may stand before a reference and add nothing: "probably option (". */
const introduction = pattern()`
  (?:[\s,:"'([{<$*#>•、-]|${article}|${option}|${filler}|either|both|\b[ao](?= ${option}| ${answer})){0,16}`.source;
const onlyIntroduction = pattern()`^${introduction}$`;
const pointer = pattern()`(?:${itIs}|${therefore}|->|=>|→|=)${introduction}$`;
const linkingVerb = pattern()`${is}${introduction}$`;
/** No noun comes before these, so a capital after them is not the "C" of "vitamin C". */
const clauseOpening = pattern()`(?:^|[\n.!?,;:。]|${but}|${filler}|\b(?:only|with|for|to|on|be))[ ("']{0,3}$`;
/** A reference is over where a mark, a line's end or a reason follows it. */
const over = pattern('y')` ?(?:[.。।!,;:)\]}>"'$(\n—-]|$|${because}|${closer}|${therefore})`;
const lineEnd = /[)\]"'.。!$]{0,3} *(?:\n|$)/y;

export function toReading({ optionCount }: Scene, { options, head }: Reference, rule: string): Reading {
  const [option = 0] = options;
  const isValid = options.size === 1 && option < Math.min(26, optionCount ?? labelsWithoutChoices);
  return { answer: isValid ? String.fromCharCode(65 + option) : null, span: head, rule };
}

/** The last of some references, if all name the same one option. */
export function agreed(references: readonly Reference[]): Reference | undefined {
  return new Set(references.flatMap(({ options }) => [...options])).size === 1 ? references.at(-1) : undefined;
}

/** Whether a reference is the first thing of substance after an offset. */
export function comesFirst(lower: string, offset: number, { head }: Reference): boolean {
  return head[0] - offset < 60 && onlyIntroduction.test(lower.slice(offset, head[0]));
}

export function isOverAt(lower: string, offset: number): boolean {
  return matchFrom(over, lower, offset) !== null;
}

/** "It is B", "so B", "that leaves B". */
export function isPointedAt(lower: string, { head }: Reference): boolean {
  return pointer.test(textBefore(lower, head[0], 40));
}

/** "The lightest gas is helium." */
export function isPredicate(lower: string, { head, end }: Reference): boolean {
  return linkingVerb.test(textBefore(lower, head[0], 40)) && isOverAt(lower, end);
}

/** In prose, a bare capital may be a vitamin or a point on a diagram. */
export function isSure(lower: string, reference: Reference): boolean {
  if (reference.form !== 'bare') return reference.form !== 'faint';
  const opensClause = clauseOpening.test(textBefore(lower, reference.head[0], 20));
  return opensClause || isPointedAt(lower, reference) || isPredicate(lower, reference);
}

export function isLineHead(lower: string, { head, form }: Reference): boolean {
  return form !== 'text' && opensLine.test(textBefore(lower, head[0], 20));
}

export function endsLine(lower: string, { end }: Reference): boolean {
  return matchFrom(lineEnd, lower, end) !== null;
}

/** Whether a reference is the first entry in a run through the options, and so chooses nothing. */
export function opensList({ passage: { lower }, references }: Scene, first: Reference): boolean {
  if (!first.options.has(0)) return false;
  const place = countBefore(references, ({ head }) => head[0] <= first.head[0]);
  const next = references
    .slice(place, place + 12)
    .find((other) => other.form !== 'text' && (isLineHead(lower, other) || other.end > other.head[1]));
  if (!next?.options.has(1)) return false;
  if (first.end === first.head[1] && endsLine(lower, first)) return endsLine(lower, next);
  const isEntry = /[.):]/.test(lower.charAt(next.head[1]));
  return isEntry && !/explanation|\n\n[^\n]{1,80}:\n/.test(lower.slice(first.end, next.head[0]));
}
