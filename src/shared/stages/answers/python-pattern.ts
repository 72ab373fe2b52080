// Patterns are mostly copied from Python scripts. Where the two dialects differ, JavaScript's would silently take other
// answers: its \w, \d and \b know only ASCII, and its $ does not match before a final newline.

const WORD = '\\p{L}\\p{N}_';
const [AFTER_WORD, BEFORE_WORD] = [`(?<=[${WORD}])`, `(?=[${WORD}])`];
const [AFTER_OTHER, BEFORE_OTHER] = [`(?<![${WORD}])`, `(?![${WORD}])`];
const [START, END] = ['(?<![^])', '(?![^])'];

const ANYWHERE: Record<string, string> = { '\\d': '\\p{Nd}', '\\D': '\\P{Nd}' };
const IN_CLASS: Record<string, string> = { ...ANYWHERE, '\\w': WORD, ']': '\\]' };
const OUTSIDE_CLASS: Record<string, string> = {
  ...ANYWHERE,
  '\\w': `[${WORD}]`,
  '\\W': `[^${WORD}]`,
  '\\b': `(?:${AFTER_WORD}${BEFORE_OTHER}|${AFTER_OTHER}${BEFORE_WORD})`,
  '\\B': `(?:${AFTER_WORD}${BEFORE_WORD}|${AFTER_OTHER}${BEFORE_OTHER})`,
  '\\A': START,
  '\\Z': END,
  '(?P<': '(?<',
  '{': '\\{',
  '}': '\\}',
  ']': '\\]',
};

const LEADING_FLAGS = /^\(\?([ims]+)\)/;
const ESCAPE = String.raw`\\[pPu]\{[^}]*\}|\\[^]`;
const TOKEN = new RegExp(
  String.raw`${ESCAPE}|\[\^?\]?(?:\\[^]|[^\]\\])*\]|\(\?P<|\(\?P=\w+\)|\{(?:\d+,?\d*|,\d+)\}|[^]`,
  'gu',
);
const CLASS_TOKEN = new RegExp(`${ESCAPE}|[^]`, 'gu');

/** Python lets any punctuation be escaped, and Unicode mode does not. */
function literally(token: string): string {
  return /^\\[^A-Za-z\d]$/u.test(token) ? `\\u{${token.codePointAt(1)?.toString(16)}}` : token;
}

function classOf(token: string): string {
  const negated = token.startsWith('[^');
  const parts: string[] = token.slice(negated ? 2 : 1, -1).match(CLASS_TOKEN) ?? [];
  const members = parts.flatMap((part) => (part === '\\W' ? [] : (IN_CLASS[part] ?? literally(part)))).join('');
  // A class cannot hold the complement of another, so \W is set beside it.
  if (!parts.includes('\\W')) return `[${negated ? '^' : ''}${members}]`;
  return negated ? `(?:(?![${members}])[${WORD}])` : `(?:[${members}]|[^${WORD}])`;
}

/** Compiles a pattern to match as Python's `re` does, with the places of its groups. */
export function compilePythonPattern(pattern: string): RegExp {
  const flags = LEADING_FLAGS.exec(pattern)?.[1] ?? '';
  // Only a newline ends a line in Python.
  const byFlags: Record<string, string> = {
    '.': flags.includes('s') ? '[^]' : '[^\\n]',
    '^': flags.includes('m') ? '(?<![^\\n])' : START,
    $: flags.includes('m') ? '(?![^\\n])' : `(?=\\n?${END})`,
  };
  const source = pattern.replace(LEADING_FLAGS, '').replace(TOKEN, (token) => {
    if (token.length > 1 && token.startsWith('[')) return classOf(token);
    if (token.startsWith('(?P=')) return `\\k<${token.slice(4, -1)}>`;
    if (token.startsWith('{,')) return `{0${token.slice(1)}`;
    return byFlags[token] ?? OUTSIDE_CLASS[token] ?? literally(token);
  });
  return new RegExp(source, flags.includes('i') ? 'diu' : 'du');
}
