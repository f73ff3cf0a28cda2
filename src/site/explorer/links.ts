import { stripSeries } from '../../claims/lookup.js';
import type { Claim } from '../../schema/claim.js';
import { inStudy } from '../context.js';
import type { StudyModel } from '../model/types.js';
import { findSeries } from '../words/lookup.js';
import { type Filter, writePath, writeQuery } from './address.js';
import { CHANGED, listCurrentArms } from './catalogue.js';
import { type Selection, select } from './select.js';

const known = new WeakMap<StudyModel, Map<string, Selection>>();

function listFilters({ pages, catalogue }: StudyModel): Filter[] {
  if (pages === 'lean') return [{}];
  const { shows, groups } = catalogue;
  const arms = listCurrentArms(catalogue);
  const outcomes = shows.filter(({ id, kind }) => kind === 'outcome' || id === CHANGED);
  // With one arm, its lists are those of all arms.
  const byOutcome = [undefined, ...(arms.length > 1 ? arms : [])].flatMap((arm) =>
    [undefined, ...outcomes].map((show) => ({ arm: arm?.id, show: show?.id })),
  );
  return [...byOutcome, ...groups.map(({ slug }) => ({ group: slug }))];
}

/** The lists that are pages of their own, by path. Any other needs a script. */
export function getLists(study: StudyModel): Map<string, Selection> {
  const lists =
    known.get(study) ??
    new Map(
      listFilters(study)
        .map((filter) => [writePath(filter), select(study.catalogue, filter)] as const)
        .filter(([, { matches }]) => matches.some(({ entry }) => entry.hasPage)),
    );
  known.set(study, lists);
  return lists;
}

/** The explorer with this filter. Without scripts, the address gives the nearest list that is a page. */
export function linkAnswers(study: StudyModel, wanted: Filter): string {
  const [only, ...others] = listCurrentArms(study.catalogue);
  const isImplied = others.length === 0 && wanted.arm === only?.id && !wanted.against;
  const filter = isImplied ? { ...wanted, arm: undefined } : wanted;
  const { arm, show, group } = filter;
  const near = [{ group }, { arm, show }, { arm }].find(
    (one) => writePath(one) !== '' && getLists(study).has(writePath(one)),
  );
  const query = writeQuery(filter) === writeQuery(near ?? {}) ? '' : writeQuery(filter);
  return inStudy(study, `questions/${writePath(near ?? {})}${query}`);
}

/** The filter for exactly the answers that a claim counts, where it counts any that the explorer has. */
export function findFilter(study: StudyModel, claim: Claim): Filter | undefined {
  const { catalogue, groups } = study;
  const { against } = claim;
  // The current series of a history has the arm's own answers.
  const arm = findSeries(study, claim.arm)?.isCurrent ? stripSeries(claim.arm) : claim.arm;
  const show = claim.metric === 'rows_moved' ? CHANGED : claim.metric;
  const isListed = (name: string): boolean => catalogue.arms.some(({ id }) => id === name);
  if (![arm, against ?? arm].every(isListed) || !catalogue.shows.some(({ id }) => id === show))
    return undefined;
  return { arm, against, show, group: groups.find(({ label }) => label === claim.group)?.slug };
}

/** What a claim is made from: the answers that it counts, or else its labels, its arm's answers or its runs. */
export function linkRows(study: StudyModel, claim: Claim): string {
  const exact = findFilter(study, claim);
  if (exact) return linkAnswers(study, exact);
  if (claim.review) return inStudy(study, `review/${claim.arm}/`);
  if (claim.series !== undefined) return inStudy(study, `runs/${claim.runs[0]?.id}/`);
  const group = study.groups.find(({ label }) => label === claim.group)?.slug;
  const basis = claim.rankBy ?? (/^(any|all)_of_\d+$/.test(claim.metric) ? 'correct' : undefined);
  const show = study.catalogue.shows.find(({ id }) => id === basis)?.id;
  return linkAnswers(study, { arm: claim.arm, show, group });
}
