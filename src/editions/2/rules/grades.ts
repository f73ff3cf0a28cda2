import type { RuleGrade, RuleOptions } from '../../edition.js';
import type { Declared } from './declared.js';

/** A response, ready to be compared with aliases of one type. */
export interface Item {
  question: string;
  aliases: string[];
  /** Without its reasoning. */
  text: string;
  /** The last one first. */
  declared: Declared[];
  options: RuleOptions;
}

const LONGEST_BASIS = 200;

/** A grade that rests on one stretch of a response. It is correct unless there is a `fault`. */
export function toGrade(fault: string | undefined, reason: string, basis: string): RuleGrade {
  const cut = basis.slice(0, LONGEST_BASIS);
  return {
    verdict: fault === undefined ? 'correct' : 'wrong',
    reason: fault ?? reason,
    // Half a surrogate pair is not text, and canonical JSON refuses it.
    basis: (/[\ud800-\udfff]/.test(cut) ? cut.replace(/[\ud800-\udfff]/gu, '') : cut).trim(),
    figure: false,
    plain: false,
  };
}

export function toDeclined({ basis }: RuleGrade): RuleGrade {
  return { verdict: 'declined', reason: 'declines and gives no answer', basis, figure: false, plain: false };
}
