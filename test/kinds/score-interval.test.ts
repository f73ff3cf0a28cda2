import { describe, expect, it } from 'vitest';
import { difference } from '../../src/editions/1/stats/difference.js';
import { computeSpread } from '../../src/editions/1/stats/sample.js';
import { computeReach, scoreInterval } from '../../src/editions/1/stats/score.js';
import { coverage, differenceCoverage, SHAPES, SIZES } from './coverage.js';

const ANY = [Number.NEGATIVE_INFINITY, Number.POSITIVE_INFINITY];
const thrice = (values) =>
  computeSpread({ values: [values, values, values], weights: Array(3).fill(values.map(() => 1)) });

describe('the interval of a score', () => {
  it('matches a case worked out by hand', () => {
    // 0, 0, 1, 3 and the made-up 0 and 4: mean 4/3, variance 46/15, and t is 2.571 at five degrees.
    const { lower, upper } = scoreInterval(thrice([0, 0, 1, 3]), [0, 4]);
    expect(lower).toBe(0);
    expect(upper).toBeCloseTo(4 / 3 + 2.5706 * Math.sqrt(46 / 15 / 6), 2);
  });

  it('has a width when every score is the same', () => {
    expect(scoreInterval(thrice(Array(10).fill(0)), [0, ANY[1]]).upper).toBeGreaterThan(0.2);
    expect(scoreInterval(thrice(Array(10).fill(2)), [ANY[0], 2]).lower).toBeLessThan(1.6);
  });

  it('scales with the unit of a score', () => {
    const costs = [0, 1, 1, 5, 2, 0, 3, 1];
    const [whole, small] = [1, 0.001].map((unit) =>
      scoreInterval(thrice(costs.map((cost) => cost * unit)), [0, ANY[1]]),
    );
    expect(small.upper * 1000).toBeCloseTo(whole.upper, 9);
    expect(small.lower * 1000).toBeCloseTo(whole.lower, 9);
  });

  it('lets a difference of unbounded scores pass 1', () => {
    const [a, b] = [thrice(Array(40).fill(5)), thrice(Array(40).fill(1))];
    const { lower, upper, verdict } = difference(a, b, 1, computeReach(a), ANY[1]);
    expect(lower).toBeGreaterThan(3);
    expect(upper).toBeGreaterThan(4);
    expect(verdict).toBe('real');
  });

  it.each(Object.keys(SHAPES))('holds the true value of %s at least 93 times in 100', (shape) => {
    for (const size of SIZES) {
      expect(coverage(shape, size, 1000).ours, `${size} questions`).toBeGreaterThanOrEqual(0.93);
      expect(differenceCoverage(shape, size, 400), `${size} questions, paired`).toBeGreaterThanOrEqual(0.92);
    }
  });

  it('is needed: a plain normal interval misses a rare penalty far more often', () => {
    expect(coverage('a rare penalty', 10, 1000).plain).toBeLessThan(0.8);
  });
});
