// Finds the part of a response that counts: not its thinking, and not what it went on to invent.

import { allMatches, pattern, textBefore } from '../scan.ts';
import { words } from '../vocabulary/words.ts';
import { type Edit, type Rewritten, rewrite } from './rewrite.ts';

const thought = '(?:think|thinking|thoughts?|reasoning|scratchpad|reflection)';
const thinkingTag = pattern('gi')`
  (?<opens><${thought}>|\[think\]|◁think▷|<\|begin_of_thought\|>|<\|channel\|>analysis)
  |</${thought}>|\[/think\]|◁/think▷|<\|end_of_thought\|>|<\|channel\|>final<\|message\|>`;

/** The tokens with which chat templates end a turn or begin the next. */
const turnToken = pattern()`
  <[|｜](?:im_end|im_start|endoftext|end_of_text|eot_id|end|user|return|start_header_id|end▁of▁sentence)[|｜]>
  |</s>|<eos>|<(?:end|start)_of_turn>|\[INST\]`.source;
/** "Question:", "**Q2.**" or "### User" at the start of a line. */
const heading = pattern()`
  (?:^|\n)[ #*>\[]{0,8}${words.newTurn} ?(?:#?\d{1,3}[*\]]{0,2} ?[:：.)\n]|[*\]]{0,2} ?[:：\n])`.source;
/** Within a line, only the commonest headings are safe to take for a new question. */
const inlineHeading = /(?<=[.!。] )(?:Q|Question|Human|User):/.source;
/** A question with no heading, known by the options or the answer line under it. */
const bareQuestion = /\n\n[^\n]{8,300}[?？؟]\n(?=\(?A[.):]|Answer:)/.source;
const nextTurn = pattern('gi')`(?<token>${turnToken})|${heading}|${inlineHeading}|(?<bare>${bareQuestion})`;
const answerWord = pattern('i')`${words.answer}|####|\\boxed`;
const longestBareAnswer = 40;

export function withoutThinking(response: string): Rewritten {
  let edits: Edit[] = [];
  let opened: number | null = null;
  for (const tag of allMatches(thinkingTag, response)) {
    const end = tag.index + tag[0].length;
    if (tag.groups?.opens) opened ??= tag.index;
    else {
      // With no opening tag, the prompt opened the block: all that came before was thinking.
      if (opened === null) edits = [];
      edits.push({ start: opened ?? 0, end, replacement: '\n' });
      opened = null;
    }
  }
  if (opened !== null) edits.push({ start: opened, end: response.length, replacement: '' });
  return rewrite(response, edits);
}

/** The text up to the first question or chat turn that the model made up. */
export function beforeRunOn(text: string): string {
  let echoed = false;
  for (const turn of allMatches(nextTurn, text)) {
    const earlier = text.slice(0, turn.index);
    if (turn.groups?.token) return earlier;
    if (echoed && turn.groups?.bare) continue;
    if (echoed || !introducesEcho(earlier, turn.groups?.bare !== undefined)) return earlier;
    echoed = true;
  }
  return text;
}

/** A response may restate its own question, but only before it has answered. */
function introducesEcho(earlier: string, isBare: boolean): boolean {
  if (answerWord.test(earlier)) return false;
  if (earlier.trim() === '') return !earlier.includes('\n');
  if (textBefore(earlier, earlier.length).trimEnd().endsWith(':')) return true;
  return isBare && earlier.length > longestBareAnswer;
}
