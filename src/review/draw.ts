import { storedOutcomes } from '../claims/gate.js';
import { toReviewInput } from '../claims/reviews.js';
import { sha256 } from '../digest/sha256.js';
import type { Decision, Review } from '../editions/edition.js';
import { describeMove } from '../editions/index.js';
import { type Item, readItems } from '../grading/review-items.js';
import { refuseUnamended } from '../run/changes.js';
import type { Plan } from '../run/plan.js';
import type { GatedStudy } from '../run/standing.js';
import { TercetError } from '../schema/error.js';
import type { Reference } from '../schema/question.js';
import type { DrawnArm } from '../schema/review.js';
import type { StoredQuestion } from '../schema/run.js';
import { openIn } from '../store/files.js';

export const DEFAULT_SIZE = 50;

/** All that a reviewer may know of an answer, with what the reviewers so far made of it. */
export interface BlindItem extends Omit<Item, 'grade'> {
  decision: Decision;
}

/** To a reviewer, an empty reference means an unanswerable question, and a scorer may grade with none. */
export const showReference = ({ reference, answerable }: StoredQuestion): Reference =>
  reference ?? (answerable ? '(None is given. Judge whether the answer is right.)' : null);

export function requireReview(plan: Plan): Review {
  if (plan.method.grader.kind === 'none') {
    throw new TercetError({
      code: 'nothing-to-review',
      what: `${plan.id} has only scores, and a review checks verdicts of right and wrong.`,
      where: plan.where,
      fix: 'Say which score is right, as in `grader: { kind: scorer, scorer: NAME, atLeast: 1 }`, and regrade.',
    });
  }
  if (plan.edition.review) return plan.edition.review;
  throw new TercetError({
    code: 'older-edition',
    what: `${plan.id} keeps edition ${plan.edition.number} of the rules, which has no reviews.`,
    where: plan.where,
    fix: `${describeMove(plan.id)} No arm is asked again.`,
  });
}

/** Records a draw for each arm that passes, unless it has one that goes as far. True where it recorded any. */
export async function recordDraw(
  { plan, report, rounds }: GatedStudy,
  given: number | undefined,
): Promise<boolean> {
  const review = requireReview(plan);
  const { history } = plan;
  refuseUnamended(plan);
  const passing = report.arms.filter(({ passes }) => passes);
  if (passing.length === 0) {
    const what = `No arm of ${plan.id} has passed the gate, so there is nothing to review.`;
    throw new TercetError({
      code: 'nothing-to-review',
      what,
      fix: `\`tercet gate ${plan.id}\` says what is lacking.`,
    });
  }
  const size = given ?? history.reviews.draws.at(-1)?.size ?? DEFAULT_SIZE;
  const open = openIn(plan.runsDir);
  const outcomes = storedOutcomes(open, plan.runsWhere);
  const input = toReviewInput({ history, outcomes }, [...report.arms, ...report.formerArms]);
  const arms: DrawnArm[] = [];
  for (const { id: arm } of passing) {
    const { basis, rows } = await review.planDraw(input, arm, size);
    const last = rounds.find((round) => round.arm === arm && round.isCurrent)?.draws.at(-1);
    if (rows.length <= (last?.rows.length ?? 0)) continue;
    const items = await readItems(open, review, basis, rows);
    const series = history.seriesOf(arm)?.series ?? 0;
    arms.push({ arm, series, rows: items.map(({ key, run, id }) => ({ key, run, item: id })) });
  }
  if (arms.length > 0) plan.ledger.append({ type: 'draw', size, arms });
  return arms.length > 0;
}

/**
 * The items of each arm's latest draw. The answers to one question come together, and identical ones once.
 * Questions and answers are in the order of hashes that know nothing of arms, runs or verdicts.
 */
export async function listBlindItems({ plan, rounds }: GatedStudy): Promise<BlindItem[]> {
  const review = requireReview(plan);
  const items = new Map<string, BlindItem & { order: string }>();
  for (const { basis, draws } of rounds.filter(({ isCurrent }) => isCurrent)) {
    const read = basis ? await readItems(openIn(plan.runsDir), review, basis, draws.at(-1)?.rows ?? []) : [];
    for (const { id, key, question, answer } of read) {
      const order = `${sha256(`blind ${key}`)} ${id}`;
      items.set(id, { id, question, answer, order, decision: review.decide(plan.history, id) });
    }
  }
  return [...items.values()].sort((a, b) => (a.order < b.order ? -1 : 1));
}
