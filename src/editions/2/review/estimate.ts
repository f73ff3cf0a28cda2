import { square } from '../../1/portable/math.js';
import { Z95 } from '../../1/stats/normal.js';
import { wilson } from '../../1/stats/rate.js';
import type { Interval } from '../../edition.js';

/** The rows that have one verdict of the grader's. */
export interface StratumCount {
  rows: number;
  /** Of those, the drawn ones; and of those, the ones whose label counts for the metric. */
  reviewed: number;
  counted: number;
  /** Whether the grader's own rate counts this verdict. It stands where no row of the stratum was drawn. */
  graderCounts: boolean;
}

export function computeShare({ reviewed, counted, graderCounts }: StratumCount): number {
  return reviewed === 0 ? Number(graderCounts) : counted / reviewed;
}

/** The post-stratified mean, and the squares of how far the labels leave it open below and above. */
function weighStrata(strata: StratumCount[], z: number): { mean: number; below: number; above: number } {
  const total = strata.reduce((sum, { rows }) => sum + rows, 0);
  let [counted, below, above] = [0, 0, 0];
  for (const stratum of strata.filter(({ rows }) => rows > 0)) {
    const { rows, reviewed } = stratum;
    const share = computeShare(stratum);
    const { lower, upper } = reviewed === 0 ? { lower: 0, upper: 1 } : wilson(share, reviewed, z);
    const weight = square(rows / total) * (1 - reviewed / rows);
    counted += rows * share;
    below += weight * square(share - lower);
    above += weight * square(upper - share);
  }
  return { mean: counted / total, below, above };
}

/** Joins the doubt from the labels to that from the questions, by Zou and Donner's recovery of variances (2008). */
export function estimateRate(strata: StratumCount[], nEff: number): Interval & { mean: number } {
  const { mean, below, above } = weighStrata(strata, Z95);
  const { lower, upper } = wilson(mean, nEff);
  return {
    mean,
    lower: Math.max(0, mean - Math.sqrt(square(mean - lower) + below)),
    upper: Math.min(1, mean + Math.sqrt(square(upper - mean) + above)),
  };
}

/** `variance` and `z` are those of the grader's own paired difference. */
export function estimateDifference(
  first: StratumCount[],
  second: StratumCount[],
  variance: number,
  z: number,
): Interval & { mean: number } {
  const [a, b] = [weighStrata(first, z), weighStrata(second, z)];
  const mean = a.mean - b.mean;
  const paired = square(z) * variance;
  return {
    mean,
    lower: Math.max(-1, mean - Math.sqrt(paired + a.below + b.above)),
    upper: Math.min(1, mean + Math.sqrt(paired + a.above + b.below)),
  };
}
