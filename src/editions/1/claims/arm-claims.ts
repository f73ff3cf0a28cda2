import type { OutcomeTable } from '../../../grading/outcome-table.js';
import type { Roster } from '../../../grading/question-set.js';
import type { Claim } from '../../../schema/claim.js';
import type { LineOf } from '../../../schema/ledger.js';
import { OUTCOMES } from '../../../schema/outcome.js';
import { difference } from '../stats/difference.js';
import { rateInterval } from '../stats/rate.js';
import { computeSpread, type Spread } from '../stats/sample.js';
import { computeReach, scoreInterval } from '../stats/score.js';
import type { Metric, MetricRow } from './metric.js';

/** An arm's clean runs, and the metrics that apply to it. */
export interface MeasuredArm {
  id: string;
  system: LineOf<'series'>['system'];
  runs: { id: string; table: OutcomeTable }[];
  metrics: Metric[];
}

/** Some of a study's questions, by index: all that count, or one group. */
export interface Slice {
  indexes: number[];
  group?: string;
  /** What the group adds to a claim's id. */
  suffix: string;
}

/** A claim before the gate has ruled on it. */
export type Draft = Omit<Claim, 'published' | 'withheld'>;

export interface Measurement {
  /** The questions in the metric's scope. */
  indexes: number[];
  spread: Spread;
  draft: Draft;
}

/** Gives a table's rows through one reused object, so a million rows make no garbage. */
export function makeRowReader(table: OutcomeTable): (index: number) => MetricRow | undefined {
  let at = 0;
  const row: MetricRow = { outcome: 'wrong', answerable: true, fact: (name) => table.fact(name, at) };
  return (index) => {
    const outcome = table.outcome(index);
    if (!outcome) return undefined;
    at = index;
    row.outcome = outcome;
    row.answerable = OUTCOMES[outcome].answerable;
    return row;
  };
}

/** Undefined where no question is of the metric's kind: there is then no claim, rather than a 0%. */
export function measure(
  arm: MeasuredArm,
  metric: Metric,
  slice: Slice,
  roster: Roster,
): Measurement | undefined {
  const readers = arm.runs.map(({ table }) => makeRowReader(table));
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
  const spread = computeSpread({ values, weights });
  if (!spread) return undefined;

  const { count, of, mean, min, max } = spread;
  const interval =
    metric.unit === 'rate' ? rateInterval(spread) : metric.range ? scoreInterval(spread, metric.range) : {};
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
    ...interval,
    runs: arm.runs.map(({ id }, index) => ({ id, ...spread.totals[index] })),
  };
  return { indexes, spread, draft };
}

/** Undefined where the arms faced different questions under this metric, so that pairing them means nothing. */
export function compare(
  a: Measurement,
  b: Measurement,
  metric: Metric,
  comparisons: number,
): Draft | undefined {
  if (a.indexes.length !== b.indexes.length || a.indexes.some((index, at) => index !== b.indexes[at])) {
    return undefined;
  }
  const { arm, group, title, unit, questions, clusters } = a.draft;
  const against = b.draft.arm;
  const [least, most] = metric.range ?? [0, 1];
  const limit = most - least;
  const span = Number.isFinite(limit) ? limit : Math.max(computeReach(a.spread), computeReach(b.spread));
  const result = difference(a.spread, b.spread, comparisons, span, limit);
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

export function differsBetweenRuns(arm: MeasuredArm, column: 'texts' | 'outcomes', index: number): boolean {
  return arm.runs.some(({ table }) => table[column][index] !== arm.runs[0]?.table[column][index]);
}

export function independence(arm: MeasuredArm, { indexes }: Slice): Draft[] {
  if (arm.runs.length < 2 || indexes.length === 0) return [];
  return INDEPENDENCE.map(([metric, title, what, column]) => {
    const count = indexes.filter((index) => differsBetweenRuns(arm, column, index)).length;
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
