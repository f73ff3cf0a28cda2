import type { Graded, RunContext } from '../../editions/edition.js';
import { makeRowGrader } from '../../grading/row-grader.js';

/** Enough to tell a reader whether the edition matters, at little cost to a large audit. */
export const MOST_TRIED = 1000;

/** The first rows of a run, graded under the newest edition too. */
export interface NewestTrial {
  tried: number;
  moved: number;
}

/** `context` has the newest edition. */
export function tryNewest(context: RunContext): NewestTrial & { add(graded: Graded): void } {
  const gradeRow = makeRowGrader(context);
  return {
    tried: 0,
    moved: 0,
    add({ question, row, outcome }) {
      if (outcome === null || this.tried >= MOST_TRIED) return;
      const newest = gradeRow(question, row);
      // An audit never asks a judge, so it cannot tell what one would say to a new request.
      if (newest.ruling.awaited) return;
      this.tried++;
      if (newest.outcome !== outcome) this.moved++;
    },
  };
}
