import type { Check } from './check.js';

export const complete: Check = {
  id: 'complete',
  title: 'Every question was answered once',
  voids: 'a question is missing, repeated or unknown',
  why: 'Leaving out the hard questions, or counting an easy one twice, changes a rate without a trace.',
  fix: 'Make a whole run. If it stopped early because another check had failed, mend that one.',
  inspect: ({ set, start }) => ({
    end({ table, strays, rows }, offend) {
      if (start?.source?.partial) offend(`the source is not a whole run: ${start.source.partial}`);
      for (const { id, found } of strays) offend(found, id);
      let expected = 0;
      set.commitments.forEach(({ excluded }, index) => {
        if (excluded) return;
        expected++;
        if (!table.has(index)) offend('has no answer', set.questions[index]?.id);
      });
      return `${rows} of ${expected} questions answered`;
    },
  }),
};
