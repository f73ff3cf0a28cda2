import type { Claim } from '../../../schema/claim.js';
import type { ClaimsInput } from '../../edition.js';
import { applyGate } from './arm-claims.js';

/** Each series' claims, as the edition gives them to an arm that stands alone, and then the steps between series. */
export function makeHistoryClaims(input: ClaimsInput): Claim[] {
  const { trends } = input.edition;
  if (!trends) return [];
  const own = (input.series ?? []).flatMap((one) => {
    const method = { ...one.method, comparisons: [], ranking: undefined };
    const alone = { ...input, method, roster: one.roster, arms: [one], rounds: [], series: [] };
    return input.edition.makeClaims(alone).map((claim) => ({ ...claim, series: one.series }));
  });
  // A step is a question of its own, and no pair of arms: it takes no correction, and adds to none.
  const differences = trends.listSteps(input).flatMap((step) => trends.compareStep(step, input, 1));
  return [...own, ...differences.map((draft) => applyGate(draft, 'study', input))];
}
