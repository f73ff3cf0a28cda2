import type { Check } from '../../edition.js';

export const complete: Check = {
  id: 'complete',
  needsNoText: true,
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
