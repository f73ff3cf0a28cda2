import type { Check } from '../../edition.js';
import { rowsText } from './wording.js';

export const noErrors: Check = {
  id: 'no-errors',
  inspect: () => ({
    // The message stays out of the evidence: a server may repeat the question in it.
    row: ({ row: { error } }) =>
      error && (error.status ? `ended in HTTP ${error.status}` : 'ended in an error'),
    end: ({ rows }) => `${rowsText(rows)} looked at for errors`,
  }),
};
