import type { Check } from './check.js';

// A clock that is set back a little while a run starts must not void paid answers.
const CLOCK_SLACK_MS = 5000;

export const registered: Check = {
  id: 'registered',
  title: 'The run was announced before it began',
  voids: 'the ledger did not record its start, with these settings, before the first call',
  why: 'A run that is recorded only afterwards could have been picked for its score.',
  fix: 'Make runs with `tercet run`, and leave their folders alone while they are unfinished.',
  inspect({ start, settings }) {
    const announced = start && !start.source;
    const earliest = announced ? new Date(Date.parse(start.at) - CLOCK_SLACK_MS).toISOString() : '';
    return {
      row: ({ row }) => (row.at < earliest ? `asked at ${row.at}, before the run was registered` : undefined),
      end(_, offend) {
        if (!start) offend('the ledger has no start line for this run');
        else if (start.settings !== settings) offend('the ledger registered other settings');
        if (start?.source)
          return { unsupported: 'the run was made by another tool, before the ledger knew of it' };
        return start ? `registered at ${start.at}, on line ${start.seq} of the ledger` : 'not registered';
      },
    };
  },
};
