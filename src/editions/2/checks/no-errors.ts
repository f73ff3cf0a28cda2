import { NOT_SCORED } from '../../../schema/not-scored.js';
import { noErrors as first } from '../../1/checks/no-errors.js';
import type { Check } from '../../edition.js';

/** An imported row that its source left without a grade is named as that, since its call did not fail. */
export const noErrors: Check = {
  ...first,
  inspect(context) {
    const inspection = first.inspect(context);
    if (!context.start?.source) return inspection;
    return {
      ...inspection,
      row: (graded, index) =>
        graded.row.error?.message === NOT_SCORED.error ? NOT_SCORED.found : inspection.row?.(graded, index),
    };
  },
};
