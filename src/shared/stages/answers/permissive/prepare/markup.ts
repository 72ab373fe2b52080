// Takes Markdown, LaTeX and HTML dressing off a text, and notes what was boxed or set in bold.

import { allMatches, pattern, type Span } from '../scan.ts';
import { type Edit, type Rewritten, rewrite } from './rewrite.ts';

export interface Unmarked extends Rewritten {
  /** Both lists are in the source's offsets. */
  boxes: Span[];
  bolds: Span[];
}

const box = /\\{1,2}(?:boxed|fbox|framebox) ?\{/.source;
const style = /\\{1,2}(?:text(?:bf|it|rm|tt|sf)?|math(?:bf|rm|it|sf|tt)|mbox|bm|boldsymbol|emph|underline) ?\{/.source;
/** Between two digits, a pair of stars is a power. */
const bold = /(?<!\d)\*{2,3}|\*{2,3}(?!\d)|(?<![\w])__(?=[^\s_])|(?<=[^\s_])__(?!\w)|<\/?(?:b|strong)>/.source;
/** Signs that are markup only in pairs. Prices have dollar signs too, but "$5 and $6" closes no pair. */
const opensPair = pattern()`
  (?<![\w$\\])\$(?=[^$\n]{0,200}[^$\s\\]\$(?![\d<])| [^$\n]{1,40} \$(?! ?[\d<]))
  |(?<![\w*)])\*(?=[^\s*][^*\n]{0,80}(?<! )\*(?![\w*]))
  |(?<![\w}])_(?=[^\s_][^_\n]{0,80}(?<! )_(?!\w))`.source;
const dressing = pattern()`
  \x60{3}[a-z]{0,12}(?=\n)|\x60|\$\$|\\[()[\]!]|\\(?:left|right|displaystyle)\b
  |</?(?:i|em|u|p|code|span|div|mark)>|<<[^<>\n=]{1,80}=[^<>\n]{1,40}>>`.source;
const escaped = /\\[$%&#_]|\{,\}/.source;
const space = /\\[,;: ]|\\q?quad\b|&nbsp;/.source;

const markup = pattern('g')`(${box})|(${style})|(${bold})|(${dressing})|(${escaped})|(${space})|(${opensPair})|[{}$*_]`;

export function unmark(source: string): Unmarked {
  const edits: Edit[] = [];
  const boxes: Span[] = [];
  const bolds: Span[] = [];
  const braces: { role: 'box' | 'style' | 'plain'; start: number; inside: number }[] = [];
  const openPairs = new Set<string>();
  let boldStart: number | null = null;

  for (const match of allMatches(markup, source)) {
    const [token, isBox, isStyle, isBold, isDressing, isEscaped, isSpace, opens] = match;
    const [start, end] = [match.index, match.index + token.length];
    let replacement: string | null = null;
    if (isBox || isStyle || token === '{') {
      braces.push({ role: isBox ? 'box' : isStyle ? 'style' : 'plain', start, inside: end });
      if (token !== '{') replacement = '';
    } else if (token === '}') {
      const brace = braces.pop();
      if (brace?.role === 'box') boxes.push([brace.inside, start]);
      if (brace && brace.role !== 'plain') replacement = '';
    } else if (isBold) {
      if (boldStart !== null) bolds.push([boldStart, start]);
      boldStart = boldStart === null ? end : null;
      replacement = '';
    } else if (isEscaped) replacement = token.charAt(1);
    else if (isSpace) replacement = ' ';
    else if (isDressing || openPairs.delete(token)) replacement = '';
    else if (opens) {
      openPairs.add(token);
      replacement = '';
    }
    if (replacement !== null) edits.push({ start, end, replacement });
  }

  // A box that never closes was cut off, and its "12" may have been going to be 125.
  // An equals sign with nothing after it tells the readers that the text breaks off.
  const cut = braces.find((brace) => brace.role === 'box')?.start;
  const kept = cut === undefined ? edits : edits.filter((edit) => edit.end <= cut);
  if (cut !== undefined) kept.push({ start: cut, end: source.length, replacement: '=' });
  return { ...rewrite(source, kept), boxes, bolds };
}
