import type { Claim } from '../../../schema/claim.js';
import type { ClaimsInput } from '../../edition.js';
import { makeReviewedClaims } from '../review/claims.js';
import { makeArmClaims } from './arm-claims.js';
import { makeHistoryClaims } from './history.js';
import { listPairs } from './pairs.js';
import { makeRanks } from './ranks.js';

/** What is claimed of some arms as they stand, and of each pair that is compared. */
function makePresentClaims(given: ClaimsInput): Claim[] {
  const input = { ...given, method: { ...given.method, comparisons: listPairs(given.method) } };
  return [...makeArmClaims(input, given.method.comparisons), ...makeReviewedClaims(input)];
}

export function makeClaims(input: ClaimsInput): Claim[] {
  const present = makePresentClaims(input);
  return [...present, ...makeRanks(input, present), ...makeHistoryClaims(input, makePresentClaims)];
}
