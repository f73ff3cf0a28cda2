import type { Interval, Spread } from '../../edition.js';
import { raise, square } from '../portable/math.js';
import { Z95 } from './normal.js';

/** Z95 to the powers of 3, 5 and 7. */
const ODD_POWERS = [7.529120936654195, 28.92280803418307, 111.10577604215547] as const;

/** Student's t for a two-sided 95% interval, by the Cornish–Fisher series. Within 1% from two degrees up. */
function t95(degrees: number): number {
  const z = Z95;
  const [z3, z5, z7] = ODD_POWERS;
  const terms = [(z3 + z) / 4, (5 * z5 + 16 * z3 + 3 * z) / 96, (3 * z7 + 19 * z5 + 17 * z3 - 15 * z) / 384];
  return terms.reduce((sum, term, index) => sum + term / raise(degrees, index + 1), z);
}

/** How far one unit can lie from the mean where the range does not say: as far as any did, or else 1. */
export function computeReach({ pulls, units, mean }: Spread): number {
  const furthest = pulls.reduce((most, pull) => Math.max(most, Math.abs(pull)), 0) * (units / pulls.length);
  const reach = Math.max(furthest, Math.abs(mean));
  return reach > 1e-12 ? reach : 1;
}

/**
 * Student's interval over units, with one made-up unit at each end of the range, as Agresti and Coull add
 * successes and failures to a rate. Scores are skewed and often all alike, and a plain interval is then too narrow.
 */
export function scoreInterval(spread: Spread, [least, most]: [number, number]): Interval {
  const { mean, pulls, units, runVariance } = spread;
  const reach = computeReach(spread);
  const below = Number.isFinite(least) ? least - mean : -reach;
  const above = Number.isFinite(most) ? most - mean : reach;
  // Pulls are spread over every unit in scope, and only those in the denominator carry information.
  const scale = units / pulls.length;
  const squares = pulls.reduce((sum, pull) => sum + square(pull * scale), square(below) + square(above));
  const n = units + 2;
  const shift = (below + above) / n;
  const half = t95(n - 1) * Math.sqrt((squares - n * square(shift)) / (n - 1) / n + runVariance);
  return {
    lower: Math.max(least, Math.min(mean, mean + shift - half)),
    upper: Math.min(most, Math.max(mean, mean + shift + half)),
  };
}
