import { anyOf, matchAt, type Stretch, textBefore, wordMap } from '../text/patterns.js';
import { CARDINALS, type Numeral, readNumeral, readSpelled } from './numerals.js';
import { readSign, type Sign } from './sign.js';
import { CURRENCIES, joinKeys, MEASURES, type PhysicalUnit, SCALES } from './units.js';

/** A number with all that is written around it. `value` has neither sign nor scale. */
export interface Figure extends Numeral, Stretch {
  sign: Sign;
  scale: number | undefined;
  /** The scale is a note, as in "(in millions)". */
  noted: boolean;
  /** Percent and percentage points are 0.01, basis points 0.0001. */
  rate: number | undefined;
  currency: string | undefined;
  physicalUnit: PhysicalUnit | undefined;
  form: 'digits' | 'words' | 'ordinal' | 'fraction';
}

const END = '(?![a-z0-9])';
/** Rates are often said to move by "half a point". */
const PARTS_OF_A_POINT = wordMap({
  'half half_a': 0.5,
  'quarter quarter_of_a': 0.25,
  three_quarters_of_a: 0.75,
});
const POINT = /[ -](?:percentage )?point\b/y;
const NUMBER = new RegExp(
  `\\b${joinKeys(PARTS_OF_A_POINT)}(?=${POINT.source})` +
    `|\\d+(?:[.,']\\d+)*|\\.\\d+|\\b${anyOf([...CARDINALS.keys()].join(' '))}\\b` +
    '|\\ba(?= (?:(?<!half a )dozen|hundred|thousand|million|billion)\\b)',
  'g',
);
const SPACED_GROUPS = /(?: \d{3}(?!\d)){1,5}(?:[.,]\d{1,2}(?!\d))?(?![.,]\d)/y;
const CURRENCY_BEFORE = new RegExp(
  '(?:(?<![a-z])(?:us ?|ca?|au?|nz|hk|s|r)\\$' +
    '|(?<![a-z])(?:(?:usd|cad|aud|nzd|hkd|sgd) ?\\$?|eur|gbp|jpy|cny' +
    '|rmb|chf|inr|pkr|sek|nok|dkk|mxn|brl|krw|zar|pln|aed|rs\\.?)|[$€£¥₹₨₩₽]) {0,3}[(-]{0,2} ?$',
);
const EXPONENT = /e([+-]?\d{1,2})(?![a-z0-9])| ?[x×*] ?10\^\(?([+-]?\d{1,2})\)?/y;
const FRACTION = /(?:\/| \/ (?=\d+\.?$))([1-9]\d{0,2})(?![\d/]|[.,]\d| ?[=≈*×])/y;
const PART = / ([1-9])\/([2-9]|16)(?![\d/])| ?([¼½¾])/y;
const ORDINAL = /(?:st|nd|rd|th)\b/y;
const SCALE = new RegExp(`\\)?[ -]?(${joinKeys(SCALES)})${END}`, 'y');
const SCALE_NOTE =
  /,? ?(?:\((?:in )?|in )(?:usd |\$ ?)?(thousand|million|billion)s?\b(?: of [a-z]{3,8}| usd)?\)?/y;
const PERCENT = anyOf(
  `% percentage[_-]points? percent(?:age)? per_cent pct p\\.?p\\.? ppts? prozent(?:punkte?n?)? por_ciento
   puntos_porcentuales pour_?cent points?_de_pourcentage feesad fisad`,
);
const BASIS = anyOf('basis[_-]points? bps? basispunkte?n? puntos_basicos points?_de_base');
const RATE = new RegExp(`\\)?[ -]?(?:(${BASIS})${END}|%|${PERCENT}${END})`, 'y');
const CURRENCY_AFTER = new RegExp(
  `(?:\\)|(?<=mio|mrd|tsd)\\.)? ?(?:de |d'|of )?(${joinKeys(CURRENCIES)})(?<!\\d won)(?![a-z0-9]| ?\\d)`,
  'y',
);
const CENTS = /(?: ?¢| cents?\b| pence\b)/y;
const MEASURE = new RegExp(`[ -]?(${joinKeys(MEASURES)})${END}`, 'y');
const MULTIPLE = /x(?![a-z0-9])|:1(?![\d.]\d|\d)/y;
const LETTER = /[a-z_]/;
const GLUED_BEFORE = /(?:[a-z]-|\d:|[a-z]\.(?=$))$/;
const GLUED_AFTER = /[a-z]|:\d|-[kq]\b/y;

interface Notation {
  continental: boolean;
  /** In a table, a space parts two numbers rather than the thousands of one. */
  tabular?: boolean;
  /** Spares the work of reading digits that cannot be what is looked for. */
  skip?: (digits: string, end: number) => boolean;
}

function readCurrency(written: string): string | undefined {
  const name = written.replace(/[ (-]/g, '');
  return CURRENCIES.get(name) ?? CURRENCIES.get(name.slice(0, -1));
}

function readScale(text: string, figure: Figure): void {
  const scale = matchAt(SCALE, text, figure.end);
  const word = scale?.[1] ?? '';
  // Without a currency, "5 m" and "5 mm" are lengths, and a lone letter must touch its number.
  const attached = scale?.[0] === word;
  const doubtful = word.length === 1 || word === 'mm';
  const money = figure.currency || (scale && matchAt(CURRENCY_AFTER, text, figure.end + scale[0].length));
  if (!scale || (doubtful && !money && (!attached || word === 't' || word === 'mm'))) return;
  figure.scale = (figure.scale ?? 1) * (SCALES.get(word) ?? 1);
  figure.end += scale[0].length;
}

function readUnits(text: string, figure: Figure): void {
  const take = (pattern: RegExp): RegExpExecArray | null => {
    const match = matchAt(pattern, text, figure.end);
    if (match) figure.end += match[0].length;
    return match;
  };
  const rate = take(RATE);
  if (rate) {
    figure.rate = rate[1] ? 1e-4 : 1e-2;
    return;
  }
  readScale(text, figure);
  if (figure.scale) readScale(text, figure);
  const currency = CURRENCIES.get(take(CURRENCY_AFTER)?.[1] ?? '');
  if (currency && currency.length >= (figure.currency?.length ?? 0)) figure.currency = currency;
  const note = take(SCALE_NOTE);
  if (note && !figure.scale) {
    figure.scale = SCALES.get(note[1] ?? '');
    figure.noted = true;
  }
  if (figure.currency) return;
  const cents = take(CENTS);
  if (cents) {
    figure.scale = 0.01;
    figure.currency = cents[0].includes('pence') ? 'GBP' : '';
  } else if (!take(MULTIPLE)) figure.physicalUnit = MEASURES.get(take(MEASURE)?.[1] ?? '');
}

function blankFigure(numeral: Numeral, start: number, end: number, form: Figure['form']): Figure {
  return {
    value: numeral.value,
    decimals: numeral.decimals,
    digits: numeral.digits,
    start,
    end,
    form,
    sign: 'none',
    scale: undefined,
    noted: false,
    rate: undefined,
    currency: undefined,
    physicalUnit: undefined,
  };
}

function readDigits(text: string, start: number, run: string, notation: Notation): Figure | undefined {
  const groups = run.length <= 3 ? matchAt(SPACED_GROUPS, text, start + run.length)?.[0] : undefined;
  const joins = groups && (!notation.tabular || notation.continental || groups.includes(' 000'));
  const written = joins && readNumeral(run + groups, notation.continental) ? run + groups : run;
  const numeral = readNumeral(written, notation.continental);
  if (!numeral) return undefined;
  const figure = blankFigure(numeral, start, start + written.length, 'digits');
  const exponent = matchAt(EXPONENT, text, figure.end);
  const fraction = run.length <= 3 && !notation.tabular ? matchAt(FRACTION, text, figure.end) : null;
  const part = matchAt(PART, text, figure.end);
  if (part && numeral.decimals === 0) {
    figure.value += part[3] ? ('¼½¾'.indexOf(part[3]) + 1) / 4 : Number(part[1]) / Number(part[2]);
    figure.decimals = 9;
    figure.end += part[0].length;
  } else if (exponent) {
    figure.scale = Number(`1e${exponent[1] ?? exponent[2]}`);
    figure.end += exponent[0].length;
  } else if (fraction && text[start - 1] !== '/') {
    figure.value /= Number(fraction[1]);
    figure.decimals = 9;
    figure.form = 'fraction';
    figure.end += fraction[0].length;
  } else if (matchAt(ORDINAL, text, figure.end)) {
    figure.form = 'ordinal';
    figure.end += 2;
  }
  return figure;
}

function readFigure(text: string, start: number, run: string, notation: Notation): Figure | undefined {
  let figure: Figure | undefined;
  const part = PARTS_OF_A_POINT.get(run);
  if (part) {
    const end = start + run.length + (matchAt(POINT, text, start + run.length)?.[0].length ?? 0);
    figure = blankFigure({ value: part, decimals: 2, digits: String(part * 100) }, start, end, 'words');
    figure.rate = 1e-2;
  } else if (LETTER.test(run)) {
    const { value, end } = readSpelled(text, run === 'a' ? 'one' : run, start + run.length);
    const numeral = {
      value,
      decimals: Number.isInteger(value) ? 0 : 1,
      digits: String(value).replace('.', ''),
    };
    figure = blankFigure(numeral, start, end, 'words');
  } else figure = readDigits(text, start, run, notation);
  if (!figure) return undefined;
  const before = textBefore(text, start, 10);
  const currency = start > 0 ? CURRENCY_BEFORE.exec(before)?.[0] : undefined;
  if (currency) {
    figure.currency = readCurrency(currency);
    figure.start -= currency.length;
  } else if (LETTER.test(before.slice(-1)) || GLUED_BEFORE.test(before)) return undefined;
  const bare = figure.end;
  readUnits(text, figure);
  if (figure.end === bare && matchAt(GLUED_AFTER, text, bare)) return undefined;
  figure.sign = readSign(text, figure, currency ?? '', bare);
  return figure;
}

/** Every figure of a folded text, in order. Digits inside a word or a code are no figure. */
export function readFigures(folded: string, notation: Notation): Figure[] {
  const figures: Figure[] = [];
  for (let at = 0; ; ) {
    const match = matchAt(NUMBER, folded, at);
    if (!match) return figures;
    // The point of "end.5" or "1.2...5" starts no fraction.
    const stray = match[0][0] === '.' && /[a-z.)]/.test(folded[match.index - 1] ?? '');
    const skipped = stray || notation.skip?.(match[0], match.index + match[0].length);
    const figure = skipped ? undefined : readFigure(folded, match.index, match[0], notation);
    at = figure?.end ?? match.index + (stray ? 1 : match[0].length);
    if (figure) {
      figure.start = Math.max(figure.start, figures.at(-1)?.end ?? 0);
      figures.push(figure);
    }
  }
}

export function isBare(figure: Figure): boolean {
  return !figure.scale && !figure.rate && figure.currency === undefined && !figure.physicalUnit;
}

/** Four digits and nothing else, in the range that years have. */
export function looksLikeYear(figure: Figure): boolean {
  const whole =
    figure.decimals === 0 &&
    figure.digits.length === 4 &&
    (figure.end - figure.start === 4 ||
      (figure.form === 'words' && figure.value % 100 > 0 && figure.value > 1700));
  return whole && figure.value >= 1000 && figure.value <= 2100;
}
