import { wordMap } from '../text/patterns.js';

/** A number as written, before any sign, scale or unit. */
export interface Numeral {
  value: number;
  decimals: number;
  /** Its digits without separators. */
  digits: string;
}

const PLAIN = /^(?:\d*\.)?\d+$/;
const GROUPED = /^(?:[1-9]\d{0,2}(?:[,' ]\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.\d+)?$/;
const CONTINENTAL = /^(?:[1-9]\d{0,2}(?:[.' ]\d{3})+|\d+)(?:,\d+)?$/;
const LONGEST = 40;

/** Reads `1,234.5`, `1.234,5`, `1 234` and `12,34,567`. Where both readings fit, `continental` decides. */
export function readNumeral(written: string, continental: boolean): Numeral | undefined {
  if (written.length > LONGEST) return undefined;
  const english = PLAIN.test(written) || GROUPED.test(written);
  let plain: string;
  if ((continental || !english) && CONTINENTAL.test(written)) {
    plain = written.replace(/[.' ]/g, '').replace(',', '.');
  } else if (english) plain = written.replace(/[,' ]/g, '');
  else return undefined;
  const point = plain.indexOf('.');
  return {
    value: Number(plain),
    decimals: point < 0 ? 0 : plain.length - point - 1,
    digits: point < 0 ? plain : plain.replace('.', ''),
  };
}

const counted = (words: string, first: number, step = 1): [string, number][] =>
  words.split(' ').map((word, index) => [word, first + index * step]);

const GERMAN_TENS = counted('zwanzig dreisig vierzig funfzig sechzig siebzig achtzig neunzig', 20, 10);
const GERMAN_COMPOUNDS = GERMAN_TENS.flatMap(([tens, value]) =>
  counted('ein zwei drei vier funf sechs sieben acht neun', 1).map(([ones, more]): [string, number] => [
    `${ones}und${tens}`,
    value + more,
  ]),
);

export const CARDINALS: ReadonlyMap<string, number> = new Map([
  ...counted('zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen', 0),
  ...counted('fifteen sixteen seventeen eighteen nineteen', 15),
  ...counted('twenty thirty forty fifty sixty seventy eighty ninety', 20, 10),
  ...counted('zwei drei vier funf sechs sieben acht neun zehn', 2),
  ...counted('zwolf dreizehn vierzehn funfzehn', 12),
  ...GERMAN_TENS,
  ...GERMAN_COMPOUNDS,
  ...counted('veinte treinta cuarenta cincuenta sesenta setenta ochenta noventa', 20, 10),
  ...counted('vingt trente quarante cinquante soixante', 20, 10),
  ...counted('dos tres cuatro cinco seis siete ocho nueve diez', 2),
  ...counted('doce trece catorce', 12),
  ...counted('deux trois quatre cinq', 2),
  ...counted('huit neuf dix onze douze treize quatorze quinze', 8),
  ...wordMap({
    twice: 2,
    thrice: 3,
    chaar: 4,
    'panch paanch': 5,
    saat: 7,
    aath: 8,
  }),
]);

export const ORDINALS: ReadonlyMap<string, number> = new Map([
  ...counted('first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth', 1),
  ...counted('thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth', 13),
  ['thirtieth', 30],
]);

const MULTIPLES = wordMap({ thousand: 1e3, million: 1e6, billion: 1e9 });
const HALF = ' and a half';
const NEXT_WORD = /(?:,? and | y |,? |-)([a-z]{3,12})\b/y;

/** Reads on from a number word, as in "two hundred and forty-five". A last scale word is left unread. */
export function readSpelled(folded: string, first: string, from: number): { value: number; end: number } {
  let group = CARDINALS.get(first) ?? 0;
  let total = 0;
  let last = group;
  let read = { value: group, end: from };
  let at = from;
  for (let words = 0; words < 16; words += 1) {
    NEXT_WORD.lastIndex = at;
    const next = NEXT_WORD.exec(folded);
    const word = next?.[1] ?? '';
    const small = CARDINALS.get(word);
    const multiple = MULTIPLES.get(word);
    const joined = next?.[0].length === word.length + 1 || next?.[0] === ` y ${word}`;
    if (small !== undefined && (last >= 100 || (joined && last >= 20 && small < 10))) {
      group += small;
      last = small;
    } else if (small !== undefined && joined && words === 0 && group >= 17 && group <= 20 && small >= 10) {
      // A year, as in "nineteen thirty-two".
      group = group * 100 + small;
      last = small;
    } else if (word === 'hundred' && joined && group > 0 && group < 100) {
      group *= 100;
      last = 100;
    } else if (word === 'dozen' && joined && words === 0) {
      group *= 12;
      last = 12;
    } else if (multiple && joined && group > 0) {
      total += group * multiple;
      group = 0;
      last = multiple;
    } else break;
    at = NEXT_WORD.lastIndex;
    if (!multiple || read.value * multiple !== total) read = { value: total + group, end: at };
  }
  return folded.startsWith(HALF, read.end) ? { value: read.value + 0.5, end: read.end + HALF.length } : read;
}
