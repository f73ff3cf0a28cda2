import { sameValue } from '../digest/canonical.js';
import type { History } from '../ledger/history.js';
import type { Expectation } from '../schema/method.js';
import type { ExpectationReport } from './report.js';

export function reportExpectation(history: History, expectation: Expectation): ExpectationReport {
  const { arm, against, outcome } = expectation;
  const { lines } = history.ledger;
  const stated = lines.find(
    (line) => line.type === 'method' && line.method.expectations.some((one) => sameValue(one, expectation)),
  );
  // A trial shows the author the arm's answers too, so it counts as a call.
  const called = lines.find((line) => (line.type === 'start' || line.type === 'trial') && line.arm === arm);
  const late = called !== undefined && (stated === undefined || stated.seq > called.seq);
  return { ...expectation, claim: `${arm}-vs-${against}.${outcome}`, late };
}
