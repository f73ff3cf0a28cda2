import type { Claim } from '../../schema/claim.js';
import type { StudyFacts } from '../model/types.js';
import { grouped, nameSubject } from '../words/lookup.js';
import { differencesPoint } from '../words/points.js';
import { findTwin, isByModel, listReviewedClaims, nameTwin } from '../words/review.js';
import type { Block } from './spreads.js';

/** The table below the charts has the other rates. */
const CHARTED = ['correct', 'invented'];

/** Each reviewed rate above the grader's own, and then the reviewed differences. */
export function planReviewCharts(
  study: StudyFacts,
  mostRows: number,
): { id: string; title: string; blocks: Block[] }[] {
  const list = (which: 'own' | 'differences'): Claim[] =>
    listReviewedClaims(study, which).filter((claim) => CHARTED.includes(nameTwin(claim)));
  const twin = (claim: Claim): Claim => findTwin(study, claim) ?? claim;
  const pairs = list('own')
    .slice(0, mostRows / 2)
    .map((claim) => ({
      heading: `${twin(claim).title}: ${nameSubject(study, claim)}`,
      rows: [
        { label: isByModel(claim) ? 'Reviewed, model-labelled' : 'Reviewed', claim },
        { label: 'The grader alone', claim: twin(claim) },
      ],
    }));
  const differences = list('differences').slice(0, mostRows);
  const gaps = grouped(differences, (claim) => nameSubject(study, claim)).map((some) => ({
    heading: nameSubject(study, some[0]),
    rows: some.map((claim) => ({ label: twin(claim).title, claim })),
  }));
  const review = differences.some(isByModel) ? 'a model-labelled review' : 'the review';
  return [
    { id: 'reviewed', title: 'Each rate as reviewed, and by the grader alone', blocks: pairs },
    { id: 'reviewed-differences', title: `${differencesPoint(differences)}, by ${review}`, blocks: gaps },
  ].filter(({ blocks }) => blocks.length > 0);
}
