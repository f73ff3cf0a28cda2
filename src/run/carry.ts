import { copyFileSync, existsSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { listDue } from '../ledger/carrying.js';
import { isClean, type RunRecord } from '../ledger/history.js';
import { TercetError } from '../schema/error.js';
import { RESTORE } from '../schema/stored.js';
import { listStored, syncFile } from '../store/files.js';
import { readStoredRows } from './losses.js';
import { locateNextRun, startRun } from './open-run.js';
import type { ArmPlan, Plan } from './plan.js';
import { findDamage } from './standing.js';

/** Throws unless the clean runs of this series are whole, and graded as they would be today. */
export async function requireSources(
  { history, runsDir, runsWhere, id }: Plan,
  arm: string,
  from: number,
): Promise<void> {
  for (const run of history.runsOf(arm).filter((one) => one.series === from && isClean(one))) {
    const [found] = await findDamage(runsDir, run);
    if (!found && !run.isBehind) continue;
    throw new TercetError({
      code: 'damaged-file',
      what: `The answers of ${run.id} cannot be carried: ${found ?? 'an amendment found it damaged'}.`,
      where: runsWhere,
      fix: found ? RESTORE : `Begin again with \`tercet run ${id} --arm ${arm} --new-series --reason TEXT\`.`,
    });
  }
}

/** Registers the arm's next run, which begins with the answers of the next run that the ledger has it carry. */
export async function startNextRun(plan: Plan, arm: ArmPlan): Promise<RunRecord> {
  const [source] = listDue(plan.history, arm.id);
  if (!source?.seal) return startRun(plan, arm);
  const { chain } = await readStoredRows(plan, source);
  const folder = locateNextRun(plan, arm);
  const copies = listStored(join(plan.runsDir, source.id, 'responses.jsonl')).map((from) => ({
    from,
    to: join(folder, basename(from)),
  }));
  for (const { from, to } of copies) {
    // A kill before the ledger's line leaves copies, which hold no answer of their own.
    if (existsSync(to) && readFileSync(to).equals(readFileSync(from))) rmSync(to);
    rmSync(`${to}.draft`, { force: true });
  }
  return startRun(plan, arm, undefined, {
    carries: { run: source.id, sha256: source.seal.sha256, rows: chain.rows, chain: chain.head },
    copy() {
      for (const { from, to } of copies) {
        copyFileSync(from, `${to}.draft`);
        syncFile(`${to}.draft`);
        renameSync(`${to}.draft`, to);
      }
    },
  });
}
