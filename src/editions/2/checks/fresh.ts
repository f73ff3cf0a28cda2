import { fresh as first } from '../../1/checks/fresh.js';
import type { Check, EarlierRun, RunContext } from '../../edition.js';

/** Whether this run may repeat that one: it is void, so its answers would still count only once. */
function mayRepeat({ sameSeries, clean, failed }: EarlierRun, { start }: RunContext): boolean {
  const hidden = Object.keys(start?.source?.cannotShow ?? {});
  // Repeating does not make a replay fresh, and taking the evidence out does not mend a check.
  return sameSeries && !clean && !failed.some((id) => id === 'fresh' || hidden.includes(id));
}

/** A mended file is no copy of the void run that it mends. */
export const fresh: Check = {
  ...first,
  inspect(context) {
    const earlier = context.earlier.flatMap((run) => {
      if (!mayRepeat(run, context)) return run;
      // Where tercet made the calls itself, a reply that comes twice still shows a cache.
      return context.start?.source ? [] : { ...run, sameSeries: false };
    });
    return first.inspect({ ...context, earlier });
  },
};
