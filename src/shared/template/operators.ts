import { table } from './builtin.ts';
import { formatWithPercent } from './format.ts';
import { checkLength } from './limits.ts';
import { print } from './print.ts';
import {
  asInteger,
  CONVERT_HINT,
  compare,
  contains,
  describe,
  equal,
  fail,
  float,
  integer,
  isFloat,
  kindOf,
  numberOf,
  sequence,
  type Value,
} from './values.ts';

export type Operator = (a: Value, b: Value) => Value;

function arithmetic(sign: string, run: (a: number, b: number) => number): Operator {
  return (a, b) => {
    const [left, right] = [numberOf(a), numberOf(b)];
    if (left === undefined || right === undefined) {
      return fail(`"${sign}" cannot combine ${describe(a)} and ${describe(b)}`, CONVERT_HINT);
    }
    if (right === 0 && ['/', '//', '%'].includes(sign)) fail('division by zero');
    const result = run(left, right);
    if (sign === '**' && !Number.isFinite(result)) fail(`${left} ** ${right} is not a finite real number`);
    return isFloat(a) || isFloat(b) || sign === '/' || (sign === '**' && right < 0) ? float(result) : integer(result);
  };
}

/** Python's remainder takes the sign of the divisor. */
function remainder(a: number, b: number): number {
  const rest = a % b;
  return rest === 0 ? 0 * b : rest < 0 !== b < 0 ? rest + b : rest;
}

function repeat(part: string | Value[], times: Value): Value {
  const count = Math.max(0, asInteger(times));
  checkLength(part.length * count);
  if (typeof part === 'string') return part.repeat(count);
  return sequence(
    kindOf(part),
    Array.from({ length: part.length * count }, (_, at) => part[at % part.length] ?? null),
  );
}

const sum = arithmetic('+', (a, b) => a + b);
const product = arithmetic('*', (a, b) => a * b);
const modulo = arithmetic('%', remainder);

export const add: Operator = (a, b) => {
  if (typeof a === 'string' && typeof b === 'string') return a + b;
  return Array.isArray(a) && Array.isArray(b) && kindOf(a) === kindOf(b)
    ? sequence(kindOf(a), [...a, ...b])
    : sum(a, b);
};

export const COMPARISONS = table<Operator>({
  '==': equal,
  '!=': (a, b) => !equal(a, b),
  '<': (a, b) => compare(a, b) < 0,
  '<=': (a, b) => compare(a, b) <= 0,
  '>': (a, b) => compare(a, b) > 0,
  '>=': (a, b) => compare(a, b) >= 0,
  in: (a, b) => contains(b, a),
  'not in': (a, b) => !contains(b, a),
});

export const OPERATORS = table<Operator>({
  ...Object.fromEntries(COMPARISONS),
  '+': add,
  '-': arithmetic('-', (a, b) => a - b),
  '*': (a, b) => {
    if (typeof a === 'string' || Array.isArray(a)) return repeat(a, b);
    return typeof b === 'string' || Array.isArray(b) ? repeat(b, a) : product(a, b);
  },
  '/': arithmetic('/', (a, b) => a / b),
  '//': arithmetic('//', (a, b) => Math.round((a - remainder(a, b)) / b) || 0 * (a / b)),
  '%': (a, b) => (typeof a === 'string' ? formatWithPercent(a, b) : modulo(a, b)),
  '**': arithmetic('**', (a, b) => a ** b),
  '~': (a, b) => print(a) + print(b),
});
