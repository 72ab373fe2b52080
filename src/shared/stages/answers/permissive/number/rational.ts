/** An exact value, so that a long integer keeps every digit. The denominator is never negative. */
export interface Rational {
  numerator: bigint;
  denominator: bigint;
}

const significantDigits = 12;

export function whole(value: number | bigint): Rational {
  return { numerator: BigInt(value), denominator: 1n };
}

export function fromDigits(integer: string, fraction = ''): Rational {
  return { numerator: BigInt(`0${integer}${fraction}`), denominator: 10n ** BigInt(fraction.length) };
}

export function add(one: Rational, other: Rational): Rational {
  return {
    numerator: one.numerator * other.denominator + other.numerator * one.denominator,
    denominator: one.denominator * other.denominator,
  };
}

export function multiply(one: Rational, other: Rational): Rational {
  return { numerator: one.numerator * other.numerator, denominator: one.denominator * other.denominator };
}

export function divide(one: Rational, { numerator, denominator }: Rational): Rational {
  const sign = numerator < 0n ? -1n : 1n;
  return multiply(one, { numerator: sign * denominator, denominator: sign * numerator });
}

export function power({ numerator, denominator }: Rational, exponent: number): Rational {
  const times = BigInt(Math.abs(exponent));
  const raised = { numerator: numerator ** times, denominator: denominator ** times };
  return exponent < 0 ? divide(whole(1), raised) : raised;
}

/** A plain decimal: exact if it terminates, else rounded. Null for a division by zero. */
export function toDecimal({ numerator, denominator }: Rational): string | null {
  if (denominator === 0n) return null;
  if (denominator === 1n) return String(numerator);
  const size = numerator < 0n ? -numerator : numerator;
  // A decimal that terminates needs no more places than its denominator has bits.
  let places = denominator.toString(2).length;
  if ((size * 10n ** BigInt(places)) % denominator !== 0n) {
    const shift = String(denominator).length;
    const magnitude = String((size * 10n ** BigInt(shift)) / denominator).length - shift;
    places = Math.max(1, significantDigits - magnitude);
  }
  const rounded = (2n * size * 10n ** BigInt(places) + denominator) / (2n * denominator);
  const digits = String(rounded).padStart(places + 1, '0');
  const point = digits.length - places;
  let end = digits.length;
  while (end > point && digits[end - 1] === '0') end -= 1;
  return `${numerator < 0n ? '-' : ''}${digits.slice(0, point)}${end > point ? '.' : ''}${digits.slice(point, end)}`;
}
