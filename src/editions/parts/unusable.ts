import type { OutcomeTable } from '../../sealed/outcome-table.js';
import type { RunContext } from './check.js';
import type { Graded } from './grading.js';

type Refine = (graded: Graded) => void;

/** What a study's `allowUnusable` does to a run. */
export interface Unusable {
  /** Takes the grade from a row that was blank, cut off, filtered or failed. */
  wrapRefiner(refine: Refine, context: RunContext): Refine;
  /** In words, where one side has more unusable rows than this share. */
  findExcess(table: OutcomeTable, share: number, answerable: boolean): string | undefined;
}
