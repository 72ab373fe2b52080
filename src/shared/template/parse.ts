// The library reads what is inside tags, and builds the tree. The text between tags is cut here, because the library's
// whitespace rules are regular expressions over the whole source, which also reach into prose and string literals.
import { parse, tokenize } from '@huggingface/jinja';
import { InputError, messageOf } from '../problem.ts';
import { strip } from './python-text.ts';
import type { Statement, Token } from './syntax.ts';

export interface Parsed {
  body: Statement[];
  /** Whether the source is one `{{ expression }}` and nothing else. */
  isExpression: boolean;
}

/** `trimBlocks` stands for Jinja2's trim_blocks and lstrip_blocks without keep_trailing_newline, as in transformers. */
export function parseTemplate(source: string, trimBlocks: boolean): Parsed {
  const normal = source.replace(/\r\n?/g, '\n');
  const tokens = cut(trimBlocks ? normal.replace(/\n$/, '') : normal, trimBlocks);
  markChainedComparisons(tokens);
  const tree = throughLibrary(() => parse(tokens as Parameters<typeof parse>[0]), tokens);
  const body = tree.body as Statement[];
  return { body, isExpression: body.length === 1 && tokens[0]?.type === 'OpenExpression' };
}

export function syntaxError(cause: string, hint: string | null = null): InputError {
  return new InputError('template_syntax', `the template is not valid: ${cause}`, { hint });
}

function cut(source: string, trimBlocks: boolean): Token[] {
  const tokens: Token[] = [];
  let inRaw = false;
  let position = 0;
  for (;;) {
    const opening: RegExp = inRaw ? /\{(%)([-+]?)(?=\s*endraw\s*[-+]?%\})/g : /\{([{%#])([-+]?)/g;
    opening.lastIndex = position;
    const match = opening.exec(source);
    let text = source.slice(position, match?.index);
    const [, kind = '', before = ''] = match ?? [];
    if (before === '-') text = strip(text, 'right');
    else if (match && trimBlocks && kind !== '{' && before !== '+') {
      const lineStart = text.lastIndexOf('\n') + 1;
      const startsLine = lineStart > 0 || position === 0 || source[position - 1] === '\n';
      if (startsLine && strip(text.slice(lineStart), 'left') === '') text = text.slice(0, lineStart);
    }
    if (text !== '') tokens.push({ type: 'Text', value: text });
    if (!match) {
      if (inRaw) throw syntaxError('{% raw %} is never closed');
      return tokens;
    }

    const end = endOfTag(source, opening.lastIndex, kind);
    const inside = source.slice(opening.lastIndex, end);
    const after = (kind === '{' ? /-$/ : /[-+]$/).exec(inside)?.[0] ?? '';
    const code = inside.slice(0, inside.length - after.length);
    const isRaw = kind === '%' && code.trim() === 'raw';
    if (kind !== '#' && !isRaw && !inRaw) tokens.push(...tokenizeTag(kind, code));
    inRaw = isRaw;

    position = end + 2;
    if (after === '-') position = source.length - strip(source.slice(position), 'left').length;
    else if (trimBlocks && kind !== '{' && after !== '+' && !isRaw && source[position] === '\n') position++;
  }
}

const STRING = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'/;

function endOfTag(source: string, from: number, kind: string): number {
  const closing = kind === '{' ? '}}' : `${kind}}`;
  const part = new RegExp(kind === '#' ? '#' : `${STRING.source}|[{}%]`, 'gs');
  part.lastIndex = from;
  let depth = 0;
  for (let match = part.exec(source); match; match = part.exec(source)) {
    if (depth <= 0 && source.startsWith(closing, match.index)) return match.index;
    if (match[0] === '{') depth++;
    if (match[0] === '}') depth--;
  }
  throw syntaxError(`${JSON.stringify(source.slice(from - 2, from + 30))} is not closed by "${closing}"`);
}

const ENCODED_NAME = '__unicode__';
const STRING_OR_WORD = new RegExp(
  `(${STRING.source})|\\d+(?:\\.\\d+)?[eE][-+]?\\d+|[\\p{ID_Start}_]\\p{ID_Continue}*`,
  'gsu',
);

function tokenizeTag(kind: string, code: string): Token[] {
  // The library knows neither names outside ASCII, nor exponents, nor all of Python's escapes.
  const plain = code.replace(STRING_OR_WORD, (word, literal: string | undefined) => {
    if (literal) return literal.replace(/\\(?:[0-7]{1,3}|U[\da-fA-F]{8}|.)/gs, rewriteEscape);
    if (/^\d/.test(word)) return `(${JSON.stringify(word)}|float)`;
    return /^\w+$/.test(word)
      ? word
      : ENCODED_NAME + encodeURIComponent(word.replaceAll('_', '-')).replaceAll('%', '_').replaceAll('-', '_5F');
  });
  const tokens: Token[] = throughLibrary(() => tokenize(kind === '{' ? `{{ ${plain} }}` : `{% ${plain} %}`), []);
  for (const [at, token] of tokens.entries()) {
    if (token.type !== 'Identifier') continue;
    if (token.value.startsWith(ENCODED_NAME))
      token.value = decodeURIComponent(token.value.slice(ENCODED_NAME.length).replaceAll('_', '%'));
    // Nor can it parse a test with arguments, so `x is not equalto(1)` goes through as the filter "is not equalto".
    const length = tokens[at + 1]?.value === 'not' ? 3 : 2;
    const [argument, next] = tokens.slice(at + length, at + length + 2);
    if (token.value === 'is' && argument && isBareArgument(argument, next)) {
      tokens.splice(at + length, 1, { type: 'OpenParen', value: '(' }, argument, { type: 'CloseParen', value: ')' });
    }
    if (token.value === 'is' && tokens[at + length]?.type === 'OpenParen') {
      const name = tokens
        .slice(at, at + length)
        .map(({ value }) => value)
        .join(' ');
      tokens.splice(at, length, { type: 'Pipe', value: '|' }, { type: 'Identifier', value: name });
    }
  }
  return tokens;
}

/** As in `x is sameas false`. A longer argument needs its brackets. */
function isBareArgument({ type, value }: Token, next: Token | undefined): boolean {
  const isConstant = type.endsWith('Literal') || (type === 'Identifier' && /^(true|false|none)$/i.test(value));
  return isConstant && next?.type !== 'Dot' && next?.type !== 'OpenSquareBracket';
}

function rewriteEscape(sequence: string): string {
  const rest = sequence.slice(1);
  if (/^[ntrbfvxu'"\\]$/.test(rest)) return sequence;
  if (rest === '\n') return '';
  const code =
    rest === 'a'
      ? 7
      : /^[0-7]/.test(rest)
        ? Number.parseInt(rest, 8)
        : /^U./.test(rest)
          ? Number.parseInt(rest.slice(1), 16)
          : null;
  if (code === null && /^[ -MO-TV-~]$/.test(rest)) return `\\${sequence}`;
  if (code === null || code > 0x10ffff) throw syntaxError(`the escape ${sequence} is not supported`);
  return String.fromCodePoint(code).replace(/[\\'"]/, '\\$&');
}

/** The tree does not tell `a < b < c` from `(a < b) < c`, so the tokens have to. */
function markChainedComparisons(tokens: Token[]): void {
  const comparing = [false];
  for (const [at, token] of tokens.entries()) {
    const word = token.type === 'Identifier' ? token.value : '';
    if (token.type.startsWith('Open')) comparing.push(false);
    else if (token.type.startsWith('Close')) comparing.pop();
    else if (token.type === 'ComparisonBinaryOperator' || word === 'in') {
      token.chained = comparing.pop() ?? false;
      comparing.push(true);
      const previous = tokens[at - 1];
      if (token.chained && previous?.type === 'Identifier' && previous.value === 'not') {
        throw syntaxError('"not in" cannot continue another comparison', 'Join the two with "and".');
      }
    } else if (['Comma', 'Colon'].includes(token.type) || ['and', 'or', 'if', 'else'].includes(word)) {
      comparing.splice(-1, 1, false);
    }
  }
}

function throughLibrary<Result>(run: () => Result, tokens: Token[]): Result {
  try {
    return run();
  } catch (error) {
    // The parser runs off the end of its tokens when a block is left open.
    if (error instanceof TypeError) throw syntaxError(`${openBlock(tokens)} is never closed`);
    if (error instanceof RangeError) throw syntaxError('it is nested too deeply');
    const cause = messageOf(error).replace(/^Parser Error: |(, got \$\{.*|\. \w+ !== \w+\.)$/g, '');
    const hint = cause.includes('closing expression')
      ? 'Between {{ and }} stands one expression. A name in it cannot hold a space.'
      : null;
    throw syntaxError(cause.charAt(0).toLowerCase() + cause.slice(1), hint);
  }
}

function openBlock(tokens: Token[]): string {
  const words = tokens.filter((_, at) => tokens[at - 1]?.type === 'OpenStatement').map(({ value }) => value);
  const count = (word: string): number => words.filter((other) => other === word).length;
  const open = ['if', 'for', 'macro', 'filter', 'set'].find((word) => count(word) > count(`end${word}`));
  return open ? `{% ${open} %}` : 'a bracket';
}
