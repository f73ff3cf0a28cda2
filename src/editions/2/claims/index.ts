import type { Claim } from '../../../schema/claim.js';
import type { ClaimsInput } from '../../edition.js';
import { makeReviewedClaims } from '../review/claims.js';
import { makeArmClaims } from './arm-claims.js';
import { makeHistoryClaims } from './history.js';
import { listPairs } from './pairs.js';
import { makeRanks } from './ranks.js';

export function makeClaims(input: ClaimsInput): Claim[] {
  const paired = { ...input, method: { ...input.method, comparisons: listPairs(input.method) } };
  const present = [...makeArmClaims(paired, input.method.comparisons), ...makeReviewedClaims(paired)];
  return [...present, ...makeRanks(input, present), ...makeHistoryClaims(input)];
}
