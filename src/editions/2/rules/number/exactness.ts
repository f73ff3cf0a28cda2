import { type Figure, isBare } from '../../../1/rules/figures/figures.js';
import { findMismatch } from '../../../1/rules/figures/same-figure.js';
import type { QuestionReading } from '../../../1/rules/question/question.js';
import { wordPattern } from '../../../1/rules/text/patterns.js';

const hasScale = (figure: Figure): boolean => figure.scale !== undefined && figure.scale > 1;

/** Whole numbers match exactly, unless a scale is named or a unit converted. A percentage is a ratio. */
export function mustBeExact(given: Figure, wanted: Figure, asked: QuestionReading): boolean {
  if (!Number.isInteger(wanted.value) || (wanted.decimals > 0 && !Number.isInteger(given.value)))
    return false;
  if (hasScale(given) || hasScale(wanted) || asked.scale || wanted.rate) return false;
  return !given.physicalUnit || !wanted.physicalUnit || given.physicalUnit.size === wanted.physicalUnit.size;
}

const ACCOUNTS = wordPattern(
  'income revenues? profits? earnings loss(?:es)? cash ebitda? capex balance equity expenses? capital eps',
);

/** Accounts print a negative in brackets. Elsewhere "(64)" is 64. */
export function readBrackets(figure: Figure, other: Figure | undefined, asked: QuestionReading): Figure {
  if (figure.sign !== 'brackets') return figure;
  const isMoney = (one?: Figure): boolean => one !== undefined && !isBare(one) && !one.physicalUnit;
  const inAccounts =
    isMoney(figure) || isMoney(other) || asked.scale || asked.currency || ACCOUNTS.test(asked.folded);
  return inAccounts ? figure : { ...figure, sign: 'none' };
}

/** Why a figure that was found to be the answer is not the reference, or undefined when it is. */
export function findFault(
  found: Figure,
  reference: Figure,
  asked: QuestionReading,
  tolerance: number | undefined,
): string | undefined {
  const wanted = readBrackets(reference, found, asked);
  const given = readBrackets(found, wanted, asked);
  const compare = (figure: Figure): string | undefined =>
    findMismatch(figure, wanted, {
      asked,
      tolerance: tolerance ?? (mustBeExact(figure, wanted, asked) ? 0 : undefined),
    });
  const fault = compare(given);
  if (fault === undefined || !isBare(wanted)) return fault;
  // A bare reference may count cents, or be a ratio.
  if (given.scale === 0.01 && !asked.currency && /\bcents?\b|\bpenn|\bpence/.test(asked.folded))
    return compare({ ...given, scale: undefined }) && fault;
  if (given.rate === 0.01 && wanted.value < 1 && !asked.rate)
    return compare({ ...given, rate: undefined, scale: 0.01 }) && fault;
  return fault;
}
