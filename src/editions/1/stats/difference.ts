import type { Difference, Interval, Spread } from '../../edition.js';
import { square } from '../portable/math.js';
import { correctedZ } from './normal.js';

// 0.3 − 0.1 and 0.5 − 0.3 differ in floating point, and a tie with the band must not count as beyond it.
const TIE = 1e-12;

/** Over the same units, with one made-up unit won by each arm, by `span` (after Bonett and Price, 2012). */
export function pairSpreads(a: Spread, b: Spread, span = 1): { centre: number; variance: number } {
  const mean = a.mean - b.mean;
  const n = a.pulls.length + 2;
  let squares = 2 * span * span;
  a.pulls.forEach((pull, unit) => {
    squares += square(mean + pull - (b.pulls[unit] ?? 0));
  });
  const centre = (mean * a.pulls.length) / n;
  return { centre, variance: (squares / n - centre * centre) / n + a.runVariance + b.runVariance };
}

/** A difference is real when it is beyond the noise floor, and its interval leaves out zero. */
export function decideDifference(
  { mean, lower, upper }: Interval & { mean: number },
  floor: number,
): Difference {
  const real = Math.abs(mean) > floor + TIE && (lower > 0 || upper < 0);
  return { mean, lower, upper, floor, verdict: real ? 'real' : 'within-noise' };
}

/** `limit` is the most that a difference can be: 1 for a rate, like `span`. */
export function difference(a: Spread, b: Spread, comparisons: number, span = 1, limit = span): Difference {
  const mean = a.mean - b.mean;
  const { centre, variance } = pairSpreads(a, b, span);
  const half = correctedZ(comparisons) * Math.sqrt(variance);
  const lower = Math.max(-limit, centre - half);
  const upper = Math.min(limit, centre + half);
  return decideDifference({ mean, lower, upper }, Math.max(a.max - a.min, b.max - b.min));
}
