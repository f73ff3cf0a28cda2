import type { MeasuredArm, Metric } from '../../editions/edition.js';
import type { Claim } from '../../schema/claim.js';
import type { Method } from '../../schema/method.js';
import type { Roster } from '../../sealed/question-set.js';
import type { Loaded } from './subject.js';

/** An arm or a series in a claim, with the questions that its tables follow. */
export interface Side {
  arm: MeasuredArm;
  method: Method;
  roster: Roster;
  /** What its rows are read by. Absent in a claim that compares runs with each other. */
  metric?: Metric;
}

export interface Scope {
  sides: Side[];
  /** Each question of the claim, by its index on each side. */
  places: number[][];
}

const OVER_RUNS = /^(any|all)_of_(\d+)$/;

/** For a claim over k runs at once: what a question that is right in some of n runs adds to it. */
export function findEstimator({ metric }: Claim): ((right: number, n: number) => number) | undefined {
  const [, which, k] = OVER_RUNS.exec(metric) ?? [];
  const drawOnly = (some: number, n: number): number =>
    Array.from({ length: Number(k) }, (_, drawn) => Math.max(0, some - drawn) / (n - drawn)).reduce(
      (a, b) => a * b,
    );
  if (which === 'all') return drawOnly;
  return which === 'any' ? (right, n) => 1 - drawOnly(n - right, n) : undefined;
}

/** The questions that a claim is made from. Two series have only those that they share. */
export function findScope(claim: Claim, { input, series, steps }: Loaded): Scope {
  if (!input) return { sides: [], places: [] };
  const metricId = OVER_RUNS.test(claim.metric) ? 'correct' : claim.metric;
  const step = steps.find(({ prefix }) => claim.id.startsWith(`${prefix}.`));
  const findArms = (id: string | undefined) => [
    ...series.filter((one) => one.id === id),
    ...input.arms
      .filter((arm) => arm.id === id)
      .map((arm) => ({ ...arm, method: input.method, roster: input.roster })),
  ];
  const sides = (step ? [step.later, step.earlier] : [claim.arm, claim.against].flatMap(findArms)).map(
    (arm): Side => ({
      arm,
      method: arm.method,
      roster: arm.roster,
      metric: arm.metrics.find(({ id }) => id === metricId),
    }),
  );
  const [first] = sides;
  const slice = first && input.edition.listSlices(first.roster).find(({ group }) => group === claim.group);
  const readers = sides.map(({ arm }) => arm.runs[0]?.table.makeReader());
  const isCovered = (index: number, side: number): boolean => {
    const row = readers[side]?.(index);
    return !first?.metric || (row !== undefined && (first.metric.over?.(row) ?? true));
  };
  const places: number[][] = step?.shared ?? slice?.indexes.map((index) => sides.map(() => index)) ?? [];
  return { sides, places: places.filter((pair) => pair.every(isCovered)) };
}
