import * as first from '../../1/claims/arm-claims.js';
import type { ClaimsInput, MeasuredArm, Metric, Slice } from '../../edition.js';
import { isUnusable } from '../unusable.js';

export type Draft = first.Draft;

export interface Measurement extends first.Measurement {
  /** Had every unusable row counted as little as it can, and as much. */
  ways?: [low: first.Measurement, high: first.Measurement];
}

const describeScale = ({ better, range }: Metric): Partial<Draft> => (better ? { range, better } : {});

/** These do not depend on what the answer would have been. */
const isSettled = ({ id, role }: Metric): boolean =>
  role === 'usage' || id === 'ceiling' || /^unusable(?:_(?:un)?answerable)?$/.test(id);

/** The metric, with each unusable row in its denominator and at this value. */
const assume = (metric: Metric, value: number): Metric => ({
  ...metric,
  value: (row) => (isUnusable(row.outcome) ? value : metric.value(row)),
  weight: (row) => isUnusable(row.outcome) || (metric.weight?.(row) ?? 1),
});

/** The metric over the rows that have an answer. */
const leaveOut = (metric: Metric): Metric => ({
  ...assume(metric, 0),
  weight: (row) => !isUnusable(row.outcome) && (metric.weight?.(row) ?? 1),
});

/** An unusable row could have fallen in any bin of confidence, and cannot be stated to lie in all of them. */
const isBin = ({ id, weight }: Metric): boolean =>
  weight !== undefined && /^(?:confidence|right_at)_\d+$/.test(id);

export function measure(
  arm: MeasuredArm,
  metric: Metric,
  slice: Slice,
  input: ClaimsInput,
): Measurement | undefined {
  const isOpen = input.method.allowUnusable !== undefined && !isSettled(metric);
  const [least, most] = metric.range ?? [0, 1];
  const usable = isOpen && metric.weight ? first.measure(arm, leaveOut(metric), slice, input) : undefined;
  // Unusable rows alone make no claim, such as a risk of 0% for an arm that answered nothing.
  if (isOpen && metric.weight && !usable) return undefined;
  const low = first.measure(arm, isOpen ? assume(metric, least) : metric, slice, input);
  const high = isOpen ? first.measure(arm, assume(metric, most), slice, input) : low;
  if (!low || !high) return undefined;
  if (low.spread.count === high.spread.count)
    return { ...low, draft: { ...low.draft, ...describeScale(metric) } };
  // An unusable row is no outcome's, and gets the worst score.
  const worst = metric.better === 'lower' || (metric.id === 'brier' && !metric.better) ? high : low;
  const stated = (isBin(metric) && usable) || worst;
  const draft: Draft = {
    ...stated.draft,
    ...describeScale(metric),
    lower: low.draft.lower,
    upper: high.draft.upper,
    extremes: [low.spread.mean, high.spread.mean],
  };
  return { ...stated, draft, ways: [low, high] };
}

type Decided = Pick<Draft, 'mean' | 'lower' | 'upper' | 'floor' | 'verdict'>;

/** A difference is real only if it is so, and in one direction, at both extremes. */
export function joinExtremes(low: Decided, high: Decided): Omit<Decided, 'mean'> & Pick<Draft, 'extremes'> {
  const isReal = low.verdict === 'real' && high.verdict === 'real' && low.mean > 0 === high.mean > 0;
  return {
    lower: low.lower,
    upper: high.upper,
    floor: Math.max(low.floor ?? 0, high.floor ?? 0),
    verdict: isReal ? 'real' : 'within-noise',
    extremes: [low.mean, high.mean],
  };
}

export function compare(
  a: Measurement,
  b: Measurement,
  metric: Metric,
  input: ClaimsInput,
): Draft | undefined {
  const draft = first.compare(a, b, metric, input);
  if (!draft || !(a.ways || b.ways)) return draft && { ...draft, ...describeScale(metric) };
  const pair = (aWay: 0 | 1, bWay: 0 | 1): Draft | undefined => {
    const [one, other] = [a.ways?.[aWay] ?? a, b.ways?.[bWay] ?? b];
    return first.compare({ ...a, spread: one.spread }, { ...b, spread: other.spread }, metric, input);
  };
  const [low, high] = [pair(0, 1), pair(1, 0)];
  return low && high && { ...draft, ...describeScale(metric), ...joinExtremes(low, high) };
}
