import { powerOfTen } from '../../portable/math.js';
import type { QuestionReading } from '../question/question.js';
import { type Figure, isBare, looksLikeYear } from './figures.js';
import { isNegative } from './sign.js';
import { sameCurrency } from './units.js';

const WITHIN = 0.01;
/** Absorbs the error of binary fractions. */
const SLACK = 1e-9;

/** What to multiply the answer and the reference by, to have both in one unit. */
type Factors = [given: number, wanted: number];

function rateFactors(given: Figure, wanted: Figure, asked: QuestionReading): Factors[] {
  if (given.rate && wanted.rate) return [[given.rate, wanted.rate]];
  if (!isBare(given.rate ? wanted : given)) return [];
  const factors: Factors[] = [];
  if (wanted.rate) {
    factors.push([asked.rate ?? wanted.rate, wanted.rate]);
    if (asked.wantsRate || !asked.wantsCount) factors.push([1, wanted.rate]);
  } else if (given.rate) {
    const percentage = wanted.value >= 1 && (asked.wantsPercentage || asked.absent) && !asked.wantsCount;
    if (asked.rate || percentage) factors.push([given.rate, asked.rate ?? 1e-2]);
    if (asked.wantsRate || (asked.absent && wanted.value < 1)) factors.push([given.rate, 1]);
  }
  return factors;
}

function listFactors(given: Figure, wanted: Figure, asked: QuestionReading): Factors[] {
  if (given.rate || wanted.rate) return rateFactors(given, wanted, asked);
  if (given.physicalUnit && wanted.physicalUnit) {
    if (given.physicalUnit.of !== wanted.physicalUnit.of) return [];
    return [[given.physicalUnit.size * (given.scale ?? 1), wanted.physicalUnit.size * (wanted.scale ?? 1)]];
  }
  if (given.scale && wanted.scale) return [[given.scale, wanted.scale]];
  const named = asked.scale;
  const factors: Factors[] = [[given.scale ?? named ?? 1, wanted.scale ?? named ?? 1]];
  // A number written out in full has no use for the question's unit.
  if (named && !given.scale && given.value >= Math.max(named, 1e5)) factors.push([1, wanted.scale ?? named]);
  if (named && !wanted.scale && wanted.value >= Math.max(named, 1e5)) factors.push([given.scale ?? named, 1]);
  if (!named && !given.scale && wanted.noted) factors.push([1, 1]);
  // "100m" may be metres.
  if (
    (given.physicalUnit?.size === 1 && wanted.scale === 1e6) ||
    (wanted.physicalUnit?.size === 1 && given.scale === 1e6)
  ) {
    factors.push([1, 1]);
  }
  return factors;
}

function trailingZeros(digits: string): number {
  let count = 0;
  while (count < digits.length - 1 && digits[digits.length - 1 - count] === '0') count += 1;
  return count;
}

/** The place of the last digit that a figure vouches for. */
function findStep(figure: Figure, padded: boolean, rough: boolean): number {
  const zeros = trailingZeros(figure.digits);
  if (figure.decimals > 0)
    return powerOfTen((padded ? Math.min(zeros, figure.decimals) : 0) - figure.decimals);
  if (rough) return powerOfTen(Math.max(0, Math.min(zeros, figure.digits.length - 2)));
  // 465,000 is rounded to thousands, but 1,200 may well be exact.
  const kept = figure.digits.length > 6 ? 2 : 3;
  return zeros < 3 ? 1 : powerOfTen(Math.min(zeros, figure.digits.length - kept));
}

function signsAgree(given: Figure, wanted: Figure, asked: QuestionReading): boolean {
  if (given.sign === 'up' && wanted.sign === 'none' && asked.wantsFall && asked.wantsQuantity) return false;
  if (isNegative(given.sign) === isNegative(wanted.sign) || wanted.value === 0) return true;
  const [negative, other] = isNegative(given.sign) ? [given, wanted] : [wanted, given];
  if (other.sign === 'up') return false;
  const spent = negative.sign === 'brackets' || (negative === given && negative.sign === 'down');
  return asked.wantsFall || (spent && !given.rate && asked.wantsOutflow);
}

function mustBeExact(wanted: Figure, asked: QuestionReading): boolean {
  if (wanted.decimals > 0 || !isBare(wanted) || asked.scale || asked.rate) return false;
  if (asked.wantsCount) return !/\bmany (?:days|times|hours|years|months)\b/.test(asked.folded);
  return asked.wantsCode || (looksLikeYear(wanted) && (asked.wantsTime || asked.absent));
}

interface Comparison {
  asked: QuestionReading;
  tolerance?: number | undefined;
  /** The answer says "about", so its last zeros are rounding. */
  rough?: boolean;
}

/** Why a figure is not the reference, or undefined when it is. */
export function findMismatch(given: Figure, wanted: Figure, how: Comparison): string | undefined {
  const { asked, tolerance } = how;
  const currency = given.currency && (wanted.currency || asked.currency);
  if (currency && !sameCurrency(given.currency ?? '', currency)) return 'another currency';
  let why = 'another figure';
  for (const [givenFactor, wantedFactor] of listFactors(given, wanted, asked)) {
    const size = wanted.value * wantedFactor;
    const apart = Math.abs(given.value * givenFactor - size);
    let same = apart <= size * 1e-14;
    if (!same && !mustBeExact(wanted, asked)) {
      // Spreadsheets pad amounts to two decimals, so $8.70 billion may be 8.7.
      const padded =
        (wantedFactor > 1 && !wanted.scale) || (wanted.value >= 100 && wanted.digits.endsWith('00'));
      const givenStep = findStep(given, false, how.rough ?? false) * givenFactor;
      const step = Math.max(givenStep, findStep(wanted, padded, false) * wantedFactor);
      const twoDigits = given.value * givenFactor >= givenStep * 10 * (1 - SLACK);
      same =
        tolerance === undefined
          ? twoDigits && apart <= (step / 2) * (1 + SLACK) && apart <= size * WITHIN * (1 + SLACK)
          : apart <= size * tolerance * (1 + SLACK);
    }
    if (same && signsAgree(given, wanted, asked)) return undefined;
    if (same) why = 'the opposite sign';
  }
  return why;
}

/** Whether two figures of one answer say the same, as in "0.85 or 85%". */
export function restates(one: Figure, other: Figure, asked: QuestionReading): boolean {
  const converted =
    (one.currency && other.currency && !sameCurrency(one.currency, other.currency)) ||
    (one.physicalUnit && other.physicalUnit && one.physicalUnit.size !== other.physicalUnit.size) ||
    (one.physicalUnit && other.physicalUnit && one.physicalUnit.of !== other.physicalUnit.of);
  if (converted) return true;
  const sizeOf = (figure: Figure): number => figure.rate ?? figure.scale ?? 1;
  const near = (first: number, second: number): boolean =>
    Math.abs(one.value * first - other.value * second) <=
    (Math.max(findStep(one, false, false) * first, findStep(other, false, false) * second) / 2) * (1 + SLACK);
  const named = asked.scale ?? 1;
  return (
    near(sizeOf(one), sizeOf(other)) ||
    near(one.rate ?? one.scale ?? other.scale ?? named, other.rate ?? other.scale ?? one.scale ?? named)
  );
}
