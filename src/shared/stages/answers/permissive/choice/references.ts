// Joins mentions into references ("B. Venus"; "A, C and D"), and reads the stance taken towards each.

import type { Passage } from '../prepare/passage.ts';
import { matchFrom, pattern, type Span, textBefore } from '../scan.ts';
import { sentenceEnd } from '../sentences.ts';
import { anyOf, words } from '../vocabulary/words.ts';
import type { Mention } from './labels.ts';

export interface Reference {
  /** More than one where options are listed, or where a label and the text beside it disagree. */
  options: Set<number>;
  /** Where the first label or text stands. */
  head: Span;
  end: number;
  form: Mention['form'];
  stance: 'endorsed' | 'rejected' | 'neutral';
}

const { or, and, not, is, filler, option, answer, correct, final, wrong, itIs, because } = words;

export const article = anyOf("the, la, le, el, l', die, der, das, il, η, το");
const introduction = `(?:[ ("'[]|${article}|${option}|${filler}|possibly){0,8}`;
/** What stands between a label and its text: "B. Venus", "Venus (option B)", "B, which is Venus". */
const apposition = pattern()`
  ^[)\]"']?(?: ?[.:,—-]|,? (?:which is|that is,?|i\.e\.,?|namely))? {0,3}
  (?:[("'[]|${option} ?|the ){0,3}$`;
const conjunction = pattern()`
  ^[)\]"']? ?(?:[,.]? ?\(?${or}(?: ${itIs}| it (?:could|might) be)?|,? ?${and}|[,/])${introduction}$`;
const comma = /^[)\]"']?,/;
/** A singular verb after the last of a list shows that it began a new clause: "It is A, and B is wrong". */
const ownVerb = /[)\]"']? (?:is|was|has|does|would|isn't|doesn't|can't|cannot|seems|fails|being)\b/y;
/** So does a plural one straight after the answer: "It is A, B and C are wrong". */
const pluralVerb =
  /[、,a-z]{0,12}(?:项|选项)?[均都]|[)\]"']?(?:,? and \(?[a-z]\)?|, \(?[a-z]\)?){0,8} (?:are|were|have|do|aren't|don't)\b/y;

/** What stands between a reference and a remark on it: "B) - ", "B, which ". */
const afterReference = `[)\\]"']{0,2}(?:选项|項|项|번)?[ ,:.(—-]{0,4}(?:(?:which|this|that|it) )?`;
const auxiliary = `(?:${is}|can|does|do|could|would|will|must)`;
const adverbs = `(?: ?(?:${filler}|${article}|all|both|an?|most|only|my|our|be|can be|都|均)){0,4} ?`;

const calledWrong = `${afterReference}${auxiliary}?${adverbs}(?:${wrong}|[✗✘❌]|no[.,\\n])`;
const negatedVerb = `[)\\]"']{0,2} (?:${auxiliary}(?: not|n't)|cannot|can't|won't|n'est pas|no es)`;
const rejectedAfter = pattern('y')`${calledWrong}|${negatedVerb}`;
/** "Not B", "I wouldn't choose B", "the wrong options are B and C". */
const rejectedBefore = pattern()`
  (?:${not}|${wrong} (?:${option}|${answer}|ones):?)
  (?: (?:be|think|believe|it's|it is|choose|pick|say|go with|${answer}|${is})){0,4}${introduction}$`;

/** The praise must be for the option itself: "B is right" endorses it, "B is right next to the Sun" does not. */
const praise = `(?:${correct}|${final})(?= ?(?:[^ a-z]|$|${option}|${answer}|${because}|one|and|here|fit|match|for))`;
const calledCorrect = `${is}?${adverbs}(?:${praise}|${answer}(?! ?:| is)|[✓✔✅])`;
const winningVerb = pattern()`
  (?:fits(?: best)?|matches|wins|remains|it is)(?=[.,!]|$)
  |best (?:fits|describes|matches|explains)|is (?:left|my choice|my pick|the one\b|the only\b)`.source;
const endorsedAfter = pattern('y')`${afterReference}(?:${calledCorrect}|${winningVerb})`;
/** "A. Mercury: this is wrong", "B) too far out. Incorrect." */
const verdictAtEnd = pattern()`
  [.:,(—-] ?(?:(?:so )?(?:this|that|it) is |so )?
  (?:(${correct}|yes)|${wrong}|not ${correct})[.!)]{0,2} *$`;
const fullStop = /[)\]"']{0,2}\.(?! (?:that|this) is (?:correct|right))/y;
export const opensLine = pattern()`(?:^|\n)[ \-*•#>]{0,6}(?:${option} )?[("'[]{0,2}$`;

export function findReferences({ lower }: Passage, mentions: readonly Mention[]): Reference[] {
  const references: Reference[] = [];
  let previous: Mention | undefined;
  for (const mention of mentions) {
    const current = references.at(-1);
    if (current && previous && belongsWith(lower, previous, mention, current)) {
      current.options.add(mention.option);
      current.end = mention.span[1];
      if (mention.form !== 'faint' && (previous.form === 'text') !== (mention.form === 'text')) current.form = 'firm';
    } else {
      const { option, span, form } = mention;
      references.push({ options: new Set([option]), head: span, end: span[1], form, stance: 'neutral' });
    }
    previous = mention;
  }
  return references.map((reference) => ({ ...reference, stance: stanceTowards(lower, reference) }));
}

function belongsWith(lower: string, previous: Mention, next: Mention, reference: Reference): boolean {
  if (next.span[0] - previous.span[1] > 30) return false;
  const between = lower.slice(previous.span[1], next.span[0]);
  const startsClause = matchFrom(ownVerb, lower, next.span[1]) !== null;
  if ((previous.form === 'text') !== (next.form === 'text') && apposition.test(between)) {
    // After "B." another option's text may open the explanation: "B. Mars is too cold."
    const isPaired = reference.head[0] !== previous.span[0];
    const carriesOn = matchFrom(/ [a-z]/y, lower, next.span[1]) !== null && /[.,]/.test(between);
    if (previous.option === next.option) return true;
    if (!isPaired && !carriesOn && next.form !== 'faint' && !between.includes(',')) return true;
  }
  if (!conjunction.test(between)) return false;
  const isFirstJoint = reference.options.size === 1;
  if (
    comma.test(between) &&
    isFirstJoint &&
    /(?:\bis |: ?|[是为选])\(?$/.test(textBefore(lower, reference.head[0], 6))
  ) {
    if (matchFrom(pluralVerb, lower, next.span[1])) return false;
  }
  return !(startsClause && !/\b(?:or|nor)\b/.test(between));
}

function stanceTowards(lower: string, { head, end }: Reference): Reference['stance'] {
  if (rejectedBefore.test(textBefore(lower, head[0], 50))) return 'rejected';
  const isEntry = opensLine.test(textBefore(lower, head[0], 20));
  // Outside a list, a full stop ends the remarks: "It is A. Wrong answers include…".
  if (!isEntry && matchFrom(fullStop, lower, end)) return 'neutral';
  if (matchFrom(rejectedAfter, lower, end)) return 'rejected';
  if (matchFrom(endorsedAfter, lower, end) && lower[sentenceEnd(lower, end)] !== '?') return 'endorsed';
  if (!isEntry || !/[.):]/.test(lower.charAt(head[1]))) return 'neutral';
  const verdict = verdictAtEnd.exec(lower.slice(end, end + 300).split('\n', 1)[0] ?? '');
  return verdict ? (verdict[1] ? 'endorsed' : 'rejected') : 'neutral';
}
