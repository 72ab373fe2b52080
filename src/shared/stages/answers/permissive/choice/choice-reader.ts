import type { Passage } from '../prepare/passage.ts';
import type { Reader, Reading } from '../reader.ts';
import { countBefore, matchFrom } from '../scan.ts';
import { plansAhead, refuses, sentenceEnd } from '../sentences.ts';
import type { Statement } from '../statements.ts';
import { findMentions } from './mentions.ts';
import { findReferences } from './references.ts';
import { agreed, comesFirst, isOverAt, isSure, opensList, type Scene, toReading } from './scene.ts';
import { readUnmarked } from './unmarked.ts';

/** "AC", "ABD": several labels run together. */
const runTogether = /[("' ]{0,3}[A-E]{2,5}\b/y;
const mostInClause = 30;

export function choiceReader(passage: Passage, choices: readonly string[] | null): Reader {
  const known = choices?.length ? choices : null;
  const references = findReferences(passage, findMentions(passage, known));
  const scene: Scene = { passage, references, optionCount: known?.length ?? null };
  return {
    statements: references
      .filter(({ stance, form }) => stance === 'endorsed' && form !== 'faint')
      .map(({ head }) => ({ rule: 'endorsement', cue: head[0], start: head[0] })),
    readStatement: (statement) => readStatement(scene, statement),
    readUnmarked: () => readUnmarked(scene),
  };
}

function readStatement(scene: Scene, statement: Statement): Reading | null {
  const { lower, text } = scene.passage;
  const { rule, start } = statement;
  const isEnclosed = statement.end !== undefined;
  const end = statement.end ?? sentenceEnd(lower, start);
  const from = countBefore(scene.references, ({ head }) => head[0] < start);
  const first = scene.references[from];

  if (first && comesFirst(lower, start, first) && (!isEnclosed || first.head[0] < end)) {
    if (rule !== 'endorsement' && !isEnclosed && opensList(scene, first)) return null;
    const isLabel = first.form !== 'faint' || isOverAt(lower, first.end) || first.end === end;
    if (isLabel && first.stance !== 'rejected') return toReading(scene, first, rule);
  }
  if (statement.unlinked) return null;

  // "The answer is the noble gas, argon"; "the answer is not A but D".
  const clause = lower.slice(start, end);
  const nothing: Reading = { answer: null, span: [start, end], rule };
  if (refuses(clause) || matchFrom(runTogether, text, start)) return nothing;
  const inClause = scene.references.slice(from, from + mostInClause).filter(({ head }) => head[0] < end);
  const only = agreed(inClause.filter((reference) => reference.stance !== 'rejected' && isSure(lower, reference)));
  if (only && !plansAhead(clause)) return { ...toReading(scene, only, rule), inferred: true };
  return isEnclosed ? nothing : null;
}
