import type { Claim } from '../../../schema/claim.js';
import { one } from '../../1/index.js';
import type { ClaimsInput } from '../../edition.js';
import { makeReviewedClaims } from '../review/claims.js';

export const makeClaims = (input: ClaimsInput): Claim[] => [
  ...one.makeClaims(input),
  ...makeReviewedClaims(input),
];
