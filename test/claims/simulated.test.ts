import { describe, expect, it } from 'vitest';
import { simulateGate, simulatePlan, simulateRanks } from '../../scripts/simulate/trials.js';
import { drawStudy, makeRandom } from '../../scripts/simulate/world.js';
import { readPilot } from '../../src/claims/planning/noise.js';
import { Power } from '../../src/claims/planning/power.js';

const NOISY = { questions: 100, common: 0.4, flaky: 0.4 };

describe('in a seeded simulation', () => {
  it('all true ranks lie in their ranges at least 95% of the time', () => {
    expect(simulateRanks(NOISY, [0.5, 0.5, 0.5, 0.52, 0.7], 300)).toBeGreaterThanOrEqual(0.95);
  });

  it('the gate fails under 2.5% of unchanged arms, and most that fall by 25 points', () => {
    const world = { ...NOISY, unanswerable: 0.25 };
    expect(simulateGate(world, [0.7, 0.7], 1, 300)).toBeLessThan(0.025);
    expect(simulateGate(world, [0.7, 0.45], 1, 30)).toBeGreaterThan(0.9);
  });

  it.each([undefined, 0.1])(
    'a study that is planned to detect %s finds it about four times in five',
    (size) => {
      const power = simulatePlan(NOISY, size, 20, 15);
      expect(power).toBeGreaterThan(0.73);
      expect(power).toBeLessThan(0.89);
    },
  );
});

describe('a plan', () => {
  it('agrees with the textbook where runs repeat, and needs more where the band binds', () => {
    const steady = new Power({ between: 0.2, within: 0, drift: 0 }, { runs: 3, comparisons: 1 });
    expect(steady.findUnits(0.05) / ((7.849 * 0.2) / 0.05 ** 2)).toBeCloseTo(1, 1);
    // Ten noisy runs give the same paired variance, and a wide band.
    const noisy = new Power({ between: 0, within: 1, drift: 0 }, { runs: 10, comparisons: 1 });
    expect(noisy.findUnits(0.05)).toBeGreaterThan(5 * steady.findUnits(0.05));
  });

  it('finds no number of questions enough where whole runs move by more than the difference', () => {
    const { noise } = readPilot(
      drawStudy({ ...NOISY, questions: 1000, drift: 0.15 }, [0.5, 0.5], makeRandom(1)),
    );
    expect(new Power(noise, { runs: 3, comparisons: 1 }).findUnits(0.05)).toBeUndefined();
  });
});
