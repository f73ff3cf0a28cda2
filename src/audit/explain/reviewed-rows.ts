import type { LabelledRow } from '../../editions/edition.js';
import { type Item, readItems } from '../../grading/review-items.js';
import type { Claim } from '../../schema/claim.js';
import { OUTCOMES } from '../../schema/outcome.js';
import type { ExplainedRow } from './rows.js';
import type { Loaded } from './subject.js';

/** The sampled rows behind a claim of a review, those whose label differs from the grader's verdict first. */
export async function listReviewedRows(
  claim: Claim,
  { review, rounds, open }: Loaded,
  most: number,
): Promise<{ rows: ExplainedRow[]; counting: number }> {
  const isAnswerable = !/^reviewed_(invented|correctly_declined)/.test(claim.metric);
  const isBehind = ({ outcome, voters }: LabelledRow): boolean => {
    if (claim.metric.startsWith('reviewed_')) return OUTCOMES[outcome].answerable === isAnswerable;
    return claim.metric !== 'reviewers_agree' || voters.length > 1;
  };
  const rows: ExplainedRow[] = [];
  for (const { arm, basis, counted, isCurrent } of rounds) {
    const isOwn = claim.against ? isCurrent : counted?.seq === claim.review?.draw;
    if (!review || !basis || !counted || !isOwn || (arm !== claim.arm && arm !== claim.against)) continue;
    const sampled = counted.rows.filter(isBehind);
    const read: (LabelledRow & Partial<Item>)[] = open
      ? await readItems(open, review, basis, sampled)
      : sampled;
    for (const { key, run, outcome, label, agrees, question: stored, answer, grade } of read) {
      const { id, question, reference } = stored ?? {};
      const answers = [{ run, outcome, label, saw: answer, reason: grade?.reason }];
      rows.push({ key, counts: !agrees, id, question, reference, answers });
    }
  }
  const sorted = rows.sort((a, b) => Number(b.counts) - Number(a.counts));
  return { rows: sorted.slice(0, most), counting: rows.filter(({ counts }) => counts).length };
}
