import type { Claim } from '../schema/claim.js';
import { findClaim, findReviewed } from './lookup.js';

interface Headed {
  /** The id of the claim that the author chose. */
  headline?: string;
  arms: { id: string; passes: boolean }[];
  claims: Claim[];
}

const LEADING = ['invented', 'correct', 'refused_answerable'];

/**
 * The author's choice where it is published. Otherwise the first arm's, so that no score picks the headline.
 * A reviewed number leads in place of its twin.
 */
export function chooseHeadline(study: Headed): Claim | undefined {
  const passing = study.arms.filter((arm) => arm.passes);
  const usual = LEADING.flatMap((metric) => passing.map((arm) => `${arm.id}.${metric}`));
  const [claim] = [study.headline ?? '', ...usual].flatMap((id) => findClaim(study, id) ?? []);
  return claim ? (findReviewed(study, claim) ?? claim) : study.claims[0];
}
