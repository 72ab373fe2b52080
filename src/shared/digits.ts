const DIGIT = /\p{Nd}/u;

/** Any script's decimal digit as one of 0 to 9. Unicode lays each script's digits out in a run that starts at zero. */
export function digitValue(digit: string): string {
  const code = digit.codePointAt(0) ?? 0;
  let zero = code;
  while (DIGIT.test(String.fromCodePoint(zero - 1))) zero--;
  return String((code - zero) % 10);
}
