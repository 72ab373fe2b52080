// What may follow "|", with the parameters and the quirks of Jinja2 3.1.
import { InputError } from '../problem.ts';
import { suggest } from '../suggest.ts';
import { access } from './access.ts';
import { type Builtin, builtin, REQUIRED, table } from './builtin.ts';
import { fixed, formatWithPercent, pad } from './format.ts';
import { counted } from './limits.ts';
import { pairsOf } from './methods.ts';
import { add } from './operators.ts';
import { join, print, printJson } from './print.ts';
import { capitalize, codePoints, parseNumber, replace, reverse, SPACES, splitLines, strip } from './python-text.ts';
import { TESTS } from './tests.ts';
import {
  asInteger,
  asNumber,
  asText,
  compare,
  describe,
  elementsOf,
  equal,
  fail,
  float,
  integer,
  isDict,
  isFloat,
  Missing,
  numberOf,
  sequence,
  truthy,
  type Value,
} from './values.ts';

const onText = (run: (text: string) => Value): Builtin => builtin({}, (value: Value) => run(print(value)));
const TITLE_WORD = new RegExp(`([^-({[<${SPACES}])([^-({[<${SPACES}]*)`, 'gu');

export function known(kind: 'filter' | 'test', all: ReadonlyMap<string, Builtin>, name: string): Builtin {
  return all.get(name) ?? fail(`the ${kind} "${name}" is unknown or not supported`, suggest(name, [...all.keys()]));
}

/** Jinja2's own, which is made safe for HTML. */
export const htmlSafeJson: Builtin = builtin({ indent: null }, (value: Value, { indent }) =>
  printJson(value, { escaped: /[<>&'\x7f-\uffff]/g, indent: indentation(indent), separators: null, sortKeys: true }),
);

export function indentation(width: Value): string | null {
  return width === null || typeof width === 'string' ? width : pad('', asInteger(width), '<');
}

function toNumber(value: Value): number | undefined {
  if (value instanceof Missing) throw value.error();
  return typeof value === 'string' ? parseNumber(value) : numberOf(value);
}

const length = builtin(
  {},
  (value: Value) => (typeof value === 'string' ? codePoints(value) : elementsOf(value)).length,
);
const orDefault = builtin({ default_value: '', boolean: false }, (value: Value, bound) =>
  value instanceof Missing || (truthy(bound.boolean) && !truthy(value)) ? bound.default_value : value,
);

const SCALAR_FILTERS: Record<string, Builtin> = {
  abs: builtin({}, (value: Value) => (isFloat(value) ? float : integer)(Math.abs(asNumber(value)))),
  capitalize: onText(capitalize),
  count: length,
  d: orDefault,
  default: orDefault,
  float: builtin({ default: float(0) }, (value: Value, bound) => {
    const number = toNumber(value);
    return number === undefined ? bound.default : float(number);
  }),
  format: (value, positional, named) =>
    formatWithPercent(print(value), named.size > 0 ? new Map(named) : sequence('tuple', positional)),
  indent: builtin({ width: 4, first: false, blank: false }, (value: Value, { width, first, blank }) => {
    const margin = indentation(width) ?? '';
    return join([...splitLines(`${asText(value)}\n`).entries()], '\n', ([at, line]) =>
      (at === 0 ? truthy(first) : line !== '' || truthy(blank)) ? margin + line : line,
    );
  }),
  int: builtin({ default: 0 }, (value: Value, bound) => {
    const number = toNumber(value);
    return number === undefined || Number.isNaN(number) ? bound.default : integer(Math.trunc(number));
  }),
  length,
  lower: onText((text) => text.toLowerCase()),
  replace: builtin({ old: REQUIRED, new: REQUIRED, count: null }, (value: Value, bound) =>
    replace(print(value), print(bound.old), print(bound.new), asInteger(bound.count ?? -1)),
  ),
  round: builtin({ precision: 0, method: 'common' }, (value: Value, { precision, method }) => {
    const [number, digits] = [asNumber(value), asInteger(precision)];
    if (method === 'ceil' || method === 'floor') return float((Math[method](number * 10 ** digits) + 0) / 10 ** digits);
    if (method !== 'common') fail('the method must be common, ceil or floor');
    return (isFloat(value) ? float : integer)(Number(fixed(number, digits)));
  }),
  safe: onText((text) => text),
  string: onText((text) => text),
  title: onText((text) =>
    text.replace(TITLE_WORD, (_, head: string, tail: string) => head.toUpperCase() + tail.toLowerCase()),
  ),
  trim: builtin({ chars: null }, (value: Value, { chars }) =>
    strip(print(value), 'both', chars === null ? null : asText(chars)),
  ),
  upper: onText((text) => text.toUpperCase()),
  wordcount: onText((text) => text.match(/[\p{L}\p{N}_]+/gu)?.length ?? 0),
};

/** The filters for one dialect. `strict` is the kind of undefined that they make. */
export function createFilters(strict: boolean, tojson: Builtin): ReadonlyMap<string, Builtin> {
  function follow(value: Value, path: Value): Value {
    if (path === null) return value;
    const keys =
      typeof path === 'string' ? path.split('.').map((key) => (/^\d+$/.test(key) ? Number(key) : key)) : [path];
    return keys.reduce<Value>((owner, key) => access(owner, key, strict), value);
  }

  function keyOf(value: Value, how: { attribute: Value; case_sensitive: Value }): Value {
    const key = follow(value, how.attribute);
    return typeof key === 'string' && !truthy(how.case_sensitive) ? counted(key).toLowerCase() : key;
  }

  function sorted(elements: Value[], how: { attribute: Value; case_sensitive: Value; reverse: Value }): Value[] {
    const direction = truthy(how.reverse) ? -1 : 1;
    return elements.toSorted((a, b) => direction * compare(keyOf(a, how), keyOf(b, how)));
  }

  function orMissing(value: Value | undefined): Value {
    return value !== undefined
      ? value
      : new Missing(strict, () => new InputError('missing_field', 'the list is empty'));
  }

  const extreme = (direction: number): Builtin =>
    builtin({ case_sensitive: false, attribute: null }, (value: Value, how) =>
      orMissing(sorted(elementsOf(value), { ...how, reverse: direction > 0 })[0]),
    );

  const selecting =
    (wanted: boolean, byAttribute: boolean): Builtin =>
    (value, positional, named) => {
      const path = byAttribute ? (positional[0] ?? fail('it needs the name of a field')) : null;
      const [name, ...rest] = positional.slice(byAttribute ? 1 : 0);
      const test: Builtin = name === undefined ? truthy : known('test', TESTS, asText(name));
      const elements = truthy(value) ? elementsOf(value) : [];
      return sequence(
        'generator',
        elements.filter((element) => test(follow(element, path), rest, named) === wanted),
      );
    };

  const mapToAttribute = builtin({ attribute: REQUIRED, default: null }, (element: Value, bound) => {
    const value = follow(element, bound.attribute);
    return value instanceof Missing && bound.default !== null ? bound.default : value;
  });

  const pairs = (value: Value): Value[] =>
    isDict(value) ? pairsOf(value) : fail(`an object is needed, not ${describe(value)}`);

  const filters: ReadonlyMap<string, Builtin> = table<Builtin>({
    ...SCALAR_FILTERS,
    dictsort: builtin({ case_sensitive: false, by: 'key', reverse: false }, (value: Value, how) => {
      if (how.by !== 'key' && how.by !== 'value') fail('it sorts by "key" or "value"');
      return sorted(pairs(value), { ...how, attribute: how.by === 'key' ? 0 : 1 });
    }),
    first: builtin({}, (value: Value) => orMissing(elementsOf(value)[0])),
    items: builtin({}, (value: Value) => sequence('generator', value instanceof Missing ? [] : pairs(value))),
    join: builtin({ d: '', attribute: null }, (value: Value, { d, attribute }) =>
      join(elementsOf(value), print(d), (element) => print(follow(element, attribute))),
    ),
    last: builtin({}, (value: Value) => orMissing(elementsOf(value).at(-1))),
    list: builtin({}, (value: Value) => [...elementsOf(value)]),
    map: (value, [name, ...rest], named) => {
      const filter = name === undefined ? mapToAttribute : known('filter', filters, asText(name));
      const elements = truthy(value) ? elementsOf(value) : [];
      return sequence(
        'generator',
        elements.map((element) => counted(filter(counted(element), [...rest], named))),
      );
    },
    max: extreme(1),
    min: extreme(-1),
    reject: selecting(false, false),
    rejectattr: selecting(false, true),
    reverse: builtin({}, (value: Value) =>
      typeof value === 'string' ? reverse(value) : sequence('generator', elementsOf(value).toReversed()),
    ),
    select: selecting(true, false),
    selectattr: selecting(true, true),
    sort: builtin({ reverse: false, case_sensitive: false, attribute: null }, (value: Value, how) =>
      sorted(elementsOf(value), how),
    ),
    sum: builtin({ attribute: null, start: 0 }, (value: Value, { attribute, start }) =>
      elementsOf(value).reduce<Value>((total, element) => counted(add(total, follow(element, attribute))), start),
    ),
    tojson,
    unique: builtin({ case_sensitive: false, attribute: null }, (value: Value, how) => {
      const elements = elementsOf(value);
      const keys = elements.map((element) => keyOf(element, how));
      return sequence(
        'generator',
        elements.filter((_, at) => keys.findIndex((key) => equal(key, keys[at] ?? null)) === at),
      );
    }),
  });
  return filters;
}
