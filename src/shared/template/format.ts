// The common part of Python's `%` and str.format(). What is not covered is refused.
import { checkLength } from './limits.ts';
import { print, represent } from './print.ts';
import {
  asInteger,
  asNumber,
  describe,
  fail,
  integer,
  isDict,
  kindOf,
  lookUp,
  numberOf,
  type Value,
} from './values.ts';

/** Rounds a tie to the even digit, as Python does; `toFixed` rounds it away from zero. */
export function fixed(number: number, digits: number): string {
  if (!(Math.abs(number) < 1e21) || digits < 0 || digits > 20) fail(`${number} cannot be rounded to ${digits} digits`);
  const exact = Math.abs(number).toFixed(100);
  const cut = exact.indexOf('.') + 1 + digits;
  const kept = exact.slice(0, digits === 0 ? cut - 1 : cut);
  const isTieAboveEven = /^50*$/.test(exact.slice(cut)) && /[02468]$/.test(kept);
  return (number < 0 || Object.is(number, -0) ? '-' : '') + (isTieAboveEven ? kept : Math.abs(number).toFixed(digits));
}

/** Pads to a width in code points. "=" puts the padding after a sign. */
export function pad(text: string, width: number, align: string, fill = ' '): string {
  checkLength(width);
  const room = Math.max(0, width - [...text].length);
  if (align === '=') return text.replace(/^[-+]?/, (sign) => sign + fill.repeat(room));
  const before = align === '<' ? 0 : align === '>' ? room : Math.floor(room / 2);
  return fill.repeat(before) + text + fill.repeat(room - before);
}

export function formatWithPercent(pattern: string, values: Value): string {
  const queue = Array.isArray(values) && kindOf(values) === 'tuple' ? [...values] : [values];
  let length = 0;
  const text = pattern.replace(
    /%(?:\(([^()]*)\))?([-0]?)(\d*)(?:\.(\d+))?(.?)/gs,
    (whole: string, key: string | undefined, flag: string, width: string, digits: string | undefined, type: string) => {
      if (whole === '%%') return '%';
      const isText = type === 's' || type === 'r';
      if (type !== 'f' && !(/[srdi]/.test(type) && digits === undefined)) unsupported(whole);
      const value = key === undefined ? queue.shift() : isDict(values) ? lookUp(values, key) : undefined;
      if (value === undefined) fail(`there is no value for "${whole}"`);
      const align = flag === '-' ? '<' : flag === '0' && !isText ? '=' : '>';
      const field = pad(convert(value, type, digits), Number(width), align, align === '=' ? '0' : ' ');
      length += field.length;
      checkLength(length);
      return field;
    },
  );
  if (queue.length > 0 && !isDict(values))
    fail(`the format ${JSON.stringify(pattern)} has too few places for its values`);
  return text;
}

function convert(value: Value, type: string, digits: string | undefined): string {
  if (type === 's') return print(value);
  if (type === 'r') return represent(value);
  return type === 'f' ? fixed(asNumber(value), Number(digits ?? 6)) : String(integer(Math.trunc(asNumber(value))));
}

export function formatWithBraces(pattern: string, positional: Value[], named: ReadonlyMap<string, Value>): string {
  let next = 0;
  let length = 0;
  return pattern.replace(
    /\{\{|\}\}|\{([\p{L}\d_]*)(?:!([rs]))?(?::([^{}]*))?\}|\{[^{}]*\}?|\}/gu,
    (whole: string, key: string | undefined, conversion: string | undefined, specification: string | undefined) => {
      if (whole === '{{' || whole === '}}') return whole.slice(1);
      if (key === undefined) unsupported(whole);
      const value = key === '' ? positional[next++] : /^\d+$/.test(key) ? positional[Number(key)] : named.get(key);
      if (value === undefined) fail(`there is no value for "${whole}"`);
      const converted = conversion ? convert(value, conversion, undefined) : value;
      const field = specification ? formatField(converted, specification) : print(converted);
      length += field.length;
      checkLength(length);
      return field;
    },
  );
}

function formatField(value: Value, specification: string): string {
  const parts = /^(?:(.)?([<>^]))?(0)?(\d*)(?:\.(\d+)(?=[f%]))?([sdf%]?)$/su.exec(specification);
  if (!parts) unsupported(`{:${specification}}`);
  const [, fill, align, zero, width, digits = '6', type = ''] = parts;
  const isText = typeof value === 'string';
  if (isText ? /[df%]/.test(type) : type === 's' || numberOf(value) === undefined) {
    fail(`the format "{:${specification}}" does not suit ${describe(value)}`);
  }
  let text = print(typeof value === 'boolean' ? Number(value) : value);
  if (type === 'd') text = String(asInteger(value));
  if (type === 'f') text = fixed(asNumber(value), Number(digits));
  if (type === '%') text = `${fixed(asNumber(value) * 100, Number(digits))}%`;
  return pad(text, Number(width), align ?? (isText ? '<' : zero ? '=' : '>'), fill ?? zero ?? ' ');
}

function unsupported(format: string): never {
  return fail(
    `the format "${format}" is not supported`,
    'Supported are %s, %d, %.2f, {}, {name}, {:d} and {:.2f}, with widths.',
  );
}
