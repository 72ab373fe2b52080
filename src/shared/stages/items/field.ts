// Reading one value from a row: by a field's name, a dotted path, or a template.
import { isObject, type Json, type JsonObject } from '../../json.ts';
import { InputError } from '../../problem.ts';
import { suggest } from '../../suggest.ts';
import { compileValue } from '../../template/template.ts';

/** Gives undefined where the row has no such field. A template throws instead. */
export type Field = (scope: JsonObject, fileName: string) => Json | undefined;

/** What prompts and filters see of a row. There, a field of the row's own that is named `file` wins. */
export function scopeOf(row: JsonObject, fileName: string): JsonObject {
  return { file: stemOf(fileName), ...row };
}

/** A file's name up to its first dot. */
export function stemOf(fileName: string): string {
  return (fileName.split(/[\\/]/).at(-1) ?? '').split('.')[0] ?? '';
}

function walk(value: Json | undefined, path: string): Json | undefined {
  if (typeof value !== 'object' || value === null) return undefined;
  const step = (key: string): Json | undefined => {
    if (Array.isArray(value)) return /^-?\d+$/.test(key) ? value.at(Number(key)) : undefined;
    return Object.hasOwn(value, key) ? value[key] : undefined;
  };
  // A name may itself hold a dot, so the whole is tried before each way of splitting it.
  let found = step(path);
  for (let dot = path.indexOf('.'); found === undefined && dot >= 0; dot = path.indexOf('.', dot + 1)) {
    found = walk(step(path.slice(0, dot)), path.slice(dot + 1));
  }
  return found;
}

export function compileField(source: string): Field {
  if (!/\{[{%]/.test(source)) return (scope) => walk(scope, source);
  const template = compileValue(source);
  return (scope, fileName) => template({ ...scope, file: stemOf(fileName) });
}

function fieldNames(row: JsonObject): string[] {
  return Object.entries(row).flatMap(([name, value]) => [
    name,
    ...(isObject(value) ? Object.keys(value).map((inner) => `${name}.${inner}`) : []),
  ]);
}

export function missingField(source: string, scope: JsonObject, lead = 'the row has no'): InputError {
  const names = fieldNames(scope);
  const hint = [suggest(source, names), `Its fields are: ${names.slice(0, 30).join(', ')}.`].filter(Boolean).join(' ');
  return new InputError('missing_field', `${lead} field "${source}"`, { hint });
}

/** One value as text. Truth values are spelled as templates, and Python, spell them. */
export function asText(value: Json): string | null {
  if (typeof value === 'boolean') return value ? 'True' : 'False';
  if (value === null || typeof value !== 'object') return value === null ? null : String(value);
  const [what, example] = Array.isArray(value) ? ['a list', '0'] : ['a table', Object.keys(value)[0] ?? 'name'];
  throw new InputError('not_one_value', `gives ${what}, where one value is needed`, {
    hint: `Pick one with a dotted path that ends in ".${example}", or with a template.`,
  });
}
