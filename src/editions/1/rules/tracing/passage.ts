import { isQuantity } from '../figures/committed-figure.js';
import { type Figure, isBare, readFigures } from '../figures/figures.js';
import { findMismatch } from '../figures/same-figure.js';
import { DOWN, isNegative } from '../figures/sign.js';
import { scalesNoted } from '../figures/units.js';
import type { QuestionReading } from '../question/question.js';
import { isContinental } from '../text/language.js';
import { allMatches, matchAt, outside, type Stretch, textBefore } from '../text/patterns.js';
import { Reading } from '../text/reading.js';

const PERCENT_NOTE = /%(?<![\d)] ?%)|in percent|percentage/;
const MORE_DIGITS = / \d{3}(?!\d)/y;
const NOUN_NEXT = / [a-z]{3}/y;
const LOSS = new RegExp(`\\b${DOWN}\\b[^\\n.]{0,60}$`);
/** Ten to the power of 0.009. */
const NEARLY_ONE = 1.02093948370768;
const ELLIPSIS = /\[?(?:\.{3}|…)\]?/;
const EDGE = /^[\s"'.,;:]$/;

const computeSize = (figure: Figure): number => figure.value * (figure.rate ?? figure.scale ?? 1);
const significantDigits = (figure: Figure): number => figure.digits.replace(/^0+/, '').length;

/** One passage of a record. Offsets are those of the passage as it was given. */
export class Passage extends Reading {
  #scales: number[] | undefined;
  #percentNote: boolean | undefined;
  #squeezed: { text: string; offsets: number[] } | undefined;

  /** The numbers that may be a figure in some unit, those of dates too. */
  #numbersLike(figure: Figure): Figure[] {
    const { folded } = this;
    const skip = (digits: string, end: number): boolean => {
      if (figure.physicalUnit || /^[a-z]/.test(digits) || matchAt(MORE_DIGITS, folded, end)) return false;
      return !alike(Number(digits.replace(/\D/g, '')), figure.value);
    };
    return readFigures(folded, { continental: isContinental(folded), tabular: true, skip });
  }

  get scales(): number[] {
    this.#scales ??= [...new Set(scalesNoted(this.folded))];
    return this.#scales;
  }

  #hasPercentNote(): boolean {
    this.#percentNote ??= PERCENT_NOTE.test(this.folded);
    return this.#percentNote;
  }

  /** What a number may mean, given that a table states its unit once and elsewhere. */
  meanings(number: Figure, like: Figure, asked: QuestionReading): Figure[] {
    if (number.scale || number.rate || number.physicalUnit) return [number];
    const meanings = [{ ...number, scale: asked.scale ? 1 : undefined }];
    if (like.rate)
      return isBare(number) && this.#hasPercentNote() ? [...meanings, { ...number, rate: 0.01 }] : meanings;
    const cell = significantDigits(number) >= 3 && !matchAt(NOUN_NEXT, this.folded, number.end);
    const scales = this.scales.length === 0 && cell ? [like.scale ?? asked.scale] : this.scales;
    return [...meanings, ...scales.map((scale) => ({ ...number, scale }))];
  }

  #states(number: Figure, wanted: Figure, asked: QuestionReading): boolean {
    if (asked.wantsCount && number.currency !== undefined && wanted.currency === undefined) return false;
    const bracketed = this.folded[number.start - 1] === '(' && this.folded[number.end] === ')';
    const lost =
      isNegative(wanted.sign) &&
      number.sign === 'none' &&
      (bracketed || LOSS.test(textBefore(this.folded, number.start, 80)));
    return this.meanings(lost ? { ...number, sign: 'down' } : number, wanted, asked).some((meaning) => {
      if (wanted.rate && !meaning.rate && meaning.value === wanted.value) return false;
      // 4,362 million is 4.36 billion, but 4.362 holds 4.36 only as a part of a longer number.
      const rescaled =
        (meaning.scale ?? 1) < (wanted.scale ?? asked.scale ?? 1) && significantDigits(wanted) >= 3;
      const finer = significantDigits(meaning) > significantDigits(wanted);
      return !findMismatch(meaning, wanted, { asked, tolerance: rescaled && finer ? undefined : 1e-12 });
    });
  }

  /** Where the passage states a figure. A page number or the day of a date is not that figure. */
  placesOf(wanted: Figure, asked: QuestionReading): Stretch[] {
    const found = this.#numbersLike(wanted).filter(
      (number) => isQuantity(number, this.folded, wanted) && this.#states(number, wanted, asked),
    );
    return found.some(isBare) ? outside(found, this.dates) : found;
  }

  /** Where the passage has an operand of a calculation, whose sign the calculation decides. */
  placeOfOperand(operand: Figure, asked: QuestionReading): Stretch | undefined {
    const same = (one: number, other: number): boolean => Math.abs(one - other) <= other * 1e-12;
    return this.#numbersLike(operand).find(
      (number) =>
        (number.value === operand.value &&
          !operand.scale &&
          (!operand.rate || operand.rate === number.rate)) ||
        this.meanings(number, operand, asked).some((meaning) =>
          same(computeSize(meaning), computeSize(operand)),
        ) ||
        (!operand.scale &&
          !operand.rate &&
          number.scale !== undefined &&
          [1e3, 1e6].some((unit) => same(operand.value * unit, computeSize(number)))),
    );
  }

  /** Where a quote stands, whatever its case and spacing. An ellipsis parts it into pieces that must come in order. */
  placesOfQuote(quote: Reading): Stretch[] | undefined {
    this.#squeezed ??= squeeze(this.folded);
    const { text, offsets } = this.#squeezed;
    const places: Stretch[] = [];
    let from = 0;
    for (const piece of quote.folded.split(ELLIPSIS)) {
      const wanted = trimEdges(squeeze(piece).text);
      if (wanted === '') continue;
      const at = text.indexOf(wanted, from);
      if (at < 0) return undefined;
      from = at + wanted.length;
      places.push({ start: offsets[at] ?? 0, end: (offsets[from - 1] ?? 0) + 1 });
    }
    return places.length > 0 ? places : undefined;
  }
}

/** Within 2% once powers of ten are set aside: a quick test that spares most numbers the full comparison. */
function alike(one: number, other: number): boolean {
  let ratio = one / other;
  if (!(ratio > 0 && Number.isFinite(ratio))) return one === other;
  while (ratio >= 10) ratio /= 10;
  while (ratio < 1) ratio *= 10;
  return ratio < NEARLY_ONE || ratio > 10 / NEARLY_ONE;
}

/** The text without white space and emphasis marks, and where each character left came from. */
function squeeze(folded: string): { text: string; offsets: number[] } {
  const offsets: number[] = [];
  const kept = allMatches(/[^\s*|]+/g, folded).map((run) => {
    for (let at = 0; at < run[0].length; at += 1) offsets.push(run.index + at);
    return run[0];
  });
  return { text: kept.join('').replace(/[–—]/g, '-'), offsets };
}

function trimEdges(text: string): string {
  let [start, end] = [0, text.length];
  while (start < end && EDGE.test(text.charAt(start))) start += 1;
  while (end > start && EDGE.test(text.charAt(end - 1))) end -= 1;
  return text.slice(start, end);
}
