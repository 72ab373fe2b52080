import { messageOf } from '../../problem.ts';
import { type Extraction, trimmedSpan } from './extraction.ts';
import { compilePythonPattern } from './python-pattern.ts';

/** Why a pattern is no regular expression, or null if it is one. */
export function patternFault(pattern: string): string | null {
  try {
    compilePythonPattern(pattern);
    return null;
  } catch (error) {
    return `not a regular expression (${messageOf(error).split(': ').at(-1)})`;
  }
}

/** The first group that took part in the first match, or the whole match of a pattern with no group. */
export function regexParser(pattern: string): (response: string) => Extraction | null {
  const expression = compilePythonPattern(pattern);
  return (response) => {
    const spans = expression.exec(response)?.indices;
    const span = spans && (spans.length > 1 ? spans.slice(1).find((each) => each && each[1] > each[0]) : spans[0]);
    return span ? trimmedSpan(response, span[0], span[1], 'regex') : null;
  };
}
