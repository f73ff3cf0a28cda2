import type { Claim } from '../schema/claim.js';
import { findClaim, findReviewed, listRanks } from './lookup.js';

interface Headed {
  /** The id of the claim that the author chose. */
  headline?: string;
  arms: { id: string; passes: boolean }[];
  claims: Claim[];
}

const LEADING = ['invented', 'correct', 'refused_answerable'];

/** The usual claims of an arm. One that has scores and no right or wrong leads with its first score. */
function listUsual(study: Headed, arms: string[]): string[] {
  const score = study.claims.find(({ better, arm }) => better && arms.includes(arm));
  const metrics = score && !findClaim(study, `${score.arm}.correct`) ? [score.metric] : LEADING;
  return metrics.flatMap((metric) => arms.map((arm) => `${arm}.${metric}`));
}

/**
 * The author's choice where it is published. Otherwise the first arm's, so that no score picks the headline,
 * unless the study is there to rank its arms. A reviewed number leads in place of its twin.
 */
export function chooseHeadline(study: Headed): Claim | undefined {
  const chosen = findClaim(study, study.headline ?? '');
  const [best] = listRanks(study);
  if (best && !chosen) return findClaim(study, `${best.arm}.${best.rankBy}`);
  const passing = study.arms.flatMap(({ id, passes }) => (passes ? id : []));
  const claim = chosen ?? listUsual(study, passing).flatMap((id) => findClaim(study, id) ?? [])[0];
  return claim ? (findReviewed(study, claim) ?? claim) : study.claims[0];
}
