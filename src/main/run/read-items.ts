// The items stage: data files → every item, stored once, with its validation report.
import type { Settings } from '../../shared/catalogue/catalogue.ts';
import { blamed, blaming, SettingError } from '../../shared/catalogue/setting-error.ts';
import type { JsonObject } from '../../shared/json.ts';
import { plural } from '../../shared/report/words.ts';
import { missingField, scopeOf } from '../../shared/stages/items/field.ts';
import { type ItemFields, makeItemMapper, type StoredItem } from '../../shared/stages/items/item.ts';
import { ItemValidator } from '../../shared/stages/items/validation.ts';
import type { Frozen, Validation } from '../../shared/study/attempt.ts';
import { compileCondition } from '../../shared/template/template.ts';
import { hashText } from '../files/hash.ts';
import type { Contents } from '../study/contents.ts';
import { openJoin } from './join.ts';
import { rowsOf } from './rows.ts';

/** All that the items depend on, and so the key by which setups share them. */
export interface ItemSource {
  files: Pick<Frozen['files'], 'items' | 'join'>;
  mapping: ItemFields & Pick<Settings, 'data.rows' | 'data.columns' | 'data.join' | 'data.where' | 'data.gold_as'>;
  /** Whether prompts will be rendered from the rows. */
  keepRows: boolean;
}

export interface ItemPool {
  hash: string;
  validation: Validation;
}

export function itemSourceOf(settings: Settings, { items, join }: Frozen['files'], keepRows: boolean): ItemSource {
  const mapping = {
    'data.rows': settings['data.rows'],
    'data.columns': settings['data.columns'],
    'data.join': settings['data.join'],
    'data.where': settings['data.where'],
    'data.id': settings['data.id'],
    'data.gold': settings['data.gold'],
    'data.gold_as': settings['data.gold_as'],
    'data.choices': settings['data.choices'],
    'data.group': settings['data.group'],
    'data.response': settings['data.response'],
    'data.mark': settings['data.mark'],
  };
  return { files: { items, join }, mapping, keepRows };
}

export async function readItems(
  contents: Contents,
  { files, mapping, keepRows }: ItemSource,
  signal: AbortSignal,
): Promise<ItemPool> {
  const mapper = makeItemMapper(mapping);
  const validator = new ItemValidator(mapping['data.gold_as']);
  const where = mapping['data.where'];
  const passes = where === null ? () => true : blaming('data.where', () => compileCondition(where));
  const join = mapping['data.join'] && (await openJoin(contents, mapping['data.join'], files.join));
  const table = { rows: mapping['data.rows'], columns: mapping['data.columns'] };
  let rows = 0;
  let position = 0;
  let firstMatched: { scope: JsonObject; at: { file: string; line: number } } | undefined;

  async function* items(): AsyncGenerator<StoredItem> {
    for await (const { row: own, at, file } of rowsOf(contents, files.items, table)) {
      signal.throwIfAborted();
      rows++;
      const joined = join ? join.apply(own, at) : own;
      const row = joined ?? own;
      const scope = scopeOf(row, at.file);
      try {
        if (!passes(scope)) continue;
      } catch (error) {
        // The condition may need a field of the match that is lacking. The item is then kept, as a missing one.
        if (joined) throw blamed('data.where', error, at);
      }
      if (joined) firstMatched ??= { scope, at };
      const mapped = mapper.map(scope, position++, at, joined ? null : 'the joined file has no row for this item');
      const item: StoredItem = { ...mapped, hash: hashText(JSON.stringify(row)), at: [file, at.line] };
      validator.add(item, at);
      yield keepRows ? { ...item, row } : item;
    }
  }

  const hash = await contents.writeRecords(items()).finally(() => join?.close());
  if (position === 0) {
    const cause = `none of the ${plural(rows, 'row')} meets data.where`;
    throw new SettingError('data.where', 'no_items', cause, {
      at: { file: files.items[0]?.name ?? '' },
    });
  }
  if (!firstMatched) {
    throw new SettingError(
      'data.join',
      'no_match',
      `no row's ${mapping['data.join']?.on} is found in the joined file`,
      {
        at: { file: files.join[0]?.name ?? '' },
      },
    );
  }
  if (mapper.absent() === position) {
    const setting = mapping['data.mark'] === null ? 'data.response' : 'data.mark';
    throw blamed(setting, missingField(mapping[setting] ?? '', firstMatched.scope, 'no row has a'), firstMatched.at);
  }
  return { hash, validation: validator.report(rows, join?.warnings() ?? []) };
}
