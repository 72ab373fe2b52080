import { settingsOf } from '../../shared/catalogue/setup.ts';
import type { StoredItem } from '../../shared/stages/items/item.ts';
import type { Mark } from '../../shared/stages/marks/mark.ts';
import type { Prompt } from '../../shared/stages/prompts/render.ts';
import { requestsOf } from '../../shared/stages/prompts/requests.ts';
import type { Attempt } from '../../shared/study/attempt.ts';
import type { ItemView } from '../../shared/study/view.ts';
import { Contents } from './contents.ts';
import { alongside, frozenItems } from './frozen-items.ts';
import { readResponses, requestKey } from './responses.ts';

type Subject = { item: StoredItem; prompt: Prompt | null };

/** An attempt's items, in order. Those of an unfinished attempt have their prompts, and no marks. */
export async function* itemViews(study: string, { setup, frozen, result }: Attempt): AsyncGenerator<ItemView> {
  const contents = new Contents(study);
  const settings = settingsOf(setup);
  const generates = settings['scoring.method'] === 'match';
  const responses = generates && frozen.model ? await readResponses(study, frozen.model.responses) : null;
  const responseTo = ({ item, prompt }: Subject): string | null => {
    const [request] = responses && prompt ? requestsOf(prompt, item.id, settings) : [];
    const response = request && responses?.get(requestKey(request));
    return response?.kind === 'generation' ? response.text : item.response;
  };
  try {
    for await (const [subject, mark] of alongside<Subject, Mark>(
      frozenItems(contents, frozen),
      contents,
      result?.marks ?? null,
    )) {
      const { item, prompt } = subject;
      yield {
        id: item.id,
        group: item.group,
        trial: null,
        prompt: prompt?.contexts[0] ?? null,
        response: responseTo(subject),
        answer: mark?.answer ?? null,
        gold: mark?.gold ?? item.gold,
        mark: mark?.mark ?? null,
        loglikelihoods: mark?.loglikelihoods ?? null,
        status: mark?.status ?? null,
        choices: item.choices,
        rule: mark?.rule ?? null,
        span: mark?.span ?? null,
        truncated: mark?.truncated ?? false,
        error: mark?.error ?? item.error,
        template: frozen.template,
      };
    }
  } finally {
    responses?.close();
  }
}
