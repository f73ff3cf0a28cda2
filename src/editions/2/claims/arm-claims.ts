import type { Claim } from '../../../schema/claim.js';
import { countChanges } from '../../1/claims/arm-claims.js';
import type { ClaimsInput, Metric, Slice } from '../../edition.js';
import { compare, type Draft, type Measurement, measure } from './measure.js';

/** A draft with the gate's ruling on it. */
export function applyGate({ id, ...draft }: Draft, gate: Metric['gate'], { withhold }: ClaimsInput): Claim {
  const withheld = withhold(draft.arm, gate);
  return { id, published: withheld === undefined, withheld, ...draft };
}

type Measured = Map<string, [Metric, Measurement]>;

function measureArms(metricId: string, slice: Slice, input: ClaimsInput): Measured {
  const measured: Measured = new Map();
  for (const arm of input.arms) {
    const metric = arm.metrics.find(({ id }) => id === metricId);
    if (!metric || (slice.group !== undefined && metric.role !== 'main')) continue;
    const measurement = measure(arm, metric, slice, input);
    if (measurement) measured.set(arm.id, [metric, measurement]);
  }
  return measured;
}

/** Each arm's own claims, then the differences. Of all the method's pairs, only `inGroups` are compared by group. */
export function makeArmClaims(input: ClaimsInput, inGroups: [string, string][]): Claim[] {
  const { edition, method, roster, arms } = input;
  const own = new Map(arms.map((arm) => [arm.id, [] as Claim[]]));
  const differences: Claim[] = [];
  const metricIds = new Set(arms.flatMap((arm) => arm.metrics.map(({ id }) => id)));

  for (const slice of edition.listSlices(roster)) {
    const isWhole = slice.group === undefined;
    // One metric at a time, since a measurement holds a number for every question.
    for (const metricId of metricIds) {
      const measured = measureArms(metricId, slice, input);
      for (const [arm, [metric, { draft }]] of measured)
        own.get(arm)?.push(applyGate(draft, metric.gate, input));
      for (const pair of isWhole ? method.comparisons : inGroups) {
        const [a, b] = pair.map((arm) => measured.get(arm));
        const draft = a && b && a[0].role === 'main' && compare(a[1], b[1], a[0], input);
        if (draft) differences.push(applyGate(draft, 'study', input));
      }
    }
    for (const arm of isWhole ? arms : []) {
      own.get(arm.id)?.push(...countChanges(arm, slice).map((draft) => applyGate(draft, 'arm', input)));
    }
  }
  return [...own.values(), differences].flat();
}
