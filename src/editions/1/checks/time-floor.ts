import type { Check } from '../../edition.js';

function median(values: number[]): number {
  const sorted = Float64Array.from(values).sort();
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? 0) + (sorted[Math.ceil(middle)] ?? 0)) / 2;
}

const msText = (ms: number): string => `${Math.round(ms * 10) / 10} ms`;

export const timeFloor: Check = {
  id: 'time-floor',
  needsNoText: true,
  inspect({ limits: { minMsPerRow: floor }, set }) {
    const times: number[] = [];
    const quick: [index: number, ms: number][] = [];
    return {
      row({ row }, index) {
        if (row.ms === null || row.error) return undefined;
        times.push(row.ms);
        if (row.ms < floor) quick.push([index, row.ms]);
        return undefined;
      },
      end({ batchMs }, offend) {
        const limit = `the floor is ${msText(floor)}`;
        if (times.length > 0) {
          const middle = median(times);
          if (middle < floor)
            for (const [index, ms] of quick) offend(`took ${msText(ms)}`, set.questions[index]?.id);
          return `the median row took ${msText(middle)}; ${limit}`;
        }
        if (batchMs === undefined)
          return floor === 0 ? limit : { unsupported: 'no time was recorded for any row' };
        // A batch works on its rows side by side, so all that is certain is that it takes as long as one.
        if (batchMs < floor) offend(`the whole batch took ${msText(batchMs)}`);
        return `the whole batch took ${msText(batchMs)}; ${limit}`;
      },
    };
  },
};
