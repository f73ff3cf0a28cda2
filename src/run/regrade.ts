import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { storedOutcomes } from '../claims/gate.js';
import { type AmendmentRecord, amendmentFolder, listFailed, type RunRecord } from '../ledger/history.js';
import { TercetError } from '../schema/error.js';
import type { Regraded } from '../schema/ledger.js';
import { Manifest } from '../schema/run.js';
import { parseStored, RESTORE } from '../schema/stored.js';
import type { OutcomeTable } from '../sealed/outcome-table.js';
import { openIn } from '../store/files.js';
import { isVersionUsed, listChanges, type Restarts, record, seriesEntries } from './changes.js';
import type { Control } from './control.js';
import { digestFiles, GRADING_FILES, GradingPass, loadRunContext } from './grading-pass.js';
import type { ArmPlan, Plan } from './plan.js';
import { preflightJudge } from './session.js';
import { findDamage } from './standing.js';

/** Throws unless the study's changes can be recorded as an amendment with this reason. */
export function requireAmendable(plan: Plan, reason: string | undefined): void {
  const { version } = plan.method;
  const what = `The study differs from its ledger: ${listChanges(plan).changes.join('; ')}.`;
  const used = isVersionUsed(plan);
  const needs = [
    ...(used ? [`give \`version\` a new value (the ledger already has "${version}")`] : []),
    ...(reason?.trim() ? [] : ['say why with --reason TEXT']),
  ];
  preflightJudge(plan);
  if (needs.length === 0) return;
  throw new TercetError({
    code: used ? 'same-version' : 'no-reason',
    what,
    where: used ? plan.file.place(['version']) : plan.where,
    fix: `An amendment is shown on the site, so ${needs.join(', and ')}.`,
  });
}

export async function countMovedRows(plan: Plan, run: RunRecord, now: OutcomeTable): Promise<number> {
  const outcomes = storedOutcomes(openIn(plan.runsDir), plan.runsWhere);
  const last = run.assessments.at(-1);
  if (!last) return 0;
  const [before, roster] = await Promise.all([outcomes.table(last), outcomes.roster(last.method)]);
  return plan.set.commitments.filter(
    ({ key }, index) => before.outcome(roster.indexOfKey.get(key) ?? -1) !== now.outcome(index),
  ).length;
}

/** Clears what an amendment that never reached the ledger left behind. */
function clearDrafts({ runsDir, history }: Plan): void {
  const folder = join(runsDir, 'amendments');
  for (const name of existsSync(folder) ? readdirSync(folder) : []) {
    const recorded = history.amendments.some(({ line }) => String(line.seq) === name);
    if (!recorded && /^\d+$/.test(name)) rmSync(join(folder, name), { recursive: true });
  }
}

/** Grades and checks the affected runs again, beside their sealed files, and records the amendment. */
export async function regrade(
  plan: Plan,
  reason: string,
  control: Control = {},
  restarts?: Restarts,
): Promise<AmendmentRecord> {
  const { runsDir, history, ledger } = plan;
  const { stale } = listChanges(plan, restarts);
  for (const run of stale) {
    const [found] = await findDamage(runsDir, run);
    if (!found) continue;
    const what = `${run.id} cannot be regraded: ${found}.`;
    throw new TercetError({ code: 'damaged-file', what, where: plan.runsWhere, fix: RESTORE });
  }
  clearDrafts(plan);
  const series = seriesEntries(plan, restarts);
  const seq = ledger.nextSeq + series.length;
  const clean = new Map<string, boolean>();
  const regraded = new Map<RunRecord, Regraded>();

  for (const run of stale.toSorted((a, b) => (a.seal?.seq ?? 0) - (b.seal?.seq ?? 0))) {
    const arm = plan.arms.find(({ id }) => id === run.arm) as ArmPlan;
    const own = (name: string): string => join(runsDir, run.id, name);
    const { batchMs } = parseStored(Manifest, readFileSync(own('manifest.json'), 'utf8'), run.id);
    const folder = join(runsDir, amendmentFolder(seq, run.id));
    const pass = new GradingPass(await loadRunContext(plan, arm, run, clean), own('responses.jsonl'), folder);
    try {
      await pass.catchUp();
      const before = join(runsDir, run.assessments.at(-1)?.folder ?? run.id, 'judgments.jsonl');
      const { checks, table } = await pass.finish(plan, control, { batchMs, before });
      clean.set(run.id, listFailed(checks).length === 0);
      const files = await digestFiles(folder, GRADING_FILES);
      regraded.set(run, { run: run.id, files, checks, moved: await countMovedRows(plan, run, table) });
    } finally {
      pass.discard();
    }
  }
  record(plan, series, {
    reason: reason.trim(),
    regraded: stale.flatMap((run) => regraded.get(run) ?? []),
    revised: plan.questionEdits?.revised,
  });
  return history.amendments.at(-1) as AmendmentRecord;
}
