import { countedIndexes } from '../../../grading/question-set.js';
import { type Check, rowsText, safeName } from './check.js';

export const fresh: Check = {
  id: 'fresh',
  title: 'The run is no replay',
  voids:
    "a cache answered, a reply has the id and time of an earlier run's, or every answer repeats an earlier run of an arm that is not declared deterministic",
  why: 'Three copies of one run have a band of zero, and say nothing about noise.',
  fix: 'Switch off the cache. If the arm always gives the same answers, set `deterministic: true` and run `regrade`.',
  inspect: ({ earlier, limits, set }) => ({
    row: ({ row }) => (row.cacheHit ? `a cache answered (${safeName(row.cacheHit)})` : undefined),
    end({ table, rows }, offend) {
      const counted = countedIndexes(set);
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
