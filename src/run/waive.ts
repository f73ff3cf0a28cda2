import { NEWEST } from '../editions/index.js';
import { getLatestChecks, type RunRecord } from '../ledger/history.js';
import type { CheckId } from '../schema/check.js';
import { TercetError } from '../schema/error.js';
import type { LedgerEntry } from '../schema/ledger.js';
import { suggestName } from '../store/nearest.js';
import type { Plan } from './plan.js';

/** The checks that `--waive` names, with spaces or commas between them. */
export function parseWaivers(given: string[] = []): CheckId[] {
  const known = NEWEST.checks.map(({ id }) => id);
  const names = given.flatMap((text) => text.split(/[\s,]+/)).filter(Boolean);
  const unknown = names.find((name) => !known.includes(name));
  if (unknown === undefined) return known.filter((id) => names.includes(id));
  throw new TercetError({
    code: 'unknown-check',
    what: `There is no check "${unknown}".`,
    where: '--waive',
    fix: /[./\\]/.test(unknown) ? 'Put the files before --waive.' : suggestName(unknown, known),
  });
}

/** The checks that a run holds no evidence for, and that no waiver covers yet. */
export const listUnwaived = (run: RunRecord): CheckId[] =>
  getLatestChecks(run).flatMap(({ id, status }) =>
    status === 'unsupported' && !run.waived.includes(id) ? id : [],
  );

export interface Waived {
  recorded: CheckId[];
  /** Checks that were named and failed. Their runs stay void. */
  refused: { check: CheckId; runs: string[] }[];
}

/** Those of these checks that failed in the arms' runs. */
export function listUnwaivable(plan: Plan, arms: string[], checks: CheckId[]): Waived['refused'] {
  const runs = arms.flatMap((arm) => plan.history.liveRuns(arm));
  const failing = (check: CheckId): string[] =>
    runs
      .filter((run) => getLatestChecks(run).some(({ id, status }) => id === check && status === 'failed'))
      .map(({ id }) => id);
  return checks.map((check) => ({ check, runs: failing(check) })).filter(({ runs }) => runs.length > 0);
}

/** Records a waiver for each of these checks that the arms' runs cannot support. Hold the study's lock. */
export function waive(plan: Plan, arms: string[], checks: CheckId[], reason?: string): Waived {
  const runs = arms.flatMap((arm) => plan.history.liveRuns(arm));
  const lines = new Map<string, Extract<LedgerEntry, { type: 'waiver' }>>();
  for (const run of runs) {
    const own = listUnwaived(run).filter((id) => checks.includes(id));
    if (own.length === 0) continue;
    const line = lines.get(own.join()) ?? { type: 'waiver', runs: [], checks: own, reason };
    line.runs.push(run.id);
    lines.set(own.join(), line);
  }
  plan.ledger.append(...lines.values());
  return {
    recorded: checks.filter((id) => [...lines.values()].some((line) => line.checks.includes(id))),
    refused: listUnwaivable(plan, arms, checks),
  };
}
