// Whether an answer is the gold one.
import type { Settings } from '../../catalogue/catalogue.ts';

type Comparing = Pick<Settings, 'scoring.compare' | 'parsing.case' | 'parsing.whitespace'>;

// Separators count only where they group thousands (or lakhs), so that "1,2" is not twelve.
const DECIMAL =
  /^([-+−]?)(\d{1,3}(?:(?:,\d{2,3})*,\d{3}|(?:[ \u00a0\u2009\u202f]\d{3})+)|\d*)(?:\.(\d*))?(?:e([-+]?\d{1,3}))?$/i;

/** One spelling for each value, exact at any length; null for text that is no number. */
export function decimalOf(text: string): string | null {
  const match = DECIMAL.exec(text.trim());
  if (!match) return null;
  const [, sign, whole = '', fraction = '', exponent = '0'] = match;
  const digits = whole.replace(/\D/g, '') + fraction;
  if (digits === '') return null;
  let end = digits.length;
  while (digits[end - 1] === '0') end--;
  if (end === 0) return '0';
  const power = Number(exponent) - fraction.length + digits.length - end;
  return `${sign && sign !== '+' ? '-' : ''}${digits.slice(0, end).replace(/^0+/, '')}e${power}`;
}

export function makeComparer(settings: Comparing): (answer: string, gold: string) => boolean {
  const fold = (text: string): string => {
    const cased = settings['parsing.case'] === 'fold' ? text.toLowerCase() : text;
    return settings['parsing.whitespace'] === 'fold' ? cased.trim().replace(/\s+/g, ' ') : cased;
  };
  return (rawAnswer, rawGold) => {
    const [answer, gold] = [fold(rawAnswer), fold(rawGold)];
    if (answer === gold) return true;
    if (settings['scoring.compare'] === 'contains') return gold !== '' && answer.includes(gold);
    if (settings['scoring.compare'] === 'string') return false;
    const value = decimalOf(answer);
    return value !== null && value === decimalOf(gold);
  };
}
