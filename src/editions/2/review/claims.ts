import type { Claim } from '../../../schema/claim.js';
import type { Draft } from '../../1/claims/arm-claims.js';
import { wilson } from '../../1/stats/rate.js';
import type { ClaimsInput, LabelledRow, Metric } from '../../edition.js';
import {
  compareReviewed,
  describeLabels,
  measureReviewed,
  qualify,
  REVIEWED,
  type ReviewedRate,
  type Reviewing,
} from './rates.js';

interface Agreement {
  metric: string;
  title: string;
  formula: string;
  over(row: LabelledRow): boolean;
  holds(row: LabelledRow): boolean;
}

const AGREEMENTS: Agreement[] = [
  {
    metric: 'grader_agrees',
    title: 'The grader agrees with the review',
    formula: 'reviewed rows whose label is the verdict that the grader had given, over all reviewed rows',
    over: () => true,
    holds: ({ agrees }) => agrees === true,
  },
  {
    metric: 'reviewers_agree',
    title: 'The reviewers agree with each other',
    formula: 'rows that every reviewer labelled alike, over the rows that several labelled',
    over: ({ voters }) => voters.length > 1,
    holds: ({ isUnanimous }) => isUnanimous,
  },
];

function countAgreement(
  { arm, basis, draw }: Reviewing,
  { metric, title, formula, over, holds }: Agreement,
): Draft[] {
  const rows = draw.rows.filter(over);
  if (rows.length === 0) return [];
  const total = (some: LabelledRow[]): { count: number; of: number } => ({
    count: some.filter(holds).length,
    of: some.length,
  });
  const { count, of } = total(rows);
  const review = { ...describeLabels(rows), draw: draw.seq };
  const draft: Draft = {
    id: `${arm.id}.${metric}`,
    arm: arm.id,
    metric,
    title: qualify(title, review),
    formula,
    unit: 'rate',
    questions: of,
    count,
    of,
    mean: count / of,
    ...wilson(count / of, of),
    runs: basis.runs.map(({ id }) => ({ id, ...total(rows.filter(({ run }) => run === id)) })),
    review,
  };
  return [draft];
}

/** An estimate under references, exclusions or a series that have since changed. It keeps the line of its draw. */
function markEarlier(draft: Draft, { basis, draw }: Reviewing): Draft {
  const ending = `_draw_${draw.seq}`;
  const title = `${draft.title}, as it stood under methodology ${basis.method.version}`;
  return { ...draft, id: draft.id + ending, metric: draft.metric + ending, title };
}

/** Each arm's reviewed rates and agreement, its earlier estimates, and then the differences. */
export function makeReviewedClaims(input: ClaimsInput): Claim[] {
  const { arms, rounds, method, withhold } = input;
  const claims: Claim[] = [];
  const add = ({ id, ...draft }: Draft, gate: Metric['gate']): void => {
    const withheld = withhold(draft.arm, gate);
    claims.push({ id, published: withheld === undefined, withheld, ...draft });
  };
  const current = new Map<string, ReviewedRate>();
  for (const arm of arms) {
    for (const { basis, counted: draw, isCurrent } of rounds
      .filter((round) => round.arm === arm.id)
      .reverse()) {
      if (!basis || !draw) continue;
      // Clusters may have been named since the draw. The questions are the same, and in the same order.
      const reviewing = { input, arm, draw, basis: isCurrent ? { ...basis, roster: input.roster } : basis };
      for (const [twin, title] of REVIEWED) {
        const metric = arm.metrics.find(({ id }) => id === twin);
        const rate = metric && measureReviewed(reviewing, metric, title);
        if (!rate) continue;
        add(isCurrent ? rate.draft : markEarlier(rate.draft, reviewing), metric.gate);
        if (isCurrent) current.set(`${arm.id} ${twin}`, rate);
      }
      for (const draft of isCurrent ? AGREEMENTS.flatMap((one) => countAgreement(reviewing, one)) : []) {
        add(draft, 'arm');
      }
    }
  }
  for (const [twin] of REVIEWED) {
    for (const pair of method.comparisons) {
      const [a, b] = pair.map((arm) => current.get(`${arm} ${twin}`));
      const draft = a && b && compareReviewed(a, b, method.comparisons.length);
      if (draft) add(draft, 'study');
    }
  }
  return claims;
}
