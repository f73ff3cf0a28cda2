import type { Step } from '../editions/edition.js';
import { isStatedBefore } from '../ledger/chronology.js';
import type { History } from '../ledger/history.js';
import type { LedgerLine } from '../schema/ledger.js';
import type { Expectation } from '../schema/method.js';
import { stripSeries } from './lookup.js';
import type { ArmReport, ExpectationReport } from './report.js';

/** The difference that tests an expectation, and the line after which the arm's calls bear on it. */
interface Test {
  prefix: string;
  since?: number;
}

function findLastStart(history: History, arm: string, series: number | undefined): LedgerLine | undefined {
  return history.runsOf(arm).findLast((run) => run.series === series)?.start;
}

/**
 * An expectation of a fix is tested by the first series to pass after it was stated, and stays with that one.
 * If it moved on to the latest, an author could begin series until it came true.
 */
function findTest(
  history: History,
  expectation: Expectation,
  steps: Step[],
  passed: number | undefined,
): Test {
  const { arm, against } = expectation;
  const isPrevious = against === arm;
  const own = steps.filter(({ later }) => later.arm === arm);
  const fitting = own.filter((step) => (isPrevious ? step.isPrevious : step.earlier.id === against));
  const cameAfter = ({ later }: Step): boolean => {
    const start = findLastStart(history, arm, later.series);
    return start !== undefined && isStatedBefore(history.ledger.lines, expectation, start);
  };
  const step = fitting.find(cameAfter) ?? fitting.find(({ later }) => later.isCurrent);
  if (step) {
    const previous = own.find((one) => one.later === step.later && one.isPrevious) ?? step;
    return { prefix: step.prefix, since: findLastStart(history, arm, previous.earlier.series)?.seq };
  }
  // The series that will test it has yet to pass.
  const series = passed ?? history.seriesOf(arm)?.series ?? 1;
  const since = findLastStart(history, arm, series)?.seq;
  return { prefix: `${arm}-vs-${isPrevious ? `${arm}@${series}` : against}`, since };
}

export function reportExpectation(
  history: History,
  expectation: Expectation,
  arms: ArmReport[],
  steps: Step[],
): ExpectationReport {
  const { arm, against, outcome } = expectation;
  const { lines } = history.ledger;
  const passed = arms.find(({ id }) => id === arm)?.runs.findLast((run) => run.published)?.series;
  const { prefix, since }: Test =
    stripSeries(against) === arm
      ? findTest(history, expectation, steps, passed)
      : { prefix: `${arm}-vs-${against}` };
  // A trial shows the author the arm's answers too, so it counts as a call.
  const late = lines
    .filter(
      (line) =>
        (line.type === 'start' || line.type === 'trial') && line.arm === arm && line.seq > (since ?? 0),
    )
    .some((call) => !isStatedBefore(lines, expectation, call));
  return { ...expectation, claim: `${prefix}.${outcome}`, late, since };
}
