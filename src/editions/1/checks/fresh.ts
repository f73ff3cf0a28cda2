import type { Check } from '../../edition.js';
import { rowsText, safeName } from './wording.js';

export const fresh: Check = {
  id: 'fresh',
  needsNoText: true,
  inspect: ({ earlier, limits, set }) => ({
    row: ({ row }) => (row.cacheHit ? `a cache answered (${safeName(row.cacheHit)})` : undefined),
    end({ table, rows }, offend) {
      const counted = [...set.commitments.keys()].filter((index) => !set.commitments[index]?.excluded);
      for (const index of counted) {
        const copied = earlier.find((run) => run.table && run.table.stamps[index] === table.stamps[index]);
        if (copied) offend(`is the very reply that ${copied.id} got`, set.questions[index]?.id);
      }
      if (limits.deterministic)
        return `${rowsText(rows)} looked at for replays; the arm is declared deterministic`;
      const twin = earlier.find(
        (run) => run.sameSeries && counted.every((index) => run.table?.texts[index] === table.texts[index]),
      );
      if (twin) offend(`every answer is the same as in ${twin.id}`);
      return `${rowsText(rows)} looked at for replays and for repeated answers`;
    },
  }),
};
