import * as first from '../../1/claims/arm-claims.js';
import type { ClaimsInput, MeasuredArm, Metric, Slice } from '../../edition.js';

export type { Draft, Measurement } from '../../1/claims/arm-claims.js';

const describeScale = ({ better, range }: Metric): Partial<first.Draft> => (better ? { range, better } : {});

export function measure(
  arm: MeasuredArm,
  metric: Metric,
  slice: Slice,
  input: ClaimsInput,
): first.Measurement | undefined {
  const measured = first.measure(arm, metric, slice, input);
  return measured && { ...measured, draft: { ...measured.draft, ...describeScale(metric) } };
}

export function compare(
  a: first.Measurement,
  b: first.Measurement,
  metric: Metric,
  input: ClaimsInput,
): first.Draft | undefined {
  const draft = first.compare(a, b, metric, input);
  return draft && { ...draft, ...describeScale(metric) };
}
