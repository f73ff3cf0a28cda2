import { Z95 } from './normal.js';
import type { Interval } from './rate.js';
import type { Spread } from './sample.js';

/** A normal interval for a mean score or a ratio, kept within the values that it can take. */
export function scoreInterval({ mean, variance }: Spread, [least, most]: [number, number]): Interval {
  const half = Z95 * Math.sqrt(variance);
  return { lower: Math.max(least, mean - half), upper: Math.min(most, mean + half) };
}
