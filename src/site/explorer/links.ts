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

/** The explorer's id for a claim's arm or series, where it lists that. */
function findListed(study: StudyModel, name: string): string | undefined {
  // The current series of a history has the arm's own answers.
  const id = findSeries(study, name)?.isCurrent ? stripSeries(name) : name;
  return study.catalogue.arms.find((arm) => arm.id === id)?.id;
}

const findShow = ({ catalogue }: StudyModel, metric: string | undefined): string | undefined =>
  catalogue.shows.find(({ id }) => id === (metric === 'rows_moved' ? CHANGED : metric))?.id;
const findGroup = ({ groups }: StudyModel, { group }: Claim): string | undefined =>
  groups.find(({ label }) => label === group)?.slug;

/** The filter for exactly the answers that a claim counts, where it counts any that the explorer has. */
export function findFilter(study: StudyModel, claim: Claim): Filter | undefined {
  const [arm, against] = [claim.arm, claim.against].map((name) => name && findListed(study, name));
  const show = findShow(study, claim.metric);
  if (!arm || !show || (claim.against && !against)) return undefined;
  return { arm, against, show, group: findGroup(study, claim) };
}

/** What a claim is made from: the answers that it counts, or else its labels, its arm's answers or its runs. */
export function linkRows(study: StudyModel, claim: Claim): string {
  const exact = findFilter(study, claim);
  if (exact) return linkAnswers(study, exact);
  if (claim.review) return inStudy(study, `review/${claim.arm}/`);
  const arm = findListed(study, claim.arm);
  if (!arm) return inStudy(study, `runs/${claim.runs[0]?.id}/`);
  const basis = /^(any|all)_of_\d+$/.test(claim.metric) ? 'correct' : (claim.rankBy ?? claim.metric);
  return linkAnswers(study, { arm, show: findShow(study, basis), group: findGroup(study, claim) });
}
