import type { Figure } from '../../../1/rules/figures/figures.js';

/** Digits alone, perhaps with a minus and a full stop. Most answers and references in mathematics are such. */
const PLAIN = /^(-?)([1-9]\d{0,14})\.?$/;

export const isPlainNumber = (text: string): boolean => PLAIN.test(text);

/** What a `Reading` finds in a plain number, without looking for all that is not there. */
export function readPlainNumber(text: string): Figure | undefined {
  const [, minus = '', digits] = PLAIN.exec(text) ?? [];
  if (digits === undefined) return undefined;
  return {
    value: Number(digits),
    decimals: 0,
    digits,
    start: 0,
    end: minus.length + digits.length,
    form: 'digits',
    sign: minus ? 'minus' : 'none',
    scale: undefined,
    noted: false,
    rate: undefined,
    currency: undefined,
    physicalUnit: undefined,
  };
}
