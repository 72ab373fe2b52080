// Reads a choice from a passage that never says "the answer is".

import type { Reading } from '../reader.ts';
import { countBefore, matchFrom, pattern, textBefore } from '../scan.ts';
import { breaksOff, plansAhead, refuses, sentenceBefore, sentenceEnd } from '../sentences.ts';
import { isTentative } from '../statements.ts';
import { words } from '../vocabulary/words.ts';
import type { Reference } from './references.ts';
import {
  agreed,
  comesFirst,
  endsLine,
  isLineHead,
  isOverAt,
  isPointedAt,
  isPredicate,
  isSure,
  opensList,
  type Scene,
  toReading,
} from './scene.ts';

const { therefore, because, not, but, wrong, suppose, wait } = words;

const doubtful = pattern()`${not}|${but}|${wrong}|${suppose}|\b(?:might|could|may)\b`;
const concluding = pattern()`${therefore}|${wait}|\b(?:however|instead|now)\b`;
/** What is denied in these is not the option: "Mars, not Venus", "Mars, because it has no oceans". */
const contrastOrReason = pattern('g')`, not |rather than|instead of|${because}`;
/** The claim about an option begins after the last of these. */
const lastTurn = pattern()`^.*(?:${but}|${therefore}|;|^\s*(?:${because}|unlike)[^,]*,)`;
/** An option named here is only a foil: "…, whereas Oslo is in Norway". */
const foil = /\b(?:whereas|while|unlike|than|compared (?:to|with))\b[^,;.]*$/;
const mostReferences = 40;

export function readUnmarked(scene: Scene): Reading | null {
  const { lower } = scene.passage;
  const opening = readOpening(scene);
  if (opening || breaksOff(lower)) return opening;
  const offered = scene.references
    .filter(({ stance }) => stance !== 'rejected')
    .slice(-mostReferences)
    .filter(({ head }) => !isTentative(lower, { rule: 'commitment', cue: head[0], start: head[0] }));
  const stated = readClosing(scene, offered) ?? readPointer(scene, offered);
  if (stated || refuses(lower)) return stated;
  return readBold(scene, offered) ?? readElimination(scene) ?? readProse(scene, offered);
}

/** "B", "b) copper" or "Copper.", alone or before an explanation. */
function readOpening(scene: Scene): Reading | null {
  const { lower } = scene.passage;
  const [first] = scene.references;
  if (!first || first.stance === 'rejected' || !comesFirst(lower, 0, first) || opensList(scene, first)) return null;
  const isOver = isOverAt(lower, first.head[1]) || isOverAt(lower, first.end);
  const isTextInProse = first.form === 'text' && /[,'-]/.test(lower.charAt(first.end)) && scene.references.length > 1;
  return isOver && !isTextInProse && lower[first.end] !== '?' ? toReading(scene, first, 'opening') : null;
}

/** A label that stands alone at the very end, and is not the last entry of a list. */
function readClosing(scene: Scene, offered: readonly Reference[]): Reading | null {
  const { lower } = scene.passage;
  const last = offered.at(-1);
  if (!last || !endsLine(lower, last) || lower.length - last.end > 3) return null;
  const before = textBefore(lower, last.head[0], 12);
  const isOnlyHead = agreed(offered.filter((reference) => isLineHead(lower, reference))) === last;
  const isSetApart = /(?:\n\n|:\s)[("[]?$/.test(before) && !scene.references.some((other) => opensList(scene, other));
  const isBareLabel = last.form !== 'text' && last.end === last.head[1] && /(?:\n|[.!?。] ?)[("[]?$/.test(before);
  return isOnlyHead || isSetApart || isBareLabel ? toReading(scene, last, 'closing') : null;
}

function readPointer(scene: Scene, offered: readonly Reference[]): Reading | null {
  const { lower } = scene.passage;
  const pointed = offered.findLast(
    (reference) =>
      isPointedAt(lower, reference) && (isOverAt(lower, reference.end) || /firm|bare/.test(reference.form)),
  );
  return pointed && !refuses(lower.slice(pointed.end)) ? toReading(scene, pointed, 'conclusion') : null;
}

function readBold(scene: Scene, offered: readonly Reference[]): Reading | null {
  const { bolds } = scene.passage;
  const isBold = ({ head, form }: Reference): boolean =>
    form !== 'faint' && head[1] <= (bolds[countBefore(bolds, ([start]) => start <= head[0]) - 1]?.[1] ?? -1);
  const only = agreed(offered.filter(isBold));
  return only ? toReading(scene, only, 'bold') : null;
}

function ruledOut({ references }: Scene): Set<number> {
  const rejections = references.filter(({ stance, form }) => stance === 'rejected' && form !== 'faint');
  return new Set(rejections.flatMap(({ options }) => [...options]));
}

/** Every option but one is ruled out. */
function readElimination(scene: Scene): Reading | null {
  const rejected = ruledOut(scene);
  const left = [...Array(scene.optionCount ?? 0).keys()].filter((option) => !rejected.has(option));
  const last = scene.references.findLast(({ stance }) => stance === 'rejected');
  if (!last || left.length !== 1) return null;
  return { ...toReading(scene, { ...last, options: new Set(left) }, 'elimination'), inferred: true };
}

/** The prose speaks without doubt of one option only, or ends by coming down on one. */
function readProse(scene: Scene, offered: readonly Reference[]): Reading | null {
  const { lower } = scene.passage;
  const named = offered.filter(
    (reference) =>
      (isSure(lower, reference) || reference.options.size > 1) && !foil.test(textBefore(lower, reference.head[0])),
  );
  const last = named.at(-1);
  if (!last || [...ruledOut(scene)].some((option) => last.options.has(option))) return null;

  const before = sentenceBefore(lower, last.head[0]);
  const after = lower.slice(last.end, sentenceEnd(lower, last.end));
  const lead = before.replace(lastTurn, '');
  const isAloneInClaim = agreed(named.filter(({ head }) => head[0] >= last.head[0] - lead.length)) !== undefined;
  const isOnlyPredicate = agreed(named.filter((reference) => isPredicate(lower, reference))) === last;
  const concludes = isAloneInClaim && (concluding.test(before) || isOnlyPredicate);
  if (!agreed(named) && !concludes) return null;

  const claim = `${lead} ${after.slice(0, matchFrom(contrastOrReason, after, 0)?.index)}`;
  const isUnfinished = /[a-z]$/.test(lower) && plansAhead(lower);
  if (isUnfinished || doubtful.test(claim) || plansAhead(before) || plansAhead(lower.slice(last.end))) return null;
  return { ...toReading(scene, last, 'prose'), inferred: true };
}
