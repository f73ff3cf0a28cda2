/**
 * One metric over units and runs. A unit is a question, or a cluster of questions.
 * In run r, unit u adds `values[r][u]` to the numerator and `weights[r][u]` to the denominator.
 */
export interface Sample {
  values: ArrayLike<number>[];
  weights: ArrayLike<number>[];
}

export interface RunTotal {
  count: number;
  of: number;
}

export interface Spread {
  count: number;
  of: number;
  mean: number;
  /** The band: the least and the greatest of the runs' own values. */
  min: number;
  max: number;
  totals: RunTotal[];
  /** Units that add to the denominator in some run. */
  units: number;
  /** Each unit's pull on the mean, averaged over runs. For a plain rate, its own rate minus the mean. */
  pulls: Float64Array;
  /** The variance of the mean, and the part of it that comes from whole runs moving. */
  variance: number;
  runVariance: number;
}

export interface Interval {
  lower: number;
  upper: number;
}

export interface Difference extends Interval {
  mean: number;
  /** The wider of the two bands. */
  floor: number;
  verdict: 'real' | 'within-noise';
}

/** From a sample to bands, intervals and differences. docs/statistics.md has the formulas. */
export interface Statistics {
  /** Undefined with no denominator. */
  computeSpread(sample: Sample): Spread | undefined;
  rateInterval(spread: Spread): Interval & { nEff: number };
  scoreInterval(spread: Spread, range: [least: number, most: number]): Interval;
  /** `span` is what a made-up unit is won by, and `limit` the most that a difference can be. */
  difference(a: Spread, b: Spread, comparisons: number, span?: number, limit?: number): Difference;
}
