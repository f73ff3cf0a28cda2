import type { Graded, Grader, RunContext } from '../editions/edition.js';
import { findKind } from '../editions/index.js';
import type { Question } from '../schema/question.js';
import type { Exchange } from '../schema/row.js';

/** Grades a run's rows and lets the study's kind refine them. */
export function makeRowGrader(
  context: RunContext,
): (question: Question, row: Exchange, excluded?: boolean) => Graded {
  const { method, arm, grader } = context;
  const { edition } = grader;
  const byKind = findKind(edition, method.kind).makeRefiner?.(method.scoring, arm);
  const strict = (graded: Graded): void => {
    if (graded.outcome !== null) byKind?.(graded);
  };
  const refine = (method.allowUnusable && edition.unusable?.wrapRefiner(strict, context)) || strict;
  // An excluded row is still read, so that the files stay in step, but it is never sent to a judge.
  const plain: Grader = { edition, grading: { kind: 'rules' } };
  return (question, row, excluded) => {
    const graded = edition.gradeRow(question, row, arm, excluded ? plain : grader);
    if (excluded) graded.outcome = null;
    else refine(graded);
    return graded;
  };
}
