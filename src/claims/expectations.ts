import type { Step } from '../editions/edition.js';
import { findStatement } from '../ledger/chronology.js';
import type { History } from '../ledger/history.js';
import type { Expectation } from '../schema/method.js';
import { stripSeries } from './lookup.js';
import type { ArmReport, ExpectationReport } from './report.js';

/** The difference that tests an expectation, and the line after which the arm's calls bear on it. */
interface Test {
  prefix: string;
  since?: number;
}

function findLastStart(history: History, arm: string, series: number | undefined): number {
  return history.runsOf(arm).findLast((run) => run.series === series)?.start.seq ?? 0;
}

/**
 * An expectation of a fix is tested by the first series to pass after it was stated, and stays with that one.
 * If it moved on to the latest, an author could begin series until it came true.
 */
function findTest(history: History, arm: ArmReport, against: string, stated: number, steps: Step[]): Test {
  const isPrevious = against === arm.id;
  const own = steps.filter(({ later }) => later.arm === arm.id);
  const fitting = own.filter((step) => (isPrevious ? step.isPrevious : step.earlier.id === against));
  const step =
    fitting.find(({ later }) => findLastStart(history, arm.id, later.series) > stated) ??
    fitting.find(({ later }) => later.isCurrent);
  if (step) {
    const previous = own.find((one) => one.later === step.later && one.isPrevious) ?? step;
    return { prefix: step.prefix, since: findLastStart(history, arm.id, previous.earlier.series) };
  }
  // The series that will test it has yet to pass.
  const passed = arm.runs.findLast((run) => run.published)?.series;
  const earlier = isPrevious ? `${arm.id}@${passed ?? history.seriesOf(arm.id)?.series ?? 1}` : against;
  const since = findLastStart(history, arm.id, passed ?? history.seriesOf(arm.id)?.series);
  return { prefix: `${arm.id}-vs-${earlier}`, since };
}

export function reportExpectation(
  history: History,
  expectation: Expectation,
  arms: ArmReport[],
  steps: Step[],
): ExpectationReport {
  const { arm, against, outcome } = expectation;
  const { lines } = history.ledger;
  const stated = findStatement(lines, expectation);
  const own = stripSeries(against) === arm ? arms.find(({ id }) => id === arm) : undefined;
  const { prefix, since }: Test = own
    ? findTest(history, own, against, stated?.seq ?? Number.POSITIVE_INFINITY, steps)
    : { prefix: `${arm}-vs-${against}` };
  // A trial shows the author the arm's answers too, so it counts as a call.
  const called = lines
    .slice(since)
    .find((line) => (line.type === 'start' || line.type === 'trial') && line.arm === arm);
  const late = called !== undefined && (stated === undefined || stated.seq > called.seq);
  return { ...expectation, claim: `${prefix}.${outcome}`, late, since };
}
