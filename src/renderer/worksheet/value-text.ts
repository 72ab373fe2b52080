// A setting's value as the text of a form field, and back.
import type { Setting } from '../../shared/catalogue/catalogue.ts';
import type { Json } from '../../shared/json.ts';

export type Parsed<T> = { value: T } | { fault: string };

export function textOf({ input }: Setting, value: Json): string {
  if (input === 'options') return JSON.stringify(value);
  if (value === null) return '';
  return typeof value === 'string' ? value : JSON.stringify(value);
}

/** Reads a field's text, and checks it against the setting's own type. */
export function valueIn(setting: Setting, text: string): Parsed<Json> {
  const read = readText(setting, text);
  if ('fault' in read) return read;
  const checked = setting.type.safeParse(read.value);
  if (checked.success) return { value: checked.data };
  return { fault: `${setting.name}: ${checked.error.issues[0]?.message ?? 'this is not a value that it can take'}` };
}

function readText({ name, input, type, required }: Setting, text: string): Parsed<Json> {
  if (text === '' && !required && type.safeParse(null).success) return { value: null };
  if (input === 'text' || input === 'template') return { value: text };
  if (input === 'number') {
    const value = text.trim() === '' ? Number.NaN : Number(text);
    return Number.isFinite(value) ? { value } : { fault: `${name}: expected a number` };
  }
  // A lone path or field name needs no quotes, and nor does a template.
  if (input === 'json' && !/^\s*(?:[["]|\{(?![{%]))/.test(text) && type.safeParse(text).success) return { value: text };
  try {
    return { value: JSON.parse(text) };
  } catch {
    return { fault: `${name}: expected JSON, such as ["a", "b"]` };
  }
}
