import type { Difference, Spread } from '../../edition.js';
import { square } from '../portable/math.js';
import { correctedZ } from './normal.js';

// 0.3 − 0.1 and 0.5 − 0.3 differ in floating point, and a tie with the band must not count as beyond it.
const TIE = 1e-12;

/**
 * A paired difference over the same units, with one made-up unit won by each arm (after Bonett and Price, 2012).
 * `span` is what a made-up unit is won by, and `limit` the most that a difference can be: both 1 for a rate.
 */
export function difference(a: Spread, b: Spread, comparisons: number, span = 1, limit = span): Difference {
  const mean = a.mean - b.mean;
  const n = a.pulls.length + 2;
  let squares = 2 * span * span;
  a.pulls.forEach((pull, unit) => {
    squares += square(mean + pull - (b.pulls[unit] ?? 0));
  });
  const centre = (mean * a.pulls.length) / n;
  const variance = (squares / n - centre * centre) / n + a.runVariance + b.runVariance;
  const half = correctedZ(comparisons) * Math.sqrt(variance);
  const lower = Math.max(-limit, centre - half);
  const upper = Math.min(limit, centre + half);
  const floor = Math.max(a.max - a.min, b.max - b.min);
  const real = Math.abs(mean) > floor + TIE && (lower > 0 || upper < 0);
  return { mean, lower, upper, floor, verdict: real ? 'real' : 'within-noise' };
}
