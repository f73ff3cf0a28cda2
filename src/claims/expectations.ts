import { findStatement } from '../ledger/chronology.js';
import type { History } from '../ledger/history.js';
import type { Expectation } from '../schema/method.js';
import type { ExpectationReport } from './report.js';

export function reportExpectation(history: History, expectation: Expectation): ExpectationReport {
  const { arm, against, outcome } = expectation;
  const { lines } = history.ledger;
  const stated = findStatement(lines, expectation);
  // A trial shows the author the arm's answers too, so it counts as a call.
  const called = lines.find((line) => (line.type === 'start' || line.type === 'trial') && line.arm === arm);
  const late = called !== undefined && (stated === undefined || stated.seq > called.seq);
  return { ...expectation, claim: `${arm}-vs-${against}.${outcome}`, late };
}
