import { findReviewed, REVIEWED } from '../../claims/lookup.js';
import type { DrawReport } from '../../claims/report.js';
import { cite, type Phrase, phrase } from '../../prose/phrase.js';
import type { Claim, ClaimReview } from '../../schema/claim.js';
import type { StudyFacts } from '../model/types.js';
import { capitalised, counted, listed } from './format.js';
import { armName, findClaim, isListed } from './lookup.js';

/** The grader's own metric, for a reviewed one or for itself. */
export const nameTwin = ({ metric }: Claim): string => metric.replace(REVIEWED, '');

export const isEstimate = ({ metric }: Claim): boolean => metric.startsWith(REVIEWED);

export function findTwin(study: StudyFacts, claim: Claim): Claim | undefined {
  return isEstimate(claim) ? findClaim(study, claim.id.replace(`.${REVIEWED}`, '.')) : undefined;
}

/** Today's reviewed rates, or their differences, in the order of their twins. */
export function listReviewedClaims(study: StudyFacts, which: 'own' | 'differences'): Claim[] {
  const claims = study.claims.filter(
    (claim) =>
      findTwin(study, claim) && isListed(study, claim) && (claim.against === undefined) === (which === 'own'),
  );
  return study.metrics.flatMap(({ id }) => claims.filter((claim) => nameTwin(claim) === id));
}

/** Completes "The answers were …". A model's labels are never passed off as a person's. */
export function describeLabelling({ reviewers }: Pick<ClaimReview, 'reviewers'>): string {
  const name = (kind: string): string =>
    listed(reviewers.flatMap((one) => (one.kind === kind ? one.by : [])));
  const [people, models] = [name('person'), name('model')];
  return [people && `labelled by ${people}`, models && `model-labelled by ${models}`]
    .filter(Boolean)
    .join(', or ');
}

/** How far a draw got. It avoids "3 of 4", which is how pages write a claim. */
export function describeProgress({ rows, labelled, agreeing, tied }: DrawReport): string {
  const ties = tied > 0 ? ` Reviewers are tied on ${counted(tied, 'answer')}.` : '';
  if (labelled === 0) return `None of its ${counted(rows, 'answer')} has a label yet.${ties}`;
  const done = `${capitalised(counted(labelled, 'answer has a label', 'answers have labels'))}`;
  return `${done}, with ${rows - labelled} to go. So far the grader agrees on ${agreeing}.${ties}`;
}

export function describeDraw(study: StudyFacts, draw: DrawReport): string {
  const which = `The review of ${armName(study, draw.arm)}`;
  const drawn = `${which} that was drawn on line ${draw.line} of the ledger`;
  const change = 'the references, the exclusions or the arm changed';
  const sentences: Record<DrawReport['status'], string> = {
    counted: `${which} is whole.`,
    extended: `${drawn} was extended by a larger one.`,
    open: `${which} is open. ${describeProgress(draw)}`,
    earlier: `${drawn} was whole when ${change}.`,
    abandoned: `${drawn} was still open when ${change}. ${describeProgress(draw)}`,
    lapsed: `${drawn} cannot be recomputed, since one of its runs is no longer published.`,
  };
  return sentences[draw.status];
}

/** An import does not say whether a person or a program gave its grades. */
function describeGrading({ method }: StudyFacts): string {
  const scorer = method?.grader.kind === 'scorer' ? method.scorers?.[method.grader.scorer ?? ''] : undefined;
  const isImported = method?.grader.kind === 'source' || scorer?.kind === 'imported';
  return isImported ? 'The grades came with the imported runs.' : 'Answers were graded automatically.';
}

/** What stands beside a finding: the other figure and who labelled, or that nobody has checked the grader. */
export function describeChecking(study: StudyFacts, claim: Claim): Phrase {
  const draws = study.reviews.filter(({ arm }) => arm === claim.arm || arm === claim.against);
  const open = draws.filter(({ status }) => status === 'open').map((draw) => ` ${describeDraw(study, draw)}`);
  if (claim.review) {
    const twin = findTwin(study, claim);
    const sample = phrase`A blind sample of ${cite(claim, 'labels')} answers was ${describeLabelling(claim.review)}.`;
    return [...(twin ? phrase`The grader alone gives ${cite(twin, 'mean')}. ` : []), ...sample, ...open];
  }
  const reviewed = findReviewed(study, claim);
  if (reviewed) return phrase`This is the grader's figure. A review gives ${cite(reviewed, 'mean')}.${open}`;
  if (open.length > 0)
    return ["This is the grader's figure, and nobody has finished checking the grader.", ...open];
  if (study.reviews.length === 0)
    return [`${describeGrading(study)} Nobody has checked the grader on this study.`];
  const isChecked = (arm: string | undefined): boolean =>
    arm === undefined || draws.some((draw) => draw.arm === arm && draw.status === 'counted');
  if (isChecked(claim.arm) && isChecked(claim.against)) return ['The review does not correct this figure.'];
  const arms = [claim.arm, claim.against].flatMap((arm) =>
    arm && !isChecked(arm) ? armName(study, arm) : [],
  );
  return [`Nobody has checked the grader on ${listed(arms)} as the study now stands.`];
}

export const isByModel = ({ review }: Claim): boolean =>
  review?.reviewers.some(({ kind }) => kind === 'model') ?? false;

export const nameReview = (claim: Claim): string =>
  isByModel(claim) ? 'a model-labelled review' : 'a review';
