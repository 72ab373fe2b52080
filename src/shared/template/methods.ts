// The Python methods that templates call. None changes its subject, since rows are shared between templates.
import { type Builtin, builtin, REQUIRED, table } from './builtin.ts';
import { formatWithBraces, pad } from './format.ts';
import { join, represent } from './print.ts';
import { capitalize, codePoints, replace, SPACES, split, splitFromRight, splitLines, strip } from './python-text.ts';
import {
  asInteger,
  asText,
  type Callable,
  type Dict,
  elementsOf,
  entriesOf,
  equal,
  fail,
  isDict,
  lookUp,
  sequence,
  truthy,
  type Value,
} from './values.ts';

const optionalText = (value: Value): string | null => (value === null ? null : asText(value));
const plain = (run: (text: string) => Value): Builtin<string> => builtin({}, run);
const withText = (run: (text: string, other: string) => Value): Builtin<string> =>
  builtin({ text: REQUIRED }, (subject: string, { text }) => run(subject, asText(text)));
const stripping = (sides: 'left' | 'right' | 'both'): Builtin<string> =>
  builtin({ chars: null }, (text: string, { chars }) => strip(text, sides, optionalText(chars)));
const splitting = (run: typeof split): Builtin<string> =>
  builtin({ sep: null, maxsplit: -1 }, (text: string, { sep, maxsplit }) =>
    run(text, optionalText(sep), asInteger(maxsplit)),
  );
const atEdge = (test: 'startsWith' | 'endsWith'): Builtin<string> =>
  builtin({ text: REQUIRED }, (subject: string, { text }) =>
    (Array.isArray(text) ? text : [text]).some((edge) => subject[test](asText(edge))),
  );
const justifying = (align: string): Builtin<string> =>
  builtin({ width: REQUIRED, fillchar: ' ' }, (text: string, { width, fillchar }) => {
    if (codePoints(asText(fillchar)).length !== 1) fail('the fill must be one character');
    return pad(text, asInteger(width), align, asText(fillchar));
  });

function position(text: string, index: number): number {
  return index < 0 ? -1 : codePoints(text.slice(0, index)).length;
}

function found(index: number, sought: Value, within: Value): number {
  return index >= 0 ? index : fail(`${represent(sought).slice(0, 60)} is not in ${represent(within).slice(0, 200)}`);
}

function partition(text: string, separator: string, fromRight: boolean): Value {
  const [before = '', after] = (fromRight ? splitFromRight : split)(text, separator, 1);
  return sequence(
    'tuple',
    after !== undefined ? [before, separator, after] : fromRight ? ['', '', text] : [text, '', ''],
  );
}

export const isLower = (text: string): boolean => /\p{Lowercase}/u.test(text) && !/[\p{Uppercase}\p{Lt}]/u.test(text);
export const isUpper = (text: string): boolean => /\p{Uppercase}/u.test(text) && !/[\p{Lowercase}\p{Lt}]/u.test(text);
const ALL_SPACES = new RegExp(`^[${SPACES}]+$`);

const TEXT_METHODS = table<Builtin<string>>({
  capitalize: plain(capitalize),
  count: withText((text, part) => (part === '' ? codePoints(text).length + 1 : text.split(part).length - 1)),
  endswith: atEdge('endsWith'),
  find: withText((text, part) => position(text, text.indexOf(part))),
  format: formatWithBraces,
  index: withText((text, part) => found(position(text, text.indexOf(part)), part, text)),
  isalnum: plain((text) => /^[\p{L}\p{N}]+$/u.test(text)),
  isalpha: plain((text) => /^\p{L}+$/u.test(text)),
  isdecimal: plain((text) => /^\p{Nd}+$/u.test(text)),
  isdigit: plain((text) => {
    // Python counts "²" but not "½", by a property that JavaScript does not expose.
    if (/^[\p{Nd}\p{No}]+$/u.test(text) && /\p{No}/u.test(text)) fail(`it is not supported for "${text}"`);
    return /^\p{Nd}+$/u.test(text);
  }),
  islower: plain(isLower),
  isspace: plain((text) => ALL_SPACES.test(text)),
  isupper: plain(isUpper),
  join: builtin({ iterable: REQUIRED }, (text: string, { iterable }) => join(elementsOf(iterable), text, asText)),
  ljust: justifying('<'),
  lower: plain((text) => text.toLowerCase()),
  lstrip: stripping('left'),
  partition: withText((text, separator) => partition(text, separator, false)),
  removeprefix: withText((text, edge) => (text.startsWith(edge) ? text.slice(edge.length) : text)),
  removesuffix: withText((text, edge) => (text.endsWith(edge) ? text.slice(0, text.length - edge.length) : text)),
  replace: builtin({ old: REQUIRED, new: REQUIRED, count: -1 }, (text: string, bound) =>
    replace(text, asText(bound.old), asText(bound.new), asInteger(bound.count)),
  ),
  rfind: withText((text, part) => position(text, text.lastIndexOf(part))),
  rindex: withText((text, part) => found(position(text, text.lastIndexOf(part)), part, text)),
  rjust: justifying('>'),
  rpartition: withText((text, separator) => partition(text, separator, true)),
  rsplit: splitting(splitFromRight),
  rstrip: stripping('right'),
  split: splitting(split),
  splitlines: builtin({ keepends: false }, (text: string, { keepends }) => splitLines(text, truthy(keepends))),
  startswith: atEdge('startsWith'),
  strip: stripping('both'),
  title: plain((text) => text.replace(/\p{Cased}+/gu, capitalize)),
  upper: plain((text) => text.toUpperCase()),
  zfill: builtin({ width: REQUIRED }, (text: string, { width }) => pad(text, asInteger(width), '=', '0')),
});

const LIST_METHODS = table<Builtin<Value[]>>({
  count: builtin({ value: REQUIRED }, (list: Value[], { value }) => list.filter((part) => equal(part, value)).length),
  index: builtin({ value: REQUIRED }, (list: Value[], { value }) =>
    found(
      list.findIndex((part) => equal(part, value)),
      value,
      list,
    ),
  ),
});

export function pairsOf(dict: Dict): Value[][] {
  return entriesOf(dict).map((pair) => sequence('tuple', pair));
}

const DICT_METHODS = table<Builtin<Dict>>({
  get: builtin({ key: REQUIRED, default: null }, (dict: Dict, bound) => {
    const value = lookUp(dict, bound.key);
    return value === undefined ? bound.default : value;
  }),
  items: builtin({}, (dict: Dict) => sequence('view', pairsOf(dict))),
  keys: builtin({}, (dict: Dict) => sequence('view', elementsOf(dict))),
  values: builtin({}, (dict: Dict) =>
    sequence(
      'view',
      entriesOf(dict).map(([, value]) => value),
    ),
  ),
});

export function methodOf(subject: Value, name: string): Callable | undefined {
  if (typeof subject === 'string') return bind(TEXT_METHODS.get(name), subject);
  if (Array.isArray(subject)) return bind(LIST_METHODS.get(name), subject);
  return isDict(subject) ? bind(DICT_METHODS.get(name), subject) : undefined;
}

export function methodNames(subject: Value): string[] {
  if (typeof subject === 'string') return [...TEXT_METHODS.keys()];
  return Array.isArray(subject) ? [...LIST_METHODS.keys()] : [];
}

function bind<Subject>(method: Builtin<Subject> | undefined, subject: Subject): Callable | undefined {
  return method && ((positional, named) => method(subject, positional, named));
}
