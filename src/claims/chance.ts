import type { Commitment } from '../schema/run.js';
import { formatNumber, formatValue } from './format.js';

/** What guessing evenly among the options would score, over the answerable questions that have options. */
export interface Chance {
  level: number;
  questions: number;
  /** The fewest and the most options that one of them has. */
  options: [fewest: number, most: number];
}

/** Commitments are public, so a private study has its chance level too. */
export function computeChance(
  commitments: readonly Pick<Commitment, 'choices' | 'answerable' | 'excluded'>[],
): Chance | undefined {
  const counts = new Map<number, number>();
  for (const { choices, answerable, excluded } of commitments) {
    if (choices && answerable && !excluded) counts.set(choices, (counts.get(choices) ?? 0) + 1);
  }
  if (counts.size === 0) return undefined;
  const sizes = [...counts].sort(([a], [b]) => a - b);
  const questions = sizes.reduce((sum, [, count]) => sum + count, 0);
  const level = sizes.reduce((sum, [size, count]) => sum + count / size, 0) / questions;
  return { level, questions, options: [Math.min(...counts.keys()), Math.max(...counts.keys())] };
}

export const formatChance = ({ level }: Chance): string => formatValue(level, 'rate');

/** "120 questions with 3 to 5 options". */
export function describeOptions({ questions, options: [fewest, most] }: Chance): string {
  const options = fewest === most ? fewest : `${fewest} to ${most}`;
  return `${formatNumber(questions)} question${questions === 1 ? '' : 's'} with ${options} options`;
}

export const describeChance = (chance: Chance): string =>
  `guessing would score ${formatChance(chance)} on the ${describeOptions(chance)}`;
