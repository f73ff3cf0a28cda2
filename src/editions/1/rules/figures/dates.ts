import { allMatches, anyOf, type Stretch, wordMap } from '../text/patterns.js';
import { ORDINALS } from './numerals.js';

export interface CalendarDate extends Stretch {
  year: number | undefined;
  month: number | undefined;
  day: number | undefined;
  /** As in 03/04/2022, where day and month could be either way round. */
  swappable: boolean;
}

const MONTHS = wordMap({
  'january jan januar enero janvier janv': 1,
  'february feb februar febrero fevrier fevr': 2,
  'march mar marz maerz marzo mars': 3,
  'april apr abril avril': 4,
  'may mai mayo': 5,
  'june jun juni junio juin': 6,
  'july jul juli julio juillet': 7,
  'august aug agosto aout': 8,
  'september sep sept septiembre septembre': 9,
  'october oct oktober okt octubre octobre': 10,
  'november nov noviembre novembre': 11,
  'december dec dezember dez diciembre decembre': 12,
});

const MONTH = `(${anyOf([...MONTHS.keys()].join(' '))})(?![a-z])\\.?`;
const SPELLED_DAY = `(?:twenty[ -]|thirty[ -])?${anyOf([...ORDINALS.keys()].join(' '))}`;
const DAY = `([0-3]?\\d(?!\\d|[.,]\\d{1,3}\\b)|${SPELLED_DAY})(?:st|nd|rd|th|er|º)?`;
const YEAR = '(\\d{3,4})(?!\\d|[.,]\\d{3})';
const THEN_YEAR = `(?:(?: ?, ?| del? | of |,? in |[ -])${YEAR})?`;
const DATE = new RegExp(
  `(?<![a-z0-9])(?:${[
    '(\\d{4})[-/.]([01]?\\d)[-/.]([0-3]?\\d)(?!\\d)',
    '([0-3]?\\d)([-/.])([0-3]?\\d)\\5(\\d{4}|\\d\\d)(?!\\d|\\.\\d)',
    `${DAY}\\.?(?: day)?(?: of | de |[ -])?${MONTH}${THEN_YEAR}`,
    `${MONTH} ?(?:the )?${DAY}(?![a-z%])${THEN_YEAR}`,
    `${MONTH}(?:,? | del? | of |-)${YEAR}`,
    '(\\d{4})年(\\d\\d?)月(\\d\\d?)日',
    '(?<![/.])([01]\\d)/((?:19|20)\\d\\d)(?![\\d/])',
    '(?<!-)((?:19|20)\\d\\d)-([01]\\d)(?![\\d-])',
  ].join('|')})`,
  'g',
);
const HAS_DIGIT = /\d|(?:st|nd|rd|th) of /;

function readDay(written: string | undefined): number | undefined {
  if (written === undefined) return undefined;
  const tens = written.startsWith('twenty') ? 20 : written.startsWith('thirty') ? 30 : 0;
  return tens + (ORDINALS.get(tens ? written.slice(7) : written) ?? Number(written));
}

function readYear(written: string | undefined): number | undefined {
  if (written === undefined) return undefined;
  const year = Number(written);
  return written.length > 2 ? year : year + (year < 69 ? 2000 : 1900);
}

function toDate(match: RegExpExecArray): CalendarDate {
  const start = match.index;
  const end = start + match[0].length - (match[0].endsWith('.') ? 1 : 0);
  const numbered = match[19] ?? match[22];
  if (numbered) {
    const [year, month] = [Number(match[20] ?? match[21]), Number(numbered)];
    // 2008-09 is a season.
    const season = match[22] !== undefined && (year + 1) % 100 === month;
    return { start, end, year, month: season ? 0 : month, day: undefined, swappable: false };
  }
  const short =
    match[9] && !match[10] && match[0].includes('-')
      ? /^-(\d\d)\b/.exec(match.input.slice(end, end + 4))
      : null;
  if (short) {
    return {
      start,
      end: end + 3,
      year: readYear(short[1]),
      month: MONTHS.get(match[9] ?? ''),
      day: readDay(match[8]),
      swappable: false,
    };
  }
  if (match[4]) {
    const [first, second] = [Number(match[4]), Number(match[6])];
    const dayFirst = first > 12 || (match[5] === '.' && second <= 12);
    const [month, day] = dayFirst ? [second, first] : [first, second];
    return { start, end, year: readYear(match[7]), month, day, swappable: !dayFirst && day <= 12 };
  }
  return {
    start,
    end,
    year: readYear(match[1] ?? match[10] ?? match[13] ?? match[15] ?? match[16]),
    month: MONTHS.get(match[9] ?? match[11] ?? match[14] ?? '') ?? Number(match[2] ?? match[17]),
    day: readDay(match[3] ?? match[8] ?? match[12] ?? match[18]),
    swappable: false,
  };
}

/** Every date of a folded text that names a month, in order. */
export function readDates(folded: string): CalendarDate[] {
  if (!HAS_DIGIT.test(folded)) return [];
  return allMatches(DATE, folded)
    .map(toDate)
    .filter(({ month = 0, day = 1 }) => month >= 1 && month <= 12 && day >= 1 && day <= 31);
}

export function yearAlone(year: number, { start, end }: Stretch): CalendarDate {
  return { start, end, year, month: undefined, day: undefined, swappable: false };
}

/** `vaguer` agrees as far as it goes, but leaves out a part that the reference gives. */
export function compareDates(given: CalendarDate, wanted: CalendarDate): 'same' | 'vaguer' | 'different' {
  const swapped =
    given.swappable !== wanted.swappable && given.day === wanted.month && given.month === wanted.day;
  let result: 'same' | 'vaguer' = 'same';
  let shared = false;
  for (const part of swapped ? (['year'] as const) : (['year', 'month', 'day'] as const)) {
    if (wanted[part] === undefined) continue;
    if (given[part] === undefined) result = 'vaguer';
    else if (given[part] !== wanted[part]) return 'different';
    else shared = true;
  }
  return shared || swapped ? result : 'different';
}
