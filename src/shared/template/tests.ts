// What may follow "is".
import { type Builtin, builtin, REQUIRED, table } from './builtin.ts';
import { isLower, isUpper } from './methods.ts';
import { COMPARISONS } from './operators.ts';
import { print } from './print.ts';
import { asNumber, fail, isDict, isFloat, Missing, numberOf, usable, type Value } from './values.ts';

const plain = (run: (value: Value) => boolean): Builtin => builtin({}, run);
const comparing = (sign: string): Builtin =>
  builtin({ other: REQUIRED }, (value: Value, { other }) => COMPARISONS.get(sign)?.(value, other) ?? null);
const isCollection = (value: Value): boolean => typeof value === 'string' || Array.isArray(value) || isDict(value);

export const TESTS = table<Builtin>({
  ...Object.fromEntries(['==', '!=', '<', '<=', '>', '>=', 'in'].map((sign) => [sign, comparing(sign)])),
  boolean: plain((value) => typeof value === 'boolean'),
  callable: plain((value) => typeof value === 'function'),
  defined: plain((value) => !(value instanceof Missing)),
  divisibleby: builtin(
    { num: REQUIRED },
    (value: Value, { num }) => asNumber(value) % (asNumber(num) || fail('division by zero')) === 0,
  ),
  eq: comparing('=='),
  equalto: comparing('=='),
  even: plain((value) => asNumber(value) % 2 === 0),
  false: plain((value) => value === false),
  float: plain(isFloat),
  ge: comparing('>='),
  greaterthan: comparing('>'),
  gt: comparing('>'),
  integer: plain((value) => typeof value === 'number' && !isFloat(value)),
  iterable: plain((value) => usable(value) instanceof Missing || isCollection(value)),
  le: comparing('<='),
  lessthan: comparing('<'),
  lower: plain((value) => isLower(print(value))),
  lt: comparing('<'),
  mapping: plain(isDict),
  ne: comparing('!='),
  none: plain((value) => value === null),
  number: plain((value) => numberOf(value) !== undefined),
  odd: plain((value) => Math.abs(asNumber(value) % 2) === 1),
  sameas: builtin({ other: REQUIRED }, (value: Value, { other }) =>
    other === null || typeof other === 'boolean' ? value === other : fail('it supports only true, false and none'),
  ),
  sequence: plain((value) => (value instanceof Missing ? !value.strict : isCollection(value))),
  string: plain((value) => typeof value === 'string'),
  true: plain((value) => value === true),
  undefined: plain((value) => value instanceof Missing),
  upper: plain((value) => isUpper(print(value))),
});
