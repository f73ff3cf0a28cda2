import type { Plot } from '../../claims/exhibits/exhibit.js';
import { findClaim, findReviewed, stripSeries } from '../../claims/lookup.js';
import type { SeriesReport } from '../../claims/report.js';
import type { Claim } from '../../schema/claim.js';
import { OUTCOME_IDS } from '../../schema/outcome.js';
import type { ArmModel, RunModel, StudyFacts } from '../model/types.js';

export { findClaim, findReviewed };

/** The point of a trend that `<arm>@<series>` names. */
export const findSeries = ({ trends }: StudyFacts, name: string): SeriesReport | undefined =>
  trends.flatMap(({ series }) => series).find((one) => one.name === name);

/** Of an arm, or of one of its series. */
export function armName(study: StudyFacts, id: string): string {
  const arm = stripSeries(id);
  const name = study.arms.find((one) => one.id === arm)?.name ?? arm;
  return arm === id ? name : `${name}, series ${id.slice(arm.length + 1)}`;
}

/** The same arm's or pair's claim of another metric, for the same questions. */
export function findSibling(study: StudyFacts, claim: Claim, metric: string): Claim | undefined {
  return findClaim(study, claim.id.replace(`.${claim.metric}`, `.${metric}`));
}

/** In a leaderboard's order, where the study has one. */
function sortByRank<Item>(study: StudyFacts, items: Item[], findArm: (item: Item) => string): Item[] {
  const place = (item: Item): number => findClaim(study, `${findArm(item)}.rank`)?.mean ?? 0;
  return study.method?.ranking ? items.toSorted((a, b) => place(a) - place(b)) : items;
}

export const passingArms = (study: StudyFacts): ArmModel[] =>
  sortByRank(
    study,
    study.arms.filter((arm) => arm.passes),
    ({ id }) => id,
  );
export const cleanRuns = (arm: ArmModel): RunModel[] => arm.runs.filter(({ status }) => status === 'clean');
export const allRuns = (study: StudyFacts): RunModel[] => study.arms.flatMap((arm) => arm.runs);
export const groupName = (label: string): string => label || 'No group';

/** A label such as "none" or "live" means little without its column. */
export function nameGroup({ method }: StudyFacts, label: string): string {
  const column = method?.questions.groupBy ?? 'group';
  return label ? `Questions whose ${column} is “${label}”` : `Questions with no ${column}`;
}

/** Whom a claim is about: an arm, or one arm against another. */
export function nameSubject(study: StudyFacts, { arm, against }: Pick<Claim, 'arm' | 'against'>): string {
  return armName(study, arm) + (against === undefined ? '' : ` against ${armName(study, against)}`);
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

/** An answer can be verified only against a record. */
export const hasRecord = (study: StudyFacts): boolean =>
  passingArms(study).some(
    ({ id, system, retrieves }) =>
      retrieves || system?.access !== 'closed-book' || findClaim(study, `${id}.correct_verified`)?.count,
  );

/** A leaderboard with more arms than this shows its pairs in one chart, and not one by one. */
const MOST_ARMS_PAIRED = 5;

/** Whether the usual tables and charts show a claim. History has its own, and so have the pairs of many arms. */
export function isListed({ method }: StudyFacts, { series, against }: Claim): boolean {
  const isOneOfMany = against !== undefined && method?.ranking && method.arms.length > MOST_ARMS_PAIRED;
  return series === undefined && !isOneOfMany;
}

/** The main claims about all questions, or one group: each arm's own, or the differences. By metric. */
export function mainClaims(study: StudyFacts, which: 'own' | 'differences', group?: string): Claim[] {
  const claims = study.claims.filter(
    (claim) =>
      claim.group === group && (claim.against === undefined) === (which === 'own') && isListed(study, claim),
  );
  const isPossible = (id: string): boolean => id !== 'correct_verified' || hasRecord(study);
  const sorted = sortByRank(study, claims, ({ arm }) => arm);
  return study.metrics.flatMap(({ id, role }) =>
    role === 'main' && isPossible(id) ? sorted.filter(({ metric }) => metric === id) : [],
  );
}

/** The arm's rate, or else its score, that moved furthest between its runs. */
export function noisiest(study: StudyFacts, arm: string): Claim | undefined {
  const own = study.metrics.flatMap(
    ({ id, role }) => (role === 'main' && findClaim(study, `${arm}.${id}`)) || [],
  );
  const rates = own.filter(({ unit }) => unit === 'rate');
  // Two rates that add up to one move alike, and rounding must not choose between them.
  const moved = ({ floor = 0, range: [least, most] = [0, 1] }: Claim): number =>
    Math.round((floor / (most - least)) * 1e9);
  return (rates.length > 0 ? rates : own).toSorted((a, b) => moved(a) - moved(b)).at(-1);
}

export const outcomeClaims = (study: StudyFacts): Claim[] =>
  passingArms(study).flatMap((arm) => OUTCOME_IDS.flatMap((id) => findClaim(study, `${arm.id}.${id}`) ?? []));

/** A study with no references has scores alone. */
export const hasOutcomes = (study: StudyFacts): boolean =>
  study.method?.grader.kind !== 'none' && outcomeClaims(study).length > 0;

export const seriesName = (study: StudyFacts, { label, arm }: Plot['series'][number]): string =>
  arm === label ? armName(study, arm) : label;
