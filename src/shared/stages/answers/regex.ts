import { messageOf } from '../../problem.ts';
import { type Extraction, trimmedSpan } from './extraction.ts';

const LEADING_FLAGS = /^\(\?([ims]+)\)/;
const PYTHON_ANCHORS: Record<string, string> = { '\\A': '(?<![\\s\\S])', '\\Z': '(?![\\s\\S])' };

/** Patterns are mostly copied from Python scripts, so its spellings of flags, named groups and anchors are accepted. */
function compile(pattern: string): RegExp {
  const flags = `d${LEADING_FLAGS.exec(pattern)?.[1] ?? ''}`;
  const source = pattern
    .replace(LEADING_FLAGS, '')
    .replace(/\\.|\(\?P<|\(\?P=(\w+)\)/gs, (token, name: string | undefined) => {
      if (name) return `\\k<${name}>`;
      if (token === '(?P<') return '(?<';
      if (!/^\\[^\w\\^$.*+?()[\]{}|/]$/.test(token)) return PYTHON_ANCHORS[token] ?? token;
      // Python lets any punctuation be escaped; Unicode mode here does not.
      return `\\u${token.charCodeAt(1).toString(16).padStart(4, '0')}`;
    });
  try {
    return new RegExp(source, `${flags}u`);
  } catch {
    // Unicode mode also refuses a bare brace, as in \\boxed{(.*)}, which Python takes literally.
    return new RegExp(source, flags);
  }
}

/** Why a pattern is no regular expression, or null if it is one. */
export function patternFault(pattern: string): string | null {
  try {
    compile(pattern);
    return null;
  } catch (error) {
    return `not a regular expression (${messageOf(error).split(': ').at(-1)})`;
  }
}

/** The first group that took part in the first match, or the whole match of a pattern with no group. */
export function regexParser(pattern: string): (response: string) => Extraction | null {
  const expression = compile(pattern);
  return (response) => {
    const spans = expression.exec(response)?.indices;
    const span = spans && (spans.length > 1 ? spans.slice(1).find((each) => each && each[1] > each[0]) : spans[0]);
    return span ? trimmedSpan(response, span[0], span[1], 'regex') : null;
  };
}
