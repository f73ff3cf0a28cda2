// A run may begin with another's answers. When, how fast and how freshly those came was checked in the run that got them.

import type { OutcomeTable } from '../../sealed/outcome-table.js';
import type { Check, EarlierRun, Edition, Inspection, RunContext } from '../edition.js';

type Adapt = (check: Check, context: RunContext, source: EarlierRun) => Inspection;

function inspectOwnRows(check: Check, context: RunContext, { table }: EarlierRun): Inspection {
  const inspection = check.inspect(context);
  return {
    ...inspection,
    row: (graded, index) => (table?.has(index) ? undefined : inspection.row?.(graded, index)),
  };
}

const registered: Adapt = (check, context, source) => {
  const inspection = inspectOwnRows(check, context, source);
  return {
    ...inspection,
    end(run, offend) {
      if (!source.clean) offend(`it carries the answers of ${source.id}, which is void`);
      const observed = inspection.end(run, offend);
      return typeof observed === 'string' ? `${observed}; it carries the answers of ${source.id}` : observed;
    },
  };
};

const timeFloor: Adapt = (check, context, source) => {
  const isCarried = context.set.commitments.every(
    ({ excluded }, index) => excluded || source.table?.has(index),
  );
  return isCarried
    ? { end: () => `every row was timed in ${source.id}` }
    : inspectOwnRows(check, context, source);
};

function hideCarried(table: OutcomeTable, carried: OutcomeTable | undefined): OutcomeTable {
  const stamps = table.stamps.map((stamp, index) => (carried?.has(index) ? Number.NaN : stamp));
  return Object.assign(Object.create(table), { stamps });
}

/** Only a clean run of its own series must not hold the carried replies too, since they would then count twice. */
const fresh: Adapt = (check, context, source) => {
  const earlier = context.earlier.map((run) =>
    run.sameSeries && run.clean
      ? run
      : { ...run, sameSeries: false, table: run.table && hideCarried(run.table, source.table) },
  );
  return check.inspect({ ...context, earlier });
};

const ADAPTED = new Map(Object.entries({ registered, 'time-floor': timeFloor, fresh }));

function adaptCheck(check: Check): Check {
  const adapt = ADAPTED.get(check.id);
  if (!adapt) return check;
  return {
    ...check,
    inspect(context) {
      const source = context.earlier.find(({ id }) => id === context.start?.carries?.run);
      return source ? adapt(check, context, source) : check.inspect(context);
    },
  };
}

export const withCarrying = (edition: Edition): Edition => ({
  ...edition,
  checks: edition.checks.map(adaptCheck),
});
