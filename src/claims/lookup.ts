import type { Claim } from '../schema/claim.js';

/** Starts the id of a metric that a review corrects. */
export const REVIEWED = 'reviewed_';

const indexes = new WeakMap<Claim[], Map<string, Claim>>();

/** Undefined where there is no such claim, or it is withheld. */
export function findClaim({ claims }: { claims: Claim[] }, id: string): Claim | undefined {
  const index = indexes.get(claims) ?? new Map(claims.map((claim) => [claim.id, claim]));
  indexes.set(claims, index);
  return index.get(id);
}

/** The reviewed claim that corrects one of the grader's, where there is one. */
export function findReviewed(study: { claims: Claim[] }, claim: Claim): Claim | undefined {
  return findClaim(study, claim.id.replace(`.${claim.metric}`, `.${REVIEWED}${claim.metric}`));
}

/** The arm that a claim's `arm` or `against` is of, without any `@<series>`. */
export const stripSeries = (name: string): string => name.replace(/@\d+$/, '');

/** The ranks, best first. Empty unless the study compares every pair, and its differences are there. */
export function listRanks({ claims }: { claims: Claim[] }): Claim[] {
  return claims.filter(({ unit }) => unit === 'rank').sort((a, b) => a.mean - b.mean);
}
