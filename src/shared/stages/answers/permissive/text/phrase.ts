// Reads the phrase at one place, and decides whether it is an answer at all.

import type { Passage } from '../prepare/passage.ts';
import type { Reading } from '../reader.ts';
import { matchFrom, pattern, skip } from '../scan.ts';
import { refuses, sentenceEnd } from '../sentences.ts';
import { words } from '../vocabulary/words.ts';
import { type Extent, extentAt } from './extent.ts';

const { but, not, or, dangling, filler, itIs } = words;

/** Bullets and adverbs. It runs on cased text: "Just" or "About" may begin a title, so a capital stops it. */
const leadIn = pattern('y')`(?:[\s,:、]|[-*•] (?=\S)|>(?= \w)|#{1,6} |${filler}(?=[ ,:])){0,12}`;
const hedgingOpener =
  /(?:Probably|Maybe|Perhaps|Definitely|Certainly|Surely|Clearly|Most likely) (?=\p{Lu}|the |not )/uy;
/** "Not guilty" is a verdict; "not Vienna" is none. */
const negativeVerdict = '(?:guilty|plausible|valid|entail\\w*|equivalent|toxic|spam|applicable)$';
const denial = pattern()`^${not}(?! ${negativeVerdict})|(?:ではありません|ではない|아닙니다|değil|नहीं|نيست)$`;
/** "Not Sydney but Canberra", "not Sydney; it's Canberra". */
const contrast = pattern('g')`(?:${but}|[;,.] (?=it(?: is|'s) ))[, ]{0,2}(?:rather )?(?:${itIs} )?`;
/** Only between short phrases: a long list of words may well hold the word "or". */
const alternatives = pattern()`^(?:\S+ ){0,3}\S*?,? ?${or}(?<!か|\bo) ?\S+(?: \S+){0,3}$`;
const hedge = /^(?:either|one of)\b|, (?:maybe|perhaps|possibly) /;
const placeholder =
  /^(?:unknown|unclear|uncertain|n\/a|null|[.…?_=\s]*|<[a-z_ ]{3,}>|(?:your |insert |the )?answer(?: here)?)$/;
/** As a choice this declines them all, but as a text it is what some questions want. */
const noneOfThem = /^\(?(?:none of the(?:se| above)|no solution)\)?$/;
/** It runs on cased text: in "Let It Be" the capital shows that the last word is meant. */
const unfinished = pattern()`(?:^|[ ,])(?:${dangling}|=)$|^The$`;
/** The contrast may open the next sentence. */
const nextWords = '. it is '.length;
const longestHedge = 120;

export function phraseStart({ text }: Passage, offset: number): number {
  return skip(hedgingOpener, text, skip(leadIn, text, offset));
}

export function readPhrase(passage: Passage, start: number, rule: string): Reading {
  const { lower } = passage;
  let extent = extentAt(passage, start);
  if (!extent.isDelimited && denial.test(lower.slice(...extent.span))) {
    const turn = matchFrom(contrast, lower.slice(start, sentenceEnd(lower, start) + nextWords), 0);
    if (turn) extent = extentAt(passage, phraseStart(passage, start + turn.index + turn[0].length));
  }
  return { answer: isAnswer(passage, extent) ? passage.written(extent.span) : null, span: extent.span, rule };
}

export function isAnswer({ text, lower }: Passage, { span, isDelimited }: Extent): boolean {
  const phrase = lower.slice(...span);
  if (placeholder.test(phrase) || (refuses(phrase) && !noneOfThem.test(phrase))) return false;
  if (isDelimited) return true;
  if (denial.test(phrase)) return false;
  if (phrase.length > longestHedge) return true;
  const isCutShort = span[1] >= text.length - 3 && unfinished.test(text.slice(...span));
  return !isCutShort && !hedge.test(phrase) && !alternatives.test(phrase);
}
