import { correctedZ } from '../../editions/comparing.js';

export const POWER = 0.8;
const TRIALS = 4000;
/** Beyond this many units, more are no help worth planning for. */
const MOST_UNITS = 1e7;

/** How a metric varies, as shares of its range, for one unit: a question, or a cluster of them. */
export interface Noise {
  /** The variance between units of two arms' true difference. */
  between: number;
  /** The variance of one arm's result on one unit, from run to run. */
  within: number;
  /** The variance of whole runs moving together, which more questions do not shrink. */
  drift: number;
  /** Of a rate: the most of `between` that the arms' own difference can account for. */
  ofDifference?: number;
}

export interface Design {
  runs: number;
  comparisons: number;
}

/** Seeded, so that `check` says the same each time. */
function makeNormal(): () => number {
  let state = 20_240_229;
  const uniform = (): number => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
  return () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());
}

/** The band's width and the variance of some runs whose true variance is 1. */
function drawRuns(normal: () => number, runs: number): { width: number; variance: number } {
  const values = Array.from({ length: runs }, normal);
  const mean = values.reduce((sum, value) => sum + value, 0) / runs;
  const squares = values.reduce((sum, value) => sum + (value - mean) ** 2, 0);
  return { width: Math.max(...values) - Math.min(...values), variance: squares / Math.max(1, runs - 1) };
}

/** The least value in a span for which something holds, given that it holds for every greater one. */
function findLeast(low: number, high: number, holds: (value: number) => boolean): number | undefined {
  if (!holds(high)) return undefined;
  let [below, above] = [low, high];
  while (above - below > above * 1e-4) {
    const middle = Math.sqrt(below * above);
    if (holds(middle)) above = middle;
    else below = middle;
  }
  return above;
}

/**
 * How often a difference would be called real. The band and the interval both depend on how the runs happen to
 * fall, so this draws studies from a normal model and applies both conditions to each.
 */
export class Power {
  private readonly z: number;
  private readonly trials: { error: number; width: number; variances: number[] }[];

  constructor(
    private readonly noise: Noise,
    private readonly design: Design,
  ) {
    const normal = makeNormal();
    this.z = correctedZ(design.comparisons);
    this.trials = Array.from({ length: TRIALS }, () => {
      const arms = [drawRuns(normal, design.runs), drawRuns(normal, design.runs)];
      const width = Math.max(...arms.map((arm) => arm.width));
      return { error: normal(), width, variances: arms.map(({ variance }) => variance) };
    });
  }

  /**
   * A difference in a rate brings variance of its own: all of d(1 − d) where whole questions change sides, and
   * none where every question's chance shifts alike. This takes the middle, for what the pilot does not show.
   */
  private computeVariance(difference: number): number {
    const { between, within, ofDifference } = this.noise;
    const seen = between + (2 * within) / this.design.runs;
    if (ofDifference === undefined) return seen;
    const own = difference * (1 - difference);
    return Math.max(own, seen + Math.max(0, own - ofDifference) / 2);
  }

  compute(difference: number, units: number): number {
    const { within, drift } = this.noise;
    const { runs } = this.design;
    const paired = this.computeVariance(difference);
    const spread = Math.sqrt(paired / units + (2 * drift) / runs);
    const ofRun = within / units + drift;
    const n = units + 2;
    const real = this.trials.filter(({ error, width, variances }) => {
      const mean = difference + error * spread;
      const centre = (mean * units) / n;
      const moved = variances.reduce((sum, one) => sum + Math.max(0, one * ofRun - within / units) / runs, 0);
      const variance = ((units * (paired + mean * mean) + 2) / n - centre * centre) / n + moved;
      return mean > width * Math.sqrt(ofRun) && centre > this.z * Math.sqrt(variance);
    });
    return real.length / TRIALS;
  }

  /** Undefined where not even the whole range would do. */
  findSmallest(units: number): number | undefined {
    return findLeast(1e-6, 1, (difference) => this.compute(difference, units) >= POWER);
  }

  /** Undefined where no number would do. */
  findUnits(difference: number): number | undefined {
    return findLeast(1, MOST_UNITS, (units) => this.compute(difference, units) >= POWER);
  }
}
