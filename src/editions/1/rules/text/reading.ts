import { type CalendarDate, readDates, yearAlone } from '../figures/dates.js';
import { type Figure, looksLikeYear, readFigures } from '../figures/figures.js';
import { fold } from './fold.js';
import { isContinental } from './language.js';
import { allMatches, anyOf, outside, type Stretch, textBefore } from './patterns.js';
import type { Lexicon } from './words.js';
import { readKeys, readWords, type Word } from './words.js';

export interface Clause extends Stretch {
  folded: string;
  /** Which sentence it is in, from 0, and where that starts. */
  sentence: number;
  sentenceStart: number;
  listed: boolean;
}

const TURN = anyOf(
  'but however although though whereas aber jedoch sondern pero aunque mais cependant toutefois lekin magar',
);
const BREAK = new RegExp(
  '(\\n\\s*|[.!?]["\')]? \\s*|[。！？])|; | ?— ?| – (?=[a-z])|(?<![a-z,;.] (?:nothing|all)|any(?:where|one))' +
    `(?<=[a-z0-9%),]) (?=${TURN}\\b(?!, (?:is|are|was|were) ))|, (?=(?:and )?(?:so|while|therefore|thus)\\b)`,
  'g',
);
const ABBREVIATION = new RegExp(
  '(?:^|[ (.])(?:[a-z]|mr|mrs|ms|dr|prof|st|mt|vs|approx|ca|adj|jr|sr' +
    '|rs|mio|mrd|nr|fig|pp|gen|lt|rev)$|\\b(?:jan|feb|mar|apr|aug|sept?|oct|nov|dec|no)(?=\\. \\d)',
);
const COMPANY = /\b(?:inc|co|corp|ltd|etc)$/;
const DAY_OF_MONTH = /\b(?:am|den|dem|vom|zum) \d\d?$/;

function endsSentence(text: string, folded: string, at: number): boolean {
  if (folded[at] !== '.') return true;
  const before = textBefore(folded, at, 8);
  if (COMPANY.test(before)) return text[at + 2] !== folded[at + 2];
  return !ABBREVIATION.test(before) && !DAY_OF_MONTH.test(before);
}

function splitClauses(text: string, folded: string): Clause[] {
  const clauses: Clause[] = [];
  let [start, sentence, sentenceStart, lineStart] = [0, 0, 0, 0];
  const close = (end: number): void => {
    const listed = folded[lineStart] === '•';
    if (end > start)
      clauses.push({ start, end, folded: folded.slice(start, end), sentence, sentenceStart, listed });
  };
  for (const match of allMatches(BREAK, folded)) {
    if (match[1] && !match[1].includes('\n') && !endsSentence(text, folded, match.index)) continue;
    close(match.index + (match[1] && match[1][0] !== '\n' ? 1 : 0));
    start = match.index + match[0].length;
    if (match[1]) [sentence, sentenceStart] = [sentence + 1, start];
    if (match[0].includes('\n')) lineStart = start;
  }
  close(folded.length);
  return clauses;
}

/** One text, and what the rules read in it. Each part is read when first asked for. */
export class Reading {
  readonly text: string;
  readonly folded: string;
  readonly lexicon: Lexicon;
  readonly #setting: string;
  #clauses: Clause[] | undefined;
  #words: Word[] | undefined;
  #dates: CalendarDate[] | undefined;
  #figures: Figure[] | undefined;

  /** `setting` is folded text that hints at the language, such as the question. */
  constructor(text: string, lexicon: Lexicon, setting = '') {
    this.lexicon = lexicon;
    this.text = text;
    this.folded = fold(text);
    this.#setting = setting;
  }

  get clauses(): Clause[] {
    this.#clauses ??= splitClauses(this.text, this.folded);
    return this.#clauses;
  }

  get words(): Word[] {
    this.#words ??= readWords(this.text, this.folded, this.lexicon);
    return this.#words;
  }

  /** The keys of the words that carry meaning in any folded text, by this one's lexicon. */
  readKeys(folded: string): string[] {
    return readKeys(folded, this.lexicon);
  }

  get dates(): CalendarDate[] {
    this.#dates ??= readDates(this.folded);
    return this.#dates;
  }

  /** Figures that are no part of a date. */
  get figures(): Figure[] {
    if (!this.#figures) {
      const continental = /\d[.,]\d{3}/.test(this.folded) && isContinental(`${this.folded} ${this.#setting}`);
      this.#figures = outside(readFigures(this.folded, { continental }), this.dates);
    }
    return this.#figures;
  }

  /** Dates, and years that stand alone, in order. */
  get datesAndYears(): CalendarDate[] {
    const years = this.figures.filter(looksLikeYear).map((figure) => yearAlone(figure.value, figure));
    const fiscal = allMatches(/\bfy((?:19|20)\d\d)\b/g, this.folded).map(({ 0: all, 1: year, index }) =>
      yearAlone(Number(year), { start: index, end: index + all.length }),
    );
    return [...this.dates, ...years, ...fiscal].sort((one, other) => one.start - other.start);
  }

  /** The index of the clause that holds an offset. */
  clauseIndex(at: number): number {
    return Math.max(0, firstFrom(this.clauses, at + 1) - 1);
  }

  clauseAt(at: number): Clause {
    const whole = {
      start: 0,
      end: this.text.length,
      folded: this.folded,
      sentence: 0,
      sentenceStart: 0,
      listed: false,
    };
    return this.clauses[this.clauseIndex(at)] ?? whole;
  }

  wordsIn({ start, end }: Stretch): Word[] {
    return this.words.slice(firstFrom(this.words, start), firstFrom(this.words, end));
  }
}

/** The index of the first stretch that starts at or after an offset. */
export function firstFrom(stretches: readonly Stretch[], at: number): number {
  let [low, high] = [0, stretches.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((stretches[middle]?.start ?? 0) < at) low = middle + 1;
    else high = middle;
  }
  return low;
}
