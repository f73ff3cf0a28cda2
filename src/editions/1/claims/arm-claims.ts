import type { Claim } from '../../../schema/claim.js';
import type { ClaimsInput, MeasuredArm, Metric, Slice, Spread, Statistics } from '../../edition.js';
import { computeReach } from '../stats/score.js';

/** A claim before the gate has ruled on it. */
export type Draft = Omit<Claim, 'published' | 'withheld'>;

export interface Measurement {
  /** The questions in the metric's scope. */
  indexes: number[];
  spread: Spread;
  draft: Draft;
}

function computeInterval(spread: Spread, { unit, range }: Metric, statistics: Statistics): Partial<Draft> {
  if (unit === 'rate') return statistics.rateInterval(spread);
  return range ? statistics.scoreInterval(spread, range) : {};
}

/** Undefined where no question is of the metric's kind: there is then no claim, rather than a 0%. */
export function measure(
  arm: MeasuredArm,
  metric: Metric,
  slice: Slice,
  { roster, edition: { statistics } }: ClaimsInput,
): Measurement | undefined {
  const readers = arm.runs.map(({ table }) => table.makeReader());
  const indexes = slice.indexes.filter((index) => {
    const row = readers[0]?.(index);
    return row !== undefined && (metric.over?.(row) ?? true);
  });
  const clusters = new Map<number, number>();
  const units = indexes.map((index, place) => {
    const cluster = roster.commitments[index]?.cluster;
    if (cluster === undefined) return place;
    if (!clusters.has(cluster)) clusters.set(cluster, clusters.size);
    return clusters.get(cluster) ?? 0;
  });

  const size = clusters.size || indexes.length;
  const values: Float64Array[] = [];
  const weights: Float64Array[] = [];
  for (const read of readers) {
    const value = new Float64Array(size);
    const weight = new Float64Array(size);
    indexes.forEach((index, place) => {
      const row = read(index);
      const unit = units[place] ?? 0;
      if (!row) return;
      value[unit] = (value[unit] ?? 0) + Number(metric.value(row));
      weight[unit] = (weight[unit] ?? 0) + Number(metric.weight?.(row) ?? 1);
    });
    values.push(value);
    weights.push(weight);
  }
  const spread = statistics.computeSpread({ values, weights });
  if (!spread) return undefined;

  const { count, of, mean, min, max } = spread;

  const draft: Draft = {
    id: `${arm.id}.${metric.id}${slice.suffix}`,
    arm: arm.id,
    metric: metric.id,
    group: slice.group,
    title: metric.title,
    formula: metric.formula,
    unit: metric.unit,
    questions: indexes.length,
    clusters: clusters.size || undefined,
    count,
    of,
    mean,
    min,
    max,
    floor: max - min,
    ...computeInterval(spread, metric, statistics),
    runs: arm.runs.map(({ id }, index) => ({ id, ...spread.totals[index] })),
  };
  return { indexes, spread, draft };
}

/** Undefined where the arms faced different questions under this metric, so that pairing them means nothing. */
export function compare(
  a: Measurement,
  b: Measurement,
  metric: Metric,
  { method, edition }: ClaimsInput,
): Draft | undefined {
  if (a.indexes.length !== b.indexes.length || a.indexes.some((index, at) => index !== b.indexes[at])) {
    return undefined;
  }
  const { arm, group, title, unit, questions, clusters } = a.draft;
  const against = b.draft.arm;
  const [least, most] = metric.range ?? [0, 1];
  const limit = most - least;
  const span = Number.isFinite(limit) ? limit : Math.max(computeReach(a.spread), computeReach(b.spread));
  const result = edition.statistics.difference(a.spread, b.spread, method.comparisons.length, span, limit);
  return {
    id: `${arm}-vs-${b.draft.id}`,
    arm,
    against,
    metric: metric.id,
    group,
    title,
    formula: `${a.draft.id} minus ${b.draft.id}, paired by question`,
    unit,
    questions,
    clusters,
    ...result,
    rows: unit === 'rate' && !metric.weight ? result.mean * questions : undefined,
    runs: [...a.draft.runs, ...b.draft.runs],
  };
}

const INDEPENDENCE = [
  ['text_differs', 'Answers that differ between runs', 'text', 'texts'],
  ['rows_moved', 'Rows that change outcome between runs', 'outcome', 'outcomes'],
] as const;

export function countChanges(arm: MeasuredArm, { indexes }: Slice): Draft[] {
  if (arm.runs.length < 2 || indexes.length === 0) return [];
  return INDEPENDENCE.map(([metric, title, what, column]) => {
    const [first, ...others] = arm.runs.map(({ table }) => table[column]);
    const count = indexes.filter((index) => others.some((other) => other[index] !== first?.[index])).length;
    return {
      id: `${arm.id}.${metric}`,
      arm: arm.id,
      metric,
      title,
      formula: `questions whose ${what} is not the same in every run, over all questions`,
      unit: 'count',
      questions: indexes.length,
      count,
      of: indexes.length,
      mean: count / indexes.length,
      runs: arm.runs.map(({ id }) => ({ id })),
    };
  });
}
