import type { Settings } from '../../catalogue/catalogue.ts';
import type { ChatFormat } from '../../model.ts';

/** Everything that turns an item and its examples into text. An attempt freezes it by hash. */
export interface PromptTemplate {
  system: string | null;
  header: string;
  item: string;
  /** Added to an item's text to ask for reasoning. */
  cue: string;
  continuation: string;
  separator: string;
  delimiter: string;
  target: Settings['scoring.target'];
  /** What is asked of the model: text, each choice's likelihood, or the likelihood of one continuation. */
  asks: 'text' | 'choices' | 'continuation';
  chat: (ChatFormat & { layout: Settings['prompt.shot_layout'] }) | null;
}

const ASKS = {
  match: 'text',
  recorded_marks: 'text',
  choice_likelihood: 'choices',
  greedy_continuation: 'continuation',
  perplexity: 'continuation',
} as const satisfies Record<Settings['scoring.method'], PromptTemplate['asks']>;

export function templateOf(settings: Settings, chat: ChatFormat | null): PromptTemplate {
  return {
    system: settings['prompt.system'],
    header: settings['prompt.header'],
    item: settings['prompt.template'] ?? '',
    cue: settings['prompt.chain_of_thought'] ? settings['prompt.reasoning_cue'] : '',
    continuation: settings['prompt.continuation'],
    separator: settings['prompt.separator'],
    delimiter: settings['prompt.answer_delimiter'],
    target: settings['scoring.target'],
    asks: ASKS[settings['scoring.method']],
    chat: settings['prompt.chat'] && chat ? { ...chat, layout: settings['prompt.shot_layout'] } : null,
  };
}
