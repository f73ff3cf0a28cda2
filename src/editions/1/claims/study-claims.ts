import type { Roster } from '../../../grading/question-set.js';
import type { Claim } from '../../../schema/claim.js';
import type { Method } from '../../../schema/method.js';
import {
  compare,
  type Draft,
  independence,
  type MeasuredArm,
  type Measurement,
  measure,
} from './arm-claims.js';
import type { Metric } from './metric.js';
import { listSlices } from './slices.js';

/** Why a claim of this arm, under this part of the gate, is withheld. */
export type Withholding = (arm: string, gate: Metric['gate']) => string | undefined;

/** Every claim that can be computed from these arms: each arm's own, then the differences. */
export function studyClaims(
  method: Method,
  roster: Roster,
  arms: MeasuredArm[],
  withholding: Withholding,
): Claim[] {
  const own = new Map(arms.map((arm) => [arm.id, [] as Claim[]]));
  const differences: Claim[] = [];
  const rule = ({ id, ...draft }: Draft, gate: Metric['gate']): Claim => {
    const withheld = withholding(draft.arm, gate);
    return { id, published: withheld === undefined, withheld, ...draft };
  };
  const slices = listSlices(roster);
  const metricIds = new Set(arms.flatMap((arm) => arm.metrics.map(({ id }) => id)));

  for (const slice of slices) {
    // One metric at a time, since a measurement holds a number for every question.
    for (const metricId of metricIds) {
      const measured = new Map<string, [Metric, Measurement]>();
      for (const arm of arms) {
        const metric = arm.metrics.find(({ id }) => id === metricId);
        if (!metric || (slice.group !== undefined && metric.role !== 'main')) continue;
        const measurement = measure(arm, metric, slice, roster);
        if (!measurement) continue;
        own.get(arm.id)?.push(rule(measurement.draft, metric.gate));
        if (metric.role === 'main') measured.set(arm.id, [metric, measurement]);
      }
      for (const pair of method.comparisons) {
        const [a, b] = pair.map((arm) => measured.get(arm));
        const draft = a && b && compare(a[1], b[1], a[0], method.comparisons.length);
        if (draft) differences.push(rule(draft, 'study'));
      }
    }
    if (slice !== slices[0]) continue;
    for (const arm of arms)
      own.get(arm.id)?.push(...independence(arm, slice).map((draft) => rule(draft, 'arm')));
  }
  return [...own.values(), differences].flat();
}
