// Reads numbers that are spelt out: English and Chinese ones in full, small ones in other languages.

import { matchFrom, pattern } from '../scan.ts';
import { anyOf, placesOf, words } from '../vocabulary/words.ts';
import type { Numeral } from './digits.ts';
import { add, divide, fromDigits, type Rational, whole } from './rational.ts';

const small = `zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
  seventeen eighteen nineteen`.split(/\s+/);
const tens = 'twenty thirty forty fifty sixty seventy eighty ninety'.split(' ');
const englishValues = new Map([
  ...small.map((word, value): [string, number] => [word, value]),
  ...tens.map((word, place): [string, number] => [word, 20 + 10 * place]),
]);
const parts = 'half third quarter fifth sixth seventh eighth ninth tenth'.split(' ');

/** Words that multiply the number before them. */
const scales = new Map(
  Object.entries({
    12: 'dozen',
    100: 'hundred 百',
    1000: 'thousand 千 천 الف الاف тысяч тысячи हजार',
    10000: '万 萬 만',
    100000: 'lakh lakhs लाख',
    1000000: 'million millions millones millón millionen milhões миллион миллиона миллионов مليون ملايين',
    10000000: 'crore crores',
    100000000: '亿 億 억',
    1000000000: 'billion milliards milliarden مليار',
    1000000000000: 'trillion',
  }).flatMap(([value, names]) => names.split(' ').map((name): [string, number] => [name, Number(value)])),
);
const scaleWord = pattern('y')` ?(${anyOf([...scales.keys()].join(', '))})(?![米克瓦卡分])`;

const digitWord = anyOf(small.slice(0, 10).join(', '));
const belowHundred = `(?:${anyOf(tens.join(', '))}(?:[ -]${digitWord})?|${anyOf(small.join(', '))})`;
const englishScale = anyOf('dozen, hundred, thousand, million, billion, trillion');
const englishNumber = pattern('y')`
  (${belowHundred}|a(?= ${englishScale}| half\b))((?: ${englishScale}(?:(?:,| and)? ${belowHundred})?){0,8})
  (?: point((?: ${digitWord}){1,12})|[ -](${parts.join('|')}|fourth)s?\b)?`;
const andAHalf = / and a half\b/y;

const hanDigits = '零一二三四五六七八九';
const hanNumber =
  /([零〇一二两兩三四五六七八九十][零〇一二两兩三四五六七八九十百千万萬亿億]{0,30})(?:[点點]([零〇一二三四五六七八九]{1,20}))?/y;
/** Everyday words that begin with a numeral: "altogether", "surely", "very". */
const hanIdiom = /一[共定般样些起直下切]|十分(?![钟鐘之])|零下/y;
const counting = placesOf('counting');
const countingWord = pattern('y')`${words.counting}(?![ -](?:cent|mil|hundert|y |et ))`;

/** Where a spelt-out number may start in running prose. "One" and "一" are more often pronouns or parts of words. */
export const numberWordStart = `${anyOf([...englishValues.keys()].join(', '))}|[二两三四五六七八九十]|一(?=[十百千万])`;

export function readNumberWords(lower: string, offset: number): Numeral | null {
  const foreign = matchFrom(countingWord, lower, offset)?.[0] ?? '';
  const value = counting.get(foreign);
  const other = value === undefined ? null : { value: whole(value), end: offset + foreign.length };
  return readEnglish(lower, offset) ?? readHan(lower, offset) ?? other;
}

/** Takes in the "million" of "2.5 million", or the "万" of "3万". */
export function readScale(lower: string, offset: number): { factor: Rational; end: number } | null {
  const match = matchFrom(scaleWord, lower, offset);
  return match && { factor: whole(scales.get(match[1] ?? '') ?? 1), end: offset + match[0].length };
}

function readEnglish(lower: string, offset: number): Numeral | null {
  const match = matchFrom(englishNumber, lower, offset);
  if (!match) return null;
  const [found, head = '', tail = '', decimals = '', part] = match;
  let [total, group] = [0n, 0n];
  for (const word of (head + tail).split(/[ ,-]+/)) {
    const scale = BigInt(scales.get(word) ?? 0);
    if (scale >= 1000n) [total, group] = [total + group * scale, 0n];
    else if (scale > 0n) group *= scale;
    else group += BigInt(word === 'a' ? 1 : (englishValues.get(word) ?? 0));
  }
  const places = decimals.split(' ').map((word) => englishValues.get(word) ?? '');
  let value = fromDigits(String(total + group), places.join(''));
  if (part) value = divide(value, whole(part === 'fourth' ? 4 : parts.indexOf(part) + 2));
  const half = matchFrom(andAHalf, lower, offset + found.length)?.[0] ?? '';
  return { value: half ? add(value, fromDigits('0', '5')) : value, end: offset + found.length + half.length };
}

function readHan(lower: string, offset: number): Numeral | null {
  const match = matchFrom(hanNumber, lower, offset);
  if (!match || matchFrom(hanIdiom, lower, offset)) return null;
  const [found, integer = '', decimals = ''] = match;
  let [total, section, digits] = [0n, 0n, 0n];
  for (const character of integer) {
    const scale = BigInt(character === '十' ? 10 : (scales.get(character) ?? 0));
    if (scale === 0n) digits = digits * 10n + BigInt(hanDigit(character));
    else if (scale < 10000n) [section, digits] = [section + (digits || 1n) * scale, 0n];
    else [total, section, digits] = [total + (section + digits) * scale, 0n, 0n];
  }
  const value = fromDigits(String(total + section + digits), [...decimals].map(hanDigit).join(''));
  const end = offset + found.length;
  // "四分之三" is three parts of four.
  const numerator = lower.startsWith('分之', end) && lower[offset - 1] !== '之' ? readHan(lower, end + 2) : null;
  if (!numerator?.value) return { value, end };
  return { value: divide(numerator.value, value), end: numerator.end };
}

function hanDigit(character: string): number {
  return '两兩'.includes(character) ? 2 : Math.max(0, hanDigits.indexOf(character));
}
