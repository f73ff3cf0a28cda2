import { type Check, rowsText } from './check.js';

export const noErrors: Check = {
  id: 'no-errors',
  title: 'No call ended in an error',
  voids: 'a row ended in an error that retrying cannot mend',
  why: 'An error is no answer. Scoring it as wrong, or dropping it, would each bend the rate.',
  fix: 'Mend what the error names. A question that can never be asked goes under `dataset.exclude`, with `regrade`.',
  inspect: () => ({
    // The message stays out of the evidence: a server may repeat the question in it.
    row: ({ row: { error } }) =>
      error && (error.status ? `ended in HTTP ${error.status}` : 'ended in an error'),
    end: ({ rows }) => `${rowsText(rows)} looked at for errors`,
  }),
};
