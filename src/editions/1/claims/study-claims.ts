import type { Claim } from '../../../schema/claim.js';
import type { ClaimsInput, Metric } from '../../edition.js';
import { compare, countChanges, type Draft, type Measurement, measure } from './arm-claims.js';

/** Every claim that can be computed from these arms: each arm's own, then the differences. */
export function makeClaims(input: ClaimsInput): Claim[] {
  const { edition, method, roster, arms, withhold } = input;
  const own = new Map(arms.map((arm) => [arm.id, [] as Claim[]]));
  const differences: Claim[] = [];
  const rule = ({ id, ...draft }: Draft, gate: Metric['gate']): Claim => {
    const withheld = withhold(draft.arm, gate);
    return { id, published: withheld === undefined, withheld, ...draft };
  };
  const slices = edition.listSlices(roster);
  const metricIds = new Set(arms.flatMap((arm) => arm.metrics.map(({ id }) => id)));

  for (const slice of slices) {
    // One metric at a time, since a measurement holds a number for every question.
    for (const metricId of metricIds) {
      const measured = new Map<string, [Metric, Measurement]>();
      for (const arm of arms) {
        const metric = arm.metrics.find(({ id }) => id === metricId);
        if (!metric || (slice.group !== undefined && metric.role !== 'main')) continue;
        const measurement = measure(arm, metric, slice, input);
        if (!measurement) continue;
        own.get(arm.id)?.push(rule(measurement.draft, metric.gate));
        if (metric.role === 'main') measured.set(arm.id, [metric, measurement]);
      }
      for (const pair of method.comparisons) {
        const [a, b] = pair.map((arm) => measured.get(arm));
        const draft = a && b && compare(a[1], b[1], a[0], input);
        if (draft) differences.push(rule(draft, 'study'));
      }
    }
    if (slice !== slices[0]) continue;
    for (const arm of arms)
      own.get(arm.id)?.push(...countChanges(arm, slice).map((draft) => rule(draft, 'arm')));
  }
  return [...own.values(), differences].flat();
}
