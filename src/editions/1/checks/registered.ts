import type { Check } from '../../edition.js';

// A clock that is set back a little while a run starts must not void paid answers.
const CLOCK_SLACK_MS = 5000;

export const registered: Check = {
  id: 'registered',
  inspect({ start, settingsHash }) {
    const announced = start && !start.source;
    const earliest = announced ? new Date(Date.parse(start.at) - CLOCK_SLACK_MS).toISOString() : '';
    return {
      row: ({ row }) => (row.at < earliest ? `asked at ${row.at}, before the run was registered` : undefined),
      end(_, offend) {
        if (!start) offend('the ledger has no start line for this run');
        else if (start.settings !== settingsHash) offend('the ledger registered other settings');
        if (start?.source)
          return { unsupported: 'the run was made by another tool, before the ledger knew of it' };
        return start ? `registered at ${start.at}, on line ${start.seq} of the ledger` : 'not registered';
      },
    };
  },
};
