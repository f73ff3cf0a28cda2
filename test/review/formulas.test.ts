import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { correctedZ } from '../../src/editions/1/stats/normal.js';
import { rateInterval } from '../../src/editions/1/stats/rate.js';
import { computeSpread } from '../../src/editions/1/stats/sample.js';
import { estimateDifference, estimateRate } from '../../src/editions/2/review/estimate.js';

const { rates, differences } = JSON.parse(
  readFileSync(new URL('../fixtures/review.json', import.meta.url), 'utf8'),
);

function expectSame(found, expected) {
  for (const part of ['mean', 'lower', 'upper']) expect(found[part], part).toBeCloseTo(expected[part], 9);
}

describe("a review's formulas", () => {
  it.each(rates)('give the rate for $name', (one) => expectSame(estimateRate(one.strata, one.nEff), one));

  it.each(differences)('give the difference for $name', (one) => {
    expectSame(estimateDifference(one.a, one.b, one.v, correctedZ(one.comparisons)), one);
  });
});

function seeded(seed) {
  let state = seed;
  return () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
}

/** One made-up study of three runs. Half of its questions get the same answer, and grade, in every run. */
function simulate({ questions, labels, rate, misses, credits }, random) {
  const strata = [true, false].map((graderCounts) => ({ rows: 0, reviewed: 0, counted: 0, graderCounts }));
  const values = [[], [], []];
  const answer = () => {
    const right = random() < rate;
    return { right, graded: right ? random() >= misses : random() < credits };
  };
  for (let question = 0; question < questions; question++) {
    const fixed = random() < 0.5 && answer();
    const picked = Math.floor(random() * 3);
    values.forEach((run, at) => {
      const { right, graded } = fixed || answer();
      const stratum = strata[graded ? 0 : 1];
      run.push(Number(graded));
      stratum.rows++;
      if (question >= labels || at !== picked) return;
      stratum.reviewed++;
      stratum.counted += Number(right);
    });
  }
  const own = rateInterval(computeSpread({ values, weights: values.map((run) => run.map(() => 1)) }));
  return { own, reviewed: estimateRate(strata, own.nEff) };
}

describe('in simulation', () => {
  const TRIALS = 200;
  const GRADERS = [
    [0, 0],
    [0.02, 0.02],
    [0.1, 0.05],
    [0.3, 0.05],
    [0.05, 0.3],
  ];
  const SETTINGS = [
    [60, 50],
    [400, 50],
    [400, 150],
  ].flatMap(([questions, labels]) =>
    [0.03, 0.2, 0.5, 0.85, 0.97].flatMap((rate) =>
      GRADERS.map(([misses, credits]) => ({ questions, labels, rate, misses, credits })),
    ),
  );

  it("the reviewed interval holds the true rate 90% of the time in every setting, and the grader's does not", () => {
    const random = seeded(20261225);
    const coverage = SETTINGS.map((setting) => {
      const trials = Array.from({ length: TRIALS }, () => simulate(setting, random));
      const holds = ({ lower, upper }) => lower <= setting.rate && setting.rate <= upper;
      const share = (which) => trials.filter((trial) => holds(trial[which])).length / TRIALS;
      return { ...setting, reviewed: share('reviewed'), own: share('own') };
    });
    expect(coverage.filter(({ reviewed }) => reviewed < 0.9)).toEqual([]);
    expect(Math.min(...coverage.map(({ own }) => own))).toBeLessThan(0.1);
  });
});
