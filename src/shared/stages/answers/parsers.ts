// Responses → answers. A parser is given the response and the choices, and never the gold answer.
import type { AnswerKind, Extraction } from './extraction.ts';
import { afterMarker, firstCharacter, numberAt, wholeResponse } from './literal.ts';
import { extractPermissively } from './permissive/extract.ts';
import { regexParser } from './regex.ts';

export const PARSER_NAMES = [
  'strict_exact',
  'permissive_extract',
  'after_marker',
  'regex',
  'first_number',
  'last_number',
  'first_character',
] as const;
export type ParserName = (typeof PARSER_NAMES)[number];

export interface ParsingSettings {
  'parsing.parser': ParserName;
  'parsing.marker': string | null;
  'parsing.pattern': string | null;
  'parsing.kind': AnswerKind;
  'parsing.trailing_period': 'keep' | 'drop';
  'parsing.commas': 'keep' | 'drop';
}

export type Parse = (response: string, choices: readonly string[] | null) => Extraction | null;

interface Parser {
  /** Raised with any change that could give another answer, since it is part of an attempt's identity. */
  version: number;
  make: (settings: ParsingSettings) => Parse;
}

const PARSERS: Record<ParserName, Parser> = {
  strict_exact: { version: 1, make: () => wholeResponse },
  permissive_extract: {
    version: 1,
    make: (settings) => (response, choices) => extractPermissively(response, settings['parsing.kind'], choices),
  },
  after_marker: {
    version: 1,
    make: (settings) => (response) => afterMarker(response, settings['parsing.marker'] ?? ''),
  },
  regex: { version: 1, make: (settings) => regexParser(settings['parsing.pattern'] ?? '') },
  first_number: { version: 1, make: () => (response) => numberAt(response, 'first_number') },
  last_number: { version: 1, make: () => (response) => numberAt(response, 'last_number') },
  first_character: { version: 1, make: () => firstCharacter },
};

export function parserVersion(name: ParserName): number {
  return PARSERS[name].version;
}

/** The chosen parser, followed by the clean-up of its answer. */
export function makeParser(settings: ParsingSettings): Parse {
  const parse = PARSERS[settings['parsing.parser']].make(settings);
  return (response, choices) => {
    const found = parse(response, choices);
    if (!found) return null;
    let { answer } = found;
    if (settings['parsing.trailing_period'] === 'drop') answer = answer.replace(/\.$/, '').trimEnd();
    if (settings['parsing.commas'] === 'drop') answer = answer.replaceAll(',', '');
    return answer ? { ...found, answer } : null;
  };
}
