import { copyFileSync, existsSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { digestChunks } from '../digest/lines.js';
import { listDue } from '../ledger/carrying.js';
import { isClean, type RunRecord } from '../ledger/history.js';
import { TercetError } from '../schema/error.js';
import { RESTORE } from '../schema/stored.js';
import { readChunks, syncFile } from '../store/files.js';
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
  const { chain, digest } = await readStoredRows(plan, source);
  const folder = locateNextRun(plan, arm);
  const [path, draft] = [join(folder, 'responses.jsonl'), join(folder, 'responses.jsonl.draft')];
  // A kill before the ledger's line leaves a copy, which holds no answer of its own.
  if (existsSync(path) && (await digestChunks(readChunks(path))).sha256 === digest.sha256) rmSync(path);
  rmSync(draft, { force: true });
  return startRun(plan, arm, undefined, {
    carries: { run: source.id, sha256: source.seal.sha256, rows: chain.rows, chain: chain.head },
    copy() {
      copyFileSync(join(plan.runsDir, source.id, 'responses.jsonl'), draft);
      syncFile(draft);
      renameSync(draft, path);
    },
  });
}
