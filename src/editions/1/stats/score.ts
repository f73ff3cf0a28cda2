import { Z95 } from './normal.js';
import type { Interval } from './rate.js';
import type { Spread } from './sample.js';

/** Student's t for a two-sided 95% interval, by the Cornish–Fisher series. Within 1% from two degrees up. */
function t95(degrees: number): number {
  const z = Z95;
  const terms = [
    (z ** 3 + z) / 4,
    (5 * z ** 5 + 16 * z ** 3 + 3 * z) / 96,
    (3 * z ** 7 + 19 * z ** 5 + 17 * z ** 3 - 15 * z) / 384,
  ];
  return terms.reduce((sum, term, index) => sum + term / degrees ** (index + 1), z);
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
  const squares = pulls.reduce((sum, pull) => sum + (pull * scale) ** 2, below ** 2 + above ** 2);
  const n = units + 2;
  const shift = (below + above) / n;
  const half = t95(n - 1) * Math.sqrt((squares - n * shift ** 2) / (n - 1) / n + runVariance);
  return {
    lower: Math.max(least, Math.min(mean, mean + shift - half)),
    upper: Math.min(most, Math.max(mean, mean + shift + half)),
  };
}
