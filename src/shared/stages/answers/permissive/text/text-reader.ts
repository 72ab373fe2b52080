import type { Passage } from '../prepare/passage.ts';
import type { Reader, Reading } from '../reader.ts';
import { matchFrom, pattern, skip } from '../scan.ts';
import { refuses, sentenceEnd } from '../sentences.ts';
import { replyPrefixes, type Statement } from '../statements.ts';
import { words } from '../vocabulary/words.ts';
import { trim } from './extent.ts';
import { phraseStart, readPhrase } from './phrase.ts';
import { readUnmarked } from './unmarked.ts';

const repeatedMarker = pattern('y')`(?:the |my )?(?:final |correct )?${words.answer}(?: ?:| is\b|$)`;
/** Where the verb comes last, it is the link: "उत्तर दिल्ली है". */
const endsWithVerb = pattern()`${words.closer}$`;
/** "A: Let's think step by step" opens the working, not the answer. */
const opensWorking = /^(?:let's|let us|let me|we need|first,|to find)/;
const itIs = /(?:it is|it's) /y;
const emptyField = /^(?:null|n\/a)?$|=$/;

export function textReader(passage: Passage): Reader {
  return {
    statements: replyPrefixes(passage.lower),
    readStatement: (statement) => readStatement(passage, statement),
    readUnmarked: () => readUnmarked(passage),
  };
}

function readStatement(passage: Passage, statement: Statement): Reading | null {
  const { lower } = passage;
  const { rule } = statement;
  if (statement.end !== undefined) {
    const span = trim(passage, [statement.start, statement.end]);
    const phrase = lower.slice(...span);
    const isJson = rule === 'field' && lower[statement.start - 1] === '"';
    const written = isJson ? unescapeJson(passage.written(span)) : passage.written(span);
    return { answer: emptyField.test(phrase) || refuses(phrase) ? null : written, span, rule };
  }
  const start = phraseStart(passage, statement.start);
  const sentence = lower.slice(start, sentenceEnd(lower, start));
  if (start >= lower.length || matchFrom(repeatedMarker, lower, start) || opensWorking.test(sentence)) return null;
  if (statement.unlinked && rule !== 'commitment' && !endsWithVerb.test(sentence.slice(-12))) return null;
  return readPhrase(passage, skip(itIs, lower, start), rule);
}

function unescapeJson(value: string): string {
  return value.replace(/\\(?:u([\da-f]{4})|(["\\/]))/gi, (_escape, code: string | undefined, character: string) =>
    code ? String.fromCharCode(Number.parseInt(code, 16)) : character,
  );
}
