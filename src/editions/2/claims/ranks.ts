import type { Claim } from '../../../schema/claim.js';
import type { ClaimsInput } from '../../edition.js';
import { applyGate } from './arm-claims.js';
import { findBetter, judgeDifference, listLeading } from './direction.js';

/** Means that are equal as fractions may differ in floating point. */
const TIE = 1e-12;

/** In a ceiling study, accuracy is over the questions that each arm can answer, so it orders nothing. */
const isAlike = (own: Claim[]): boolean => own.every(({ questions }) => questions === own[0]?.questions);

/** Every arm's claim on the measure that they are ranked by. Empty where some arm lacks it. */
function findRanked({ method, arms }: ClaimsInput, claims: Claim[]): Claim[] {
  const byId = new Map(claims.map((claim) => [claim.id, claim]));
  const usual = ['reviewed_correct', ...listLeading(arms[0]?.metrics ?? []).map(({ id }) => id)];
  const candidates = method.ranking?.by === undefined ? usual : [method.ranking.by];
  return (
    candidates
      .map((metric) => arms.flatMap(({ id }) => byId.get(`${id}.${metric}`) ?? []))
      .find((own) => own.length === arms.length && own.every(findBetter) && isAlike(own)) ?? []
  );
}

/**
 * The ranks that the real differences leave open to each arm. The differences are corrected together, so the
 * ranges hold together.
 */
export function makeRanks(input: ClaimsInput, claims: Claim[]): Claim[] {
  const ranked = input.method.ranking && input.arms.length > 1 ? findRanked(input, claims) : [];
  const ahead = new Map(ranked.map(({ arm }) => [arm, new Set<string>()]));
  for (const claim of claims) {
    const { arm, against, metric, group } = claim;
    if (against === undefined || group !== undefined || metric !== ranked[0]?.metric) continue;
    const judged = judgeDifference({ ...claim, better: ranked[0].better });
    if (judged === 'better') ahead.get(against)?.add(arm);
    if (judged === 'worse') ahead.get(arm)?.add(against);
  }
  return ranked.map((claim) => {
    const { arm, metric, title, questions, clusters, runs } = claim;
    const sign = findBetter(claim) === 'higher' ? 1 : -1;
    const behind = [...ahead.values()].filter((others) => others.has(arm)).length;
    return applyGate(
      {
        id: `${arm}.rank`,
        arm,
        metric: 'rank',
        rankBy: metric,
        among: ranked.length,
        title: `Rank by “${title}”`,
        formula: `from 1 plus the arms that are really better on ${metric}, to all arms less those that are really worse`,
        unit: 'rank',
        questions,
        clusters,
        mean: 1 + ranked.filter(({ mean }) => sign * (mean - claim.mean) > TIE).length,
        lower: 1 + (ahead.get(arm)?.size ?? 0),
        upper: ranked.length - behind,
        runs: runs.map(({ id }) => ({ id })),
      },
      'study',
      input,
    );
  });
}
