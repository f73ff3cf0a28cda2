import { listLeading, measure } from '../../editions/comparing.js';
import type { ClaimsInput, MeasuredArm, Metric, Spread } from '../../editions/edition.js';
import type { Roster } from '../../sealed/question-set.js';
import type { Noise } from './power.js';

/** What is known, before the next runs, of the metric that leads a study. */
export interface Pilot {
  metric: Metric;
  /** The width of the metric's range, of which `noise` and a difference are shares. */
  span: number;
  noise: Noise;
  /** How many of the metric's units each of the study's questions brings. */
  unitsPerQuestion: number;
  /** The arms and the runs that it is estimated from. With none, it is an assumption. */
  arms: number;
  runs: number;
}

/** Pairs of arms beyond those of the first few say little more, and cost a pass over the questions each. */
const MOST_ARMS = 50;

const average = (values: number[]): number =>
  values.reduce((sum, one) => sum + one, 0) / (values.length || 1);
const getSpan = ({ range: [least, most] = [0, 1] }: Metric): number => most - least;
const listPlannable = (metrics: Metric[]): Metric[] =>
  listLeading(metrics).filter((metric) => Number.isFinite(getSpan(metric)));

function sumSquares(a: Float64Array, b?: Float64Array): number {
  return a.reduce((sum, pull, unit) => sum + (pull - (b?.[unit] ?? 0)) ** 2, 0);
}

interface Observed {
  scope: string;
  spread: Spread;
  runs: number;
  /** Undefined after one run. */
  repeats?: { within: number; ofRuns: number };
}

function observe(arm: MeasuredArm, metric: Metric, input: ClaimsInput): Observed | undefined {
  const [slice] = input.edition.listSlices(input.roster);
  const whole = measure(arm, metric, slice, input);
  if (!whole) return undefined;
  const { spread, indexes } = whole;
  const observed = { scope: indexes.join(), spread, runs: arm.runs.length };
  const each = arm.runs.flatMap(
    (run) => measure({ ...arm, runs: [run] }, metric, slice, input)?.spread ?? [],
  );
  if (each.length < 2) return observed;
  const perRun = (square: (one: Spread) => number): number =>
    average(each.map(square)) / (1 - 1 / each.length);
  const within =
    perRun(({ pulls }) => sumSquares(pulls, spread.pulls)) / Math.max(1, spread.pulls.length - 1);
  return { ...observed, repeats: { within, ofRuns: perRun(({ mean }) => (mean - spread.mean) ** 2) } };
}

/**
 * Three runs often lie further apart than their questions explain, by chance alone. Taken at its word, that would
 * put most differences beyond any number of questions, so it counts only past chi-squared's 99th percentile.
 */
function estimateDrift(arms: Observed[], expected: number): number {
  const degrees = arms.reduce((sum, { runs }) => sum + runs - 1, 0);
  const found =
    arms.reduce((sum, { runs, repeats }) => sum + (runs - 1) * (repeats?.ofRuns ?? 0), 0) / degrees;
  // Wilson and Hilferty's approximation.
  const limit = (1 - 2 / (9 * degrees) + 2.326 * Math.sqrt(2 / (9 * degrees))) ** 3;
  return found > limit * expected ? found - expected : 0;
}

/** Of a typical pair. With no pair, of the first arm beside one as varied that errs on unrelated questions. */
function estimatePairing(arms: Observed[], within: number): { between: number; ofDifference: number } {
  const estimate = (a: Observed, b: Observed, squares: number): number =>
    squares / Math.max(1, a.spread.pulls.length - 1) - within / a.runs - within / b.runs;
  const pairs = arms.flatMap((a, place) =>
    arms.slice(0, place).flatMap((b) => (b.scope === a.scope ? { a, b } : [])),
  );
  const variances =
    pairs.length > 0
      ? pairs.map(({ a, b }) => estimate(a, b, sumSquares(a.spread.pulls, b.spread.pulls)))
      : arms.slice(0, 1).map((a) => estimate(a, a, 2 * sumSquares(a.spread.pulls)));
  const gaps = pairs.map(({ a, b }) => Math.abs(a.spread.mean - b.spread.mean));
  return {
    between: Math.max(0, average(variances)),
    ofDifference: average(gaps.map((gap) => gap * (1 - gap))),
  };
}

/** From arms that answered the same questions. `preferred` is the metric to use, where they have it. */
export function readPilot(input: ClaimsInput, preferred?: string): Pilot | undefined {
  const plannable = listPlannable(input.arms[0]?.metrics ?? []);
  for (const metric of [...plannable.filter(({ id }) => id === preferred), ...plannable]) {
    const arms = input.arms.slice(0, MOST_ARMS).flatMap((arm) => observe(arm, metric, input) ?? []);
    const units = arms[0]?.spread.pulls.length;
    if (!units) continue;
    const span = getSpan(metric);
    const within = average(arms.flatMap(({ repeats }) => repeats?.within ?? []));
    const { between, ofDifference } = estimatePairing(arms, within);
    const noise = {
      between: between / span ** 2,
      within: within / span ** 2,
      drift: estimateDrift(arms, within / units) / span ** 2,
      ofDifference: metric.unit === 'rate' ? ofDifference : undefined,
    };
    const questions = input.edition.listSlices(input.roster)[0].indexes.length;
    const runs = arms.reduce((sum, arm) => sum + arm.runs, 0);
    return { metric, span, noise, unitsPerQuestion: units / questions, arms: arms.length, runs };
  }
  return undefined;
}

/** Before any run: two arms that each get half of the questions right, and unrelated halves. */
export function assumePilot(
  metrics: Metric[],
  { commitments }: Roster,
  preferred?: string,
): Pilot | undefined {
  const counted = commitments.filter(({ excluded }) => !excluded);
  const plannable = listPlannable(metrics);
  for (const metric of [...plannable.filter(({ id }) => id === preferred), ...plannable]) {
    const inScope = counted.filter(
      ({ answerable }) =>
        metric.over?.({ answerable, outcome: answerable ? 'wrong' : 'invented', fact: () => undefined }) ??
        true,
    );
    const units = new Set(inScope.map(({ key, cluster }) => cluster ?? key)).size;
    if (units === 0) continue;
    const noise = { between: 0.5, within: 0, drift: 0 };
    return {
      metric,
      span: getSpan(metric),
      noise,
      unitsPerQuestion: units / counted.length,
      arms: 0,
      runs: 0,
    };
  }
  return undefined;
}
