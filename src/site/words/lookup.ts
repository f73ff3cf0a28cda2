import type { Plot } from '../../claims/exhibits/exhibit.js';
import { findClaim } from '../../claims/lookup.js';
import type { Claim } from '../../schema/claim.js';
import { OUTCOME_IDS } from '../../schema/outcome.js';
import type { ArmModel, RunModel, StudyFacts } from '../model/types.js';

export { findClaim };

export const armName = (study: StudyFacts, id: string): string =>
  study.arms.find((arm) => arm.id === id)?.name ?? id;
export const passingArms = (study: StudyFacts): ArmModel[] => study.arms.filter((arm) => arm.passes);
export const cleanRuns = (arm: ArmModel): RunModel[] => arm.runs.filter(({ status }) => status === 'clean');
export const allRuns = (study: StudyFacts): RunModel[] => study.arms.flatMap((arm) => arm.runs);
export const groupName = (label: string): string => label || 'No group';

/** Whom a claim is about: an arm, or one arm less another. */
export function nameSubject(study: StudyFacts, { arm, against }: Pick<Claim, 'arm' | 'against'>): string {
  return armName(study, arm) + (against === undefined ? '' : ` minus ${armName(study, against)}`);
}

export function claimName(study: StudyFacts, claim: Claim): string {
  const group = claim.group === undefined ? '' : `, ${groupName(claim.group)}`;
  return `${claim.title}: ${nameSubject(study, claim)}${group}`;
}

export function grouped<Item>(items: Item[], by: (item: Item) => string): [Item, ...Item[]][] {
  const groups = new Map<string, [Item, ...Item[]]>();
  for (const item of items) {
    const group = groups.get(by(item));
    if (group) group.push(item);
    else groups.set(by(item), [item]);
  }
  return [...groups.values()];
}

/** The main claims about all questions, or one group: each arm's own, or the differences. By metric. */
export function mainClaims(study: StudyFacts, which: 'own' | 'differences', group?: string): Claim[] {
  const claims = study.claims.filter(
    (claim) => claim.group === group && (claim.against === undefined) === (which === 'own'),
  );
  return study.metrics.flatMap(({ id, role }) =>
    role === 'main' ? claims.filter(({ metric }) => metric === id) : [],
  );
}

/** The arm's rate that moved furthest between its runs. */
export function noisiest(study: StudyFacts, arm: string): Claim | undefined {
  const rates = mainClaims(study, 'own').filter((claim) => claim.arm === arm && claim.unit === 'rate');
  // Two rates that add up to one move alike, and rounding must not choose between them.
  const moved = ({ floor = 0 }: Claim): number => Math.round(floor * 1e9);
  return rates.toSorted((a, b) => moved(a) - moved(b)).at(-1);
}

export const outcomeClaims = (study: StudyFacts): Claim[] =>
  passingArms(study).flatMap((arm) => OUTCOME_IDS.flatMap((id) => findClaim(study, `${arm.id}.${id}`) ?? []));

export const seriesName = (study: StudyFacts, { label, arm }: Plot['series'][number]): string =>
  arm === label ? armName(study, arm) : label;
