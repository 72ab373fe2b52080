// Merges the languages into one pattern for each role. The patterns match folded text in lower case.

import { fold } from '../prepare/fold.ts';
import { isSpacedLetter, spacedLetters } from '../scan.ts';
import { asian } from './asian.ts';
import { english, englishGrammar } from './english.ts';
import { european } from './european.ts';
import type { Language } from './language.ts';

const languages: readonly Language[] = [english, ...european, ...asian];

function phrasesOf(list: string | undefined): string[] {
  return list ? list.split(/,\s+/).map((phrase) => fold(phrase).text) : [];
}

/** A pattern for any of the phrases, as whole words in the scripts that have such a thing. */
export function anyOf(...lists: (string | undefined)[]): string {
  const groups = new Map<string, string[]>();
  for (const phrase of [...new Set(lists.flatMap(phrasesOf))].sort((one, other) => other.length - one.length)) {
    // "n't" is the one phrase that begins inside a word.
    const left = isSpacedLetter(phrase[0]) && phrase !== "n't" ? `(?<![${spacedLetters}])` : '';
    const right = isSpacedLetter(phrase.at(-1)) ? `(?![${spacedLetters}])` : '';
    const frame = `${left}(?:@)${right}`;
    const source = phrase.replace(/[.*+?^$()[\]{}|\\]/g, '\\$&').replaceAll(' ', ',? ');
    groups.set(frame, [...(groups.get(frame) ?? []), source]);
  }
  return `(?:${[...groups].map(([frame, sources]) => frame.replace('@', () => sources.join('|'))).join('|')})`;
}

function byRole<Role extends string>(lists: readonly Partial<Record<Role, string>>[]): Record<Role, string> {
  const roles = new Set(lists.flatMap((list) => Object.keys(list) as Role[]));
  const entries = [...roles].map((role) => [role, anyOf(...lists.map((list) => list[role]))]);
  return Object.fromEntries(entries);
}

export const words = { ...byRole<keyof Language>(languages), ...byRole([englishGrammar]) };

/** For a role whose phrases are listed in order: the place of each, from 0. */
export function placesOf(role: 'counting' | 'ordinals'): Map<string, number> {
  return new Map(languages.flatMap((language) => phrasesOf(language[role]).map((phrase, place) => [phrase, place])));
}
