// The stages after the responses: answers, marks and the score.
import type { Settings } from '../../shared/catalogue/catalogue.ts';
import { completeSetup, pickValues, settingsOf } from '../../shared/catalogue/setup.ts';
import type { Answered, Mark } from '../../shared/stages/marks/mark.ts';
import { makeMarker } from '../../shared/stages/marks/methods.ts';
import { requestsOf } from '../../shared/stages/prompts/requests.ts';
import { scoreOf } from '../../shared/stages/score/score.ts';
import { addMark, totalCounts } from '../../shared/stages/score/tally.ts';
import type { Attempt, Frozen, Result, Tally } from '../../shared/study/attempt.ts';
import type { Contents } from '../study/contents.ts';
import { frozenItems } from '../study/frozen-items.ts';
import { requestKey } from '../study/responses.ts';
import { makeMemo } from './memo.ts';
import type { Responded } from './respond.ts';

interface Marked {
  /** The hash of the stored marks; empty where they were only tallied. */
  marks: string;
  tallies: Tally[];
}

/** An item one of whose requests failed comes with that failure as its error. */
export async function* answeredItems(
  contents: Contents,
  { setup, frozen }: Attempt,
  responded: Responded | null,
): AsyncGenerator<Answered> {
  const settings = settingsOf(setup);
  for await (const { item, prompt } of frozenItems(contents, frozen)) {
    const keys = prompt && responded ? requestsOf(prompt, item.id, settings).map(requestKey) : [];
    const responses = keys.flatMap((key) => responded?.responses.get(key) ?? []);
    const failure = keys.map((key) => responded?.failures.get(key)).find(Boolean) ?? 'the engine gave no response';
    yield { item: responses.length < keys.length ? { ...item, error: failure } : item, prompt, responses };
  }
}

/** The attempt's own settings under `permissive_extract`, which looks for what the gold answers are like as a whole. */
function permissively(settings: Settings, { validation }: Frozen): Settings {
  if (settings['parsing.parser'] === 'permissive_extract') return settings;
  const kind = validation.gold_kind;
  const compare = kind === 'number' ? 'number' : settings['scoring.compare'];
  return { ...settings, 'parsing.parser': 'permissive_extract', 'parsing.kind': kind, 'scoring.compare': compare };
}

/** What marks depend on, beside the items and prompts. Setups that differ only in other settings share them. */
function markingKey(settings: Settings): unknown {
  return pickValues(completeSetup(settings), (name) => !name.startsWith('aggregation.') && name !== 'data.parents');
}

export class Scorer {
  readonly #contents: Contents;
  readonly #signal: AbortSignal;
  readonly #passes = makeMemo<Marked>();

  constructor(contents: Contents, signal: AbortSignal) {
    this.#contents = contents;
    this.#signal = signal;
  }

  async resultOf(attempt: Attempt, responded: Responded | null): Promise<Result> {
    const settings = settingsOf(attempt.setup);
    const own = await this.#mark(attempt, responded, settings, true);
    const beside = async (other: Settings): Promise<{ value: number | null; correct: number; unparsed: number }> => {
      const same = other['parsing.parser'] === settings['parsing.parser'];
      const { tallies } = same ? own : await this.#mark(attempt, responded, other, false);
      const { correct, unparsed } = totalCounts(tallies);
      return { value: scoreOf(tallies, other), correct, unparsed };
    };
    const permissive = permissively(settings, attempt.frozen);
    const parsers = attempt.frozen.parser && {
      strict: await beside({ ...settings, 'parsing.parser': 'strict_exact' }),
      permissive: { ...(await beside(permissive)), kind: permissive['parsing.kind'] },
    };
    const work = responded?.work ?? { computed: 0, reused: 0, tokens: 0 };
    return { at: new Date().toISOString(), ...own, value: scoreOf(own.tallies, settings), parsers, work };
  }

  #mark(attempt: Attempt, responded: Responded | null, settings: Settings, store: boolean): Promise<Marked> {
    const { items, manifest, prompts, model, validation } = attempt.frozen;
    const [contents, signal] = [this.#contents, this.#signal];
    const tallies = new Map<string | null, Tally>();
    async function* marks(): AsyncGenerator<Mark> {
      const markOf = makeMarker(settings, validation.gold_as);
      for await (const answered of answeredItems(contents, attempt, responded)) {
        signal.throwIfAborted();
        const mark = markOf(answered);
        addMark(tallies, answered.item.group, mark);
        yield mark;
      }
    }
    return this.#passes([items, manifest, prompts, model?.responses, markingKey(settings), store], async () => {
      let hash = '';
      if (store) hash = await contents.writeRecords(marks());
      else for await (const _ of marks());
      return { marks: hash, tallies: [...tallies.values()] };
    });
  }
}
