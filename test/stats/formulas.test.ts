import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { difference } from '../../src/editions/1/stats/difference.js';
import { rateInterval } from '../../src/editions/1/stats/rate.js';
import { computeSpread } from '../../src/editions/1/stats/sample.js';

const cases = JSON.parse(readFileSync(new URL('../fixtures/statistics.json', import.meta.url), 'utf8'));

const spread = (runs) =>
  computeSpread({
    values: runs.map((run) => [...run].map(Number)),
    weights: runs.map((run) => [...run].map(() => 1)),
  });
const rate = (runs) => ({ ...spread(runs), ...rateInterval(spread(runs)) });

function expectValues(found, expected) {
  for (const [key, value] of Object.entries(expected)) {
    if (typeof value === 'number') expect(Math.abs(found[key] - value), key).toBeLessThan(1e-9);
    else expect(found[key]).toBe(value);
  }
}

const runsOf = (size) =>
  fc.array(fc.array(fc.constantFrom(0, 1), { minLength: size, maxLength: size }), {
    minLength: 3,
    maxLength: 5,
  });
const sizes = fc.integer({ min: 1, max: 30 });

describe('a rate', () => {
  it.each(cases.rates)('is right for $name', ({ runs, expect: expected }) =>
    expectValues(rate(runs), expected),
  );

  it('has an interval of some width, within 0 and 1, that holds its mean', () => {
    fc.assert(
      fc.property(sizes.chain(runsOf), (runs) => {
        const { lower, upper, mean, min, max } = rate(runs);
        expect([0, lower, mean, upper, 1]).toEqual([0, lower, mean, upper, 1].sort((a, b) => a - b));
        expect(upper - lower).toBeGreaterThan(0.01);
        expect(min <= mean + 1e-12 && mean <= max + 1e-12).toBe(true);
      }),
      { seed: 11 },
    );
  });

  it('does not depend on the order of questions or runs', () => {
    fc.assert(
      fc.property(sizes.chain(runsOf), (runs) => {
        const { lower, upper, mean } = rate(runs);
        expectValues(rate(runs.map((run) => run.toReversed()).toReversed()), { lower, upper, mean });
      }),
      { seed: 12 },
    );
  });

  it('does not exist without a question', () => expect(spread([[], [], []])).toBeUndefined());
});

describe('a difference', () => {
  it.each(cases.differences)('is right for $name', ({ a, b, comparisons, expect: expected }) =>
    expectValues(difference(spread(a), spread(b), comparisons), expected),
  );

  it('changes only its sign when the arms change places', () => {
    fc.assert(
      fc.property(
        sizes.chain((size) => fc.tuple(runsOf(size), runsOf(size))),
        ([a, b]) => {
          const { mean, lower, upper, verdict } = difference(spread(a), spread(b), 1);
          expectValues(difference(spread(b), spread(a), 1), {
            mean: -mean,
            lower: -upper,
            upper: -lower,
            verdict,
          });
        },
      ),
      { seed: 13 },
    );
  });
});
