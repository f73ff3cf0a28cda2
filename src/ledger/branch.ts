import type { LedgerLine, LineOf } from '../schema/ledger.js';
import type { Method } from '../schema/method.js';
import type { RunRecord } from './runs.js';

/** What a line and its ancestors say. A ledger that was never merged has one branch. */
export interface Branch {
  method: Method | undefined;
  series: LineOf<'series'>[];
  carries: LineOf<'carry'>[];
  runs: Map<string, RunRecord>;
  /** Its lines, in order. */
  past: LedgerLine[];
}

export const copyRun = (run: RunRecord): RunRecord => ({
  ...run,
  pauses: [...run.pauses],
  assessments: [...run.assessments],
});

export const copyBranch = ({ method, series, carries, runs, past }: Branch): Branch => ({
  method,
  series: [...series],
  carries: [...carries],
  runs: new Map([...runs].map(([id, run]) => [id, copyRun(run)])),
  past: [...past],
});

/** The lines of one branch that the other lacks. */
export function listOwnLines(branch: Branch, other: Branch): LedgerLine[] {
  const shared = new Set(other.past);
  return branch.past.filter((line) => !shared.has(line));
}
