import { difference } from '../../src/editions/1/stats/difference.js';
import { Z95 } from '../../src/editions/1/stats/normal.js';
import { computeSpread } from '../../src/editions/1/stats/sample.js';
import { computeReach, scoreInterval } from '../../src/editions/1/stats/score.js';

const OPEN = Number.POSITIVE_INFINITY;
export const SIZES = [10, 40, 200];

function seeded(seed) {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) | 0;
    return (Math.imul(state ^ (state >>> 15), 0x2c1b3c6d) >>> 0) / 2 ** 32;
  };
}

/** How many times in a row a chance comes up. Its mean is chance / (1 − chance). */
function streak(chance, random) {
  let count = 0;
  while (random() < chance) count++;
  return count;
}

/** `row` gives a row's value and weight, from its question's hardness (uniform on 0 to 1). `truth` is exact. */
export const SHAPES = {
  'a skewed regret': {
    range: [0, OPEN],
    truth: 0.25 * (2 * Math.LN2 - 1) + 0.75 * 0.25,
    row: (hard, random) => [0.25 * streak(hard / 2, random) + 0.75 * Number(random() < hard / 2), 1],
  },
  'a rare penalty': {
    range: [0, OPEN],
    truth: 0.1 * 0.6,
    row: (hard, random) => [Number(hard > 0.9 && random() < 0.6), 1],
  },
  'a score with credits': {
    range: [-OPEN, 2],
    truth: 2 * 0.5 - 0.75 * 0.5,
    row: (hard, random) => [random() < hard ? -0.75 : 2, 1],
  },
  'a Brier score': {
    range: [0, 1],
    truth: 0.81 * 0.15 + 0.01 * 0.85,
    row: (hard, random) => (random() < 0.6 ? [random() < 0.3 * hard ? 0.81 : 0.01, 1] : [0, 0]),
  },
  'successes per call': {
    range: [0, OPEN],
    truth: 0.5 / (0.7 + 2 * Math.LN2 - 1),
    row: (hard, random) => [Number(random() > hard), Number(random() < 0.7) + streak(hard / 2, random)],
  },
};

function threeRuns({ row }, questions, random) {
  const runs = [1, 2, 3].map(() => questions.map((hard) => row(hard, random)));
  const column = (index) => runs.map((run) => run.map((pair) => pair[index]));
  return computeSpread({ values: column(0), weights: column(1) });
}

/** How often our interval, and the mean ± 1.96 standard errors, hold the true value. */
export function coverage(name, size, trials) {
  const shape = SHAPES[name];
  const random = seeded(size);
  let [ours, plain] = [0, 0];
  for (let trial = 0; trial < trials; trial++) {
    const spread = threeRuns(shape, Array.from({ length: size }, random), random);
    const { lower, upper } = scoreInterval(spread, shape.range);
    if (lower <= shape.truth && shape.truth <= upper) ours++;
    if (Math.abs(spread.mean - shape.truth) <= Z95 * Math.sqrt(spread.variance)) plain++;
  }
  return { ours: ours / trials, plain: plain / trials };
}

/** How often the interval of a difference between two equally good arms holds 0. */
export function differenceCoverage(name, size, trials) {
  const shape = SHAPES[name];
  const random = seeded(size + 1);
  const limit = shape.range[1] - shape.range[0];
  let held = 0;
  for (let trial = 0; trial < trials; trial++) {
    const [a, b] = [1, 2].map(() => threeRuns(shape, Array.from({ length: size }, random), random));
    const span = Number.isFinite(limit) ? limit : Math.max(computeReach(a), computeReach(b));
    const { lower, upper } = difference(a, b, 1, span, limit);
    if (lower <= 0 && upper >= 0) held++;
  }
  return held / trials;
}
