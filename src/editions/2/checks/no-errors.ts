import { NOT_SCORED } from '../../../schema/not-scored.js';
import { noErrors as first } from '../../1/checks/no-errors.js';
import type { Check } from '../../edition.js';
import { ERROR_TEXT } from '../protocols/error-text.js';

/** A row whose call did not fail as such is named for what it is. */
export const noErrors: Check = {
  ...first,
  inspect(context) {
    const inspection = first.inspect(context);
    const named = new Map([[ERROR_TEXT, 'is an error message, and no answer']]);
    if (context.start?.source) named.set(NOT_SCORED.error, NOT_SCORED.found);
    return {
      ...inspection,
      row: (graded, index) =>
        graded.row.error && (named.get(graded.row.error.message) ?? inspection.row?.(graded, index)),
    };
  },
};
