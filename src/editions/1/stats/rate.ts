import type { Interval, Spread } from '../../edition.js';
import { Z95 } from './normal.js';

/** Wilson (1927). */
export function wilson(p: number, n: number, z = Z95): Interval {
  const centre = p + (z * z) / (2 * n);
  const half = z * Math.sqrt((p * (1 - p)) / n + (z * z) / (4 * n * n));
  const scale = 1 + (z * z) / n;
  return {
    lower: p <= 0 ? 0 : Math.max(0, (centre - half) / scale),
    upper: p >= 1 ? 1 : Math.min(1, (centre + half) / scale),
  };
}

/** Wilson's interval at the effective sample size: a question asked three times is not three questions. */
export function rateInterval({ mean, variance, units, of }: Spread): Interval & { nEff: number } {
  const flat = mean <= 0 || mean >= 1 || variance < 1e-15 || units === 1;
  const nEff = flat ? units : Math.min(of, (mean * (1 - mean)) / variance);
  return { nEff, ...wilson(mean, nEff) };
}
