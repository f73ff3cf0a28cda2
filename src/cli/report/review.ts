import { counted, oneLine } from '../../audit/report/text.js';
import { formatClaim, formatNumber } from '../../claims/format.js';
import type { DrawReport } from '../../claims/report.js';
import { readItems } from '../../grading/review-items.js';
import { showReference } from '../../review/draw.js';
import type { GatedStudy } from '../../run/standing.js';
import type { Claim } from '../../schema/claim.js';
import { openIn } from '../../store/files.js';
import { table } from '../terminal.js';

const MOST_DISAGREEMENTS = 20;

export const SHEET_GUIDE = `Whoever labels it fills in the column "label":
${table([
  ['correct', 'the answer means the same as the reference, or is right where the reference is not'],
  ['wrong', 'it commits to something else, or to several answers'],
  ['declined', 'it gives no answer. A disclaimer followed by a guess is an answer'],
  ['answered', 'in place of the first two, where the reference is empty: the question has no answer'],
])}`;

const cut = (text: string, most = 100): string =>
  oneLine(text.length > most ? `${text.slice(0, most - 1)}…` : text);
const part = (claim: Claim | undefined, name?: string): string => (claim && formatClaim(claim, name)) ?? '';

function describeOpen({ arm, rows, labelled, tied }: DrawReport): string {
  const ties = tied > 0 ? ` The reviewers are tied on ${tied}, and each tie needs one more label.` : '';
  return `The review of ${arm} is open: ${labelled} of ${counted(rows, 'answer')} have labels.${ties}`;
}

/** What twice the labels would do to the interval of the arm's first reviewed rate. */
function describeGain({ report, review }: GatedStudy, arm: string): string[] {
  const rates = ['correct', 'invented'].flatMap(
    (twin) => report.claims.find(({ id }) => id === `${arm}.reviewed_${twin}`) ?? [],
  );
  const claim = rates.find((one) => (one.review?.labels ?? 0) < one.questions);
  if (!review || rates.length === 0) return [];
  if (!claim?.review)
    return [`Every question of ${arm} is reviewed, so only more questions can narrow its intervals.`];
  const labels = Math.min(2 * claim.review.labels, claim.questions);
  const [now, then] = [claim, review.projectInterval(claim, labels)].map(({ lower = 0, upper = 0 }) =>
    formatNumber((upper - lower) * 100, 1),
  );
  return [
    `With ${labels} labels (--size ${labels}), ` +
      `the interval of ${claim.id} would be narrower: about ${then} points wide, and not ${now}.`,
  ];
}

/** Where each passing arm's review stands. */
export function listReviewStatus(gated: GatedStudy): string[] {
  const { report, plan, review } = gated;
  const passing = report.arms.flatMap(({ id, passes }) => (passes ? id : []));
  const find = (arm: string, status: DrawReport['status']): DrawReport | undefined =>
    report.reviews.find((one) => one.arm === arm && one.status === status);
  const lacking = passing.filter((arm) => !find(arm, 'counted') && !find(arm, 'open'));
  const whom = lacking.length === passing.length ? 'this study' : lacking.join(', ');
  const isStale = report.reviews.some(({ arm }) => lacking.includes(arm));
  const how = review
    ? `\`tercet review ${plan.id} --by NAME\` takes about ten minutes an arm.`
    : 'A review needs a newer edition.';
  return [
    ...(lacking.length > 0
      ? [`No review: nobody has checked the grader on ${whom}${isStale ? ' as it now stands' : ''}. ${how}`]
      : []),
    ...passing.flatMap((arm) => {
      const open = find(arm, 'open');
      return open ? describeOpen(open) : describeGain(gated, arm);
    }),
  ];
}

async function listDisagreements({ plan, review, rounds }: GatedStudy): Promise<string[]> {
  const found = new Map<string, string>();
  for (const { basis, counted: draw, isCurrent } of rounds) {
    if (!review || !basis || !draw || !isCurrent) continue;
    const rows = draw.rows.filter(({ agrees }) => !agrees);
    for (const { id, run, label, question, answer, grade } of await readItems(
      openIn(plan.runsDir),
      review,
      basis,
      rows,
    )) {
      const reference = [showReference(question) ?? '(unanswerable)'].flat().join(' | ');
      const facts = [
        ['reference', cut(reference)],
        ['answer', cut(answer)],
        ['grader', cut(`${grade.verdict}: ${grade.reason}`)],
        ['label', `${label}`],
      ];
      found.set(
        id,
        `  ${cut(question.id, 40)} in ${run}: ${cut(question.question)}\n${table(facts, '    ')}`,
      );
    }
  }
  return [...found.values()];
}

/** For the end of a review. It shows no verdict while one is open, since the reviewer has to stay blind. */
export async function describeReview(gated: GatedStudy): Promise<string> {
  const { report } = gated;
  const status = listReviewStatus(gated);
  if (report.reviews.some((draw) => draw.status === 'open')) {
    return report.reviews.flatMap((draw) => (draw.status === 'open' ? describeOpen(draw) : [])).join('\n');
  }
  const find = (id: string): Claim | undefined => report.claims.find((claim) => claim.id === id);
  const rows = report.arms.flatMap(({ id: arm }) => [
    ...['correct', 'invented'].flatMap((twin) => {
      const claim = find(`${arm}.reviewed_${twin}`);
      return claim
        ? [[claim.id, part(claim), part(claim, 'interval'), part(find(`${arm}.${twin}`), 'mean')]]
        : [];
    }),
    ...['grader_agrees', 'reviewers_agree'].flatMap((metric) => {
      const claim = find(`${arm}.${metric}`);
      return claim ? [[claim.id, part(claim), part(claim, 'interval')]] : [];
    }),
  ]);
  if (rows.length === 0) return status.join('\n');
  const disagreements = await listDisagreements(gated);
  const more = disagreements.length - MOST_DISAGREEMENTS;
  return [
    table([['claim', 'result', '95% interval', 'the grader alone'], ...rows]),
    disagreements.length === 0
      ? 'The grader and the labels have no disagreement.'
      : `${counted(disagreements.length, 'disagreement')}. Look at each one's reference, which is often what is wrong:`,
    ...disagreements.slice(0, MOST_DISAGREEMENTS),
    ...(more > 0 ? [`The site lists the other ${more} too, beside every label.`] : []),
    status.join('\n'),
  ].join('\n\n');
}
