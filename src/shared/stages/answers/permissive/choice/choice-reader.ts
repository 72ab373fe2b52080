import type { Passage } from '../prepare/passage.ts';
import type { Reader, Reading } from '../reader.ts';
import { countBefore, matchFrom, pattern, skip, textBefore } from '../scan.ts';
import { breaksOff, plansAhead, refuses, sentenceBefore, sentenceEnd } from '../sentences.ts';
import { isTentative, type Statement } from '../statements.ts';
import { words } from '../vocabulary/words.ts';
import { findMentions } from './mentions.ts';
import { article, findReferences, opensLine, type Reference } from './references.ts';

const { filler, option, answer, itIs, therefore, because, not, but, closer, is } = words;

/** Without the choices, labels from A to J are believed. */
const labelsWithoutChoices = 10;
const introduction = `(?:[\\s,:"'([{<$*#>•、-]|${article}|${option}|${filler}|either|both|\\b[ao](?= ${option}| ${answer})){0,16}`;
const onlyIntroduction = pattern()`^${introduction}$`;
const pointedAt = pattern()`(?:${itIs}|${therefore}|->|=>|→|=)${introduction}$`;
/** A label is over where a mark, a line's end or a reason follows it. */
const standsAlone = pattern('y')` ?(?:[.。।!,;:)\]}>"'$(\n—-]|$|${because}|${closer}|${words.therefore})`;
const endsLine = /[)\]"'.。!$]{0,3} *(?:\n|$)/y;
/** "AC", "ABD": several labels run together. */
const runTogether = /[("' ]{0,3}[A-E]{2,5}\b/y;
const doubtful = pattern()`${not}|${but}|${words.wrong}|${words.suppose}|\b(?:might|could|may)\b`;
const predicate = pattern()`${is}${introduction}$`;

interface Scene {
  passage: Passage;
  references: readonly Reference[];
  optionCount: number | null;
}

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

function toReading({ optionCount }: Scene, { options, head }: Reference, rule: string): Reading {
  const [option = 0] = options;
  const isValid = options.size === 1 && option < Math.min(26, optionCount ?? labelsWithoutChoices);
  return { answer: isValid ? String.fromCharCode(65 + option) : null, span: head, rule };
}

function readStatement(scene: Scene, statement: Statement): Reading | null {
  const { passage, references } = scene;
  const { lower, text } = passage;
  const { rule, start } = statement;
  const end = statement.end ?? sentenceEnd(lower, start);
  const from = countBefore(references, ({ head }) => head[0] < start);
  const first = references[from];

  if (first && first.head[0] - start < 60 && onlyIntroduction.test(lower.slice(start, first.head[0]))) {
    const isLabel = first.form !== 'faint' || matchFrom(standsAlone, lower, first.end) !== null || first.end === end;
    const isListed = rule !== 'endorsement' && statement.end === undefined && opensList(scene, first);
    if (isListed || first.head[0] > (statement.end ?? Infinity)) return null;
    if (isLabel && first.stance !== 'rejected') return toReading(scene, first, rule);
  }
  if (statement.unlinked) return null;
  const nothing: Reading = { answer: null, span: [start, end], rule };
  const inClause = references.slice(from, from + 30).filter(({ head }) => head[0] < end);
  const offered = inClause.filter((one) => one.stance !== 'rejected' && isSure(lower, one, inClause.length > 1));
  if (refuses(lower.slice(start, end)) || matchFrom(runTogether, text, start)) return nothing;
  const only = agreed(offered);
  if (only && !plansAhead(lower.slice(start, end))) return { ...toReading(scene, only, rule), inferred: true };
  return statement.end === undefined ? null : nothing;
}

/** In prose a bare capital may be a vitamin or a point on a diagram, unless something points at it. */
function isSure(lower: string, { form, head, end }: Reference, amongLabels = false): boolean {
  if (form !== 'bare') return form !== 'faint';
  const before = textBefore(lower, head[0], 40);
  return (
    amongLabels || pointedAt.test(before) || (predicate.test(before) && matchFrom(standsAlone, lower, end) !== null)
  );
}

/** The last of some references, if all name the same one option. */
function agreed(references: readonly Reference[]): Reference | undefined {
  return new Set(references.flatMap(({ options }) => [...options])).size === 1 ? references.at(-1) : undefined;
}

function isLineHead(lower: string, { head, form }: Reference): boolean {
  return form !== 'text' && opensLine.test(textBefore(lower, head[0], 20));
}

/** Whether a reference is the first entry in a run through the options, and so chooses nothing. */
function opensList({ passage: { lower }, references }: Scene, first: Reference): boolean {
  const place = countBefore(references, ({ head }) => head[0] <= first.head[0]);
  const isBare = first.end === first.head[1] && matchFrom(endsLine, lower, first.end) !== null;
  const [option = 0] = first.options;
  const next = references
    .slice(place, place + 12)
    .find((other) => other.form !== 'text' && (isLineHead(lower, other) || other.end > other.head[1]));
  if (!next?.options.has(option + 1) || next.stance === 'rejected' || option > 0) return false;
  const isEntry =
    /[.):]/.test(lower.charAt(next.head[1])) && !lower.slice(first.end, next.head[0]).includes('explanation');
  return isBare ? matchFrom(endsLine, lower, next.end) !== null : isEntry;
}

function readUnmarked(scene: Scene): Reading | null {
  const { lower, bolds } = scene.passage;
  const open = scene.references.filter(({ stance }) => stance !== 'rejected');
  const opening = readOpening(scene);
  if (opening || breaksOff(lower)) return opening;

  const isAsserted = ({ head }: Reference): boolean =>
    !isTentative(lower, { rule: 'commitment', cue: head[0], start: head[0] });
  const recent = open.slice(-40).filter(isAsserted);
  const last = recent.at(-1);
  const isAlone = last && isLineHead(lower, last) && skip(endsLine, lower, last.end) === lower.length;
  const lineHeads = open.filter((reference) => isLineHead(lower, reference));
  if (last && isAlone && (agreed(lineHeads) || lower.slice(0, last.head[0]).includes('\n\n', last.head[0] - 4))) {
    return toReading(scene, last, 'closing');
  }

  const pointed = recent.findLast(({ head, end, form }) => {
    const isWhole = matchFrom(standsAlone, lower, end) !== null;
    return pointedAt.test(textBefore(lower, head[0], 40)) && (isWhole || (form !== 'faint' && form !== 'text'));
  });
  if (pointed && !refuses(lower.slice(pointed.end))) return toReading(scene, pointed, 'conclusion');
  if (refuses(lower)) return null;

  const isBold = ({ head }: Reference): boolean => {
    const bold = bolds[countBefore(bolds, ([start]) => start <= head[0]) - 1];
    return bold !== undefined && head[1] <= bold[1];
  };
  const emphasised = agreed(recent.filter((reference) => reference.form !== 'faint' && isBold(reference)));
  if (emphasised) return toReading(scene, emphasised, 'bold');
  return readElimination(scene) ?? readSoleMention(scene, recent);
}

/** "B", "b) copper" or "Copper.", alone or before an explanation. */
function readOpening(scene: Scene): Reading | null {
  const { lower } = scene.passage;
  const [first] = scene.references;
  if (!first || first.stance === 'rejected' || first.head[0] > 60) return null;
  if (!onlyIntroduction.test(lower.slice(0, first.head[0])) || opensList(scene, first)) return null;
  const isOver = matchFrom(standsAlone, lower, first.head[1]) ?? matchFrom(standsAlone, lower, first.end);
  const isTextInProse = first.form === 'text' && /[,'-]/.test(lower.charAt(first.end)) && scene.references.length > 1;
  if (!isOver || isTextInProse || lower[first.end] === '?') return null;
  return toReading(scene, first, 'opening');
}

/** Every option but one is ruled out. */
function readElimination(scene: Scene): Reading | null {
  const rejections = scene.references.filter(({ stance, form }) => stance === 'rejected' && form !== 'faint');
  const rejected = new Set(rejections.flatMap(({ options }) => [...options]));
  const left = [...Array(scene.optionCount ?? 0).keys()].filter((option) => !rejected.has(option));
  const last = rejections.at(-1);
  if (!last || left.length !== 1) return null;
  return { ...toReading(scene, { ...last, options: new Set(left) }, 'elimination'), inferred: true };
}

/** The prose speaks of one option only, or ends by saying that something is that option, and without doubt. */
function readSoleMention(scene: Scene, references: readonly Reference[]): Reading | null {
  const { lower } = scene.passage;
  const sure = references.filter((reference) => isSure(lower, reference) || reference.options.size > 1);
  const last = sure.at(-1);
  if (!last) return null;
  const [before, after] = [sentenceBefore(lower, last.head[0]), lower.slice(last.end, sentenceEnd(lower, last.end))];
  const inSentence = sure.filter(({ head }) => head[0] >= last.head[0] - before.length);
  const concludes = matchFrom(concluding, before, 0) !== null && agreed(inSentence) !== undefined;
  if (!agreed(sure) && !concludes) return null;
  const isRuledOut = scene.references.some(
    ({ stance, options }) => stance === 'rejected' && [...last.options].some((one) => options.has(one)),
  );
  const reason = matchFrom(contrastOrReason, after, 0)?.index;
  const claim = `${before.slice((matchFrom(lastTurn, before, 0)?.[0] ?? '').length)} ${after.slice(0, reason)}`;
  if (isRuledOut || doubtful.test(claim) || plansAhead(before) || plansAhead(lower.slice(last.end))) return null;
  return { ...toReading(scene, last, 'sole_mention'), inferred: true };
}

const concluding = pattern('g')`${therefore}`;
/** What is denied in these is not the option: "Mars, not Venus", "Mars, because it has no oceans". */
const contrastOrReason = pattern('g')`, not |${because}`;
const lastTurn = pattern('y')`.*(?:${but}|${therefore}|;)`;
