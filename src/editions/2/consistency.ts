import type { Claim } from '../../schema/claim.js';
import type { TableRow } from '../../sealed/outcome-table.js';
import { isCorrect } from '../1/claims/define-metric.js';
import type { ClaimsInput, Edition, MeasuredArm, Spread } from '../edition.js';

/** The chance that k of a question's n runs, drawn without putting any back, all fall among these `some`. */
function drawOnly(some: number, n: number, k: number): number {
  let chance = 1;
  for (let drawn = 0; drawn < k && chance > 0; drawn++) chance *= (some - drawn) / (n - drawn);
  return chance;
}

/** The unbiased estimators: pass@k of Chen and others (2021), and pass^k of Yao and others (2024). */
const ESTIMATORS = {
  any: {
    words: 'at least one',
    formula: '1 − C(n − c, k) / C(n, k)',
    estimate: (right: number, n: number, k: number) => 1 - drawOnly(n - right, n, k),
  },
  all: { words: 'every one', formula: 'C(c, k) / C(n, k)', estimate: drawOnly },
};

interface Tally {
  /** The question's place among the units: its own, or its cluster's. */
  unit: number;
  right: number;
  unusable: number;
}

function tallyQuestions({ runs }: MeasuredArm, { edition, roster }: ClaimsInput): Tally[] {
  const readers = runs.map(({ table }) => table.makeReader());
  const units = new Map<number, number>();
  return edition.listSlices(roster)[0].indexes.flatMap((index) => {
    if (!readers[0]?.(index)?.answerable) return [];
    const count = (holds: (row: TableRow) => boolean): number =>
      readers.reduce((sum, read) => sum + Number(holds(read(index) as TableRow)), 0);
    const cluster = roster.commitments[index]?.cluster ?? -1 - index;
    if (!units.has(cluster)) units.set(cluster, units.size);
    const unusable = count(({ outcome }) => outcome === 'unusable_answerable');
    return { unit: units.get(cluster) ?? 0, right: count(isCorrect), unusable };
  });
}

function measureArm(arm: MeasuredArm, input: ClaimsInput): Claim[] {
  const { statistics } = input.edition;
  const n = arm.runs.length;
  const tallies = n > 1 && arm.metrics.some(({ id }) => id === 'correct') ? tallyQuestions(arm, input) : [];
  if (tallies.length === 0) return [];
  const size = tallies.reduce((most, { unit }) => Math.max(most, unit + 1), 0);
  const spread = (value: (tally: Tally) => number): Spread => {
    const [values, weights] = [new Float64Array(size), new Float64Array(size)];
    for (const tally of tallies) {
      values[tally.unit] = (values[tally.unit] ?? 0) + value(tally);
      weights[tally.unit] = (weights[tally.unit] ?? 0) + 1;
    }
    return statistics.computeSpread({ values: [values], weights: [weights] }) as Spread;
  };
  const isOpen = tallies.some(({ unusable }) => unusable > 0);
  const isClustered = input.roster.commitments.some(({ cluster }) => cluster !== undefined);
  const withheld = input.withhold(arm.id, 'study');

  return Object.entries(ESTIMATORS).flatMap(([name, { words, formula, estimate }]) =>
    Array.from({ length: n - 1 }, (_, step): Claim => {
      const k = step + 2;
      const byCount = Array.from({ length: n + 1 }, (_, right) => estimate(right, n, k));
      const low = spread(({ right }) => byCount[right] ?? 0);
      const high = isOpen ? spread(({ right, unusable }) => byCount[right + unusable] ?? 0) : low;
      const metric = `${name}_of_${k}`;
      return {
        id: `${arm.id}.${metric}`,
        published: withheld === undefined,
        withheld,
        arm: arm.id,
        metric,
        title: `Right in ${words} of ${k} runs`,
        formula: `the mean over answerable questions of ${formula}, for k = ${k} and a question that is right in c of n runs`,
        unit: 'rate',
        questions: tallies.length,
        clusters: isClustered ? size : undefined,
        mean: low.mean,
        ...statistics.rateInterval(low),
        upper: statistics.rateInterval(high).upper,
        extremes: isOpen ? [low.mean, high.mean] : undefined,
        runs: arm.runs.map(({ id }) => ({ id })),
      };
    }),
  );
}

/** They rest on all runs at once, so they have an interval and no band. */
export function withConsistency(edition: Edition): Edition {
  return {
    ...edition,
    makeClaims: (input) => [
      ...edition.makeClaims(input),
      ...input.arms.flatMap((arm) => measureArm(arm, input)),
    ],
  };
}
