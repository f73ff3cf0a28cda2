import { appendFileSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { storedOutcomes } from '../claims/gate.js';
import { readText } from '../digest/lines.js';
import type { EarlierSeries } from '../ledger/earlier-series.js';
import { type AmendmentRecord, amendmentFolder, listFailed, type RunRecord } from '../ledger/history.js';
import { TercetError } from '../schema/error.js';
import type { Regraded } from '../schema/ledger.js';
import { Manifest } from '../schema/run.js';
import { parseStored, RESTORE } from '../schema/stored.js';
import type { OutcomeTable } from '../sealed/outcome-table.js';
import { isStored, openIn, readStored } from '../store/files.js';
import { packRun } from '../store/parted-files.js';
import { isVersionUsed, listChanges, type Restarts, record, seriesEntries } from './changes.js';
import type { Control } from './control.js';
import { planEarlier, type SeriesPlan } from './earlier-plan.js';
import { digestFiles, GRADING_FILES, GradingPass, loadRunContext } from './grading-pass.js';
import type { ArmPlan, Plan } from './plan.js';
import { storeQuestions } from './questions.js';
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

/** Where the paid replies of an amendment that stopped wait for the next. */
const KEPT = 'amendments/kept';

/** Clears what an amendment that never reached the ledger left behind. */
async function clearDrafts({ runsDir, history }: Plan): Promise<void> {
  const folder = join(runsDir, 'amendments');
  const recorded = new Set(history.amendments.map(({ line }) => String(line.seq)));
  for (const name of existsSync(folder) ? readdirSync(folder) : []) {
    if (recorded.has(name) || !/^\d+$/.test(name)) continue;
    for (const run of readdirSync(join(folder, name))) {
      const judgments = join(folder, name, run, 'judgments.jsonl');
      if (!isStored(judgments)) continue;
      mkdirSync(join(runsDir, KEPT), { recursive: true });
      // Its last line may be torn.
      appendFileSync(join(runsDir, KEPT, `${run}.jsonl`), `${await readText(readStored(judgments))}\n`);
    }
    rmSync(join(folder, name), { recursive: true });
  }
}

/** One amendment in the making. */
interface Amending {
  seq: number;
  control: Control;
  regraded: Map<string, Regraded>;
}

async function regradeRun({ plan, arm }: SeriesPlan, run: RunRecord, amending: Amending): Promise<Regraded> {
  const { runsDir, history } = plan;
  const { seq, control, regraded } = amending;
  const own = (name: string): string => join(runsDir, run.id, name);
  const { batchMs } = parseStored(Manifest, readFileSync(own('manifest.json'), 'utf8'), run.id);
  const folder = join(runsDir, amendmentFolder(seq, run.id));
  const clean = new Map([...regraded].map(([id, { checks }]) => [id, listFailed(checks).length === 0]));
  // A carried answer keeps the judge's word on it in the run that made it.
  const judged = [run.start.carries?.run, run.id].flatMap((id = '') =>
    regraded.has(id) ? amendmentFolder(seq, id) : (history.runs.get(id)?.assessments.at(-1)?.folder ?? []),
  );
  const before = [
    ...judged.map((one) => join(runsDir, one, 'judgments.jsonl')),
    join(runsDir, KEPT, `${run.id}.jsonl`),
  ];
  const pass = new GradingPass(await loadRunContext(plan, arm, run, clean), own('responses.jsonl'), folder);
  try {
    await pass.catchUp();
    const { checks, table } = await pass.finish(plan, control, { batchMs, before });
    const files = await digestFiles(folder, GRADING_FILES);
    await packRun(folder, GRADING_FILES, pass.assessor.lines);
    return { run: run.id, files, checks, moved: await countMovedRows(plan, run, table) };
  } finally {
    pass.discard();
  }
}

/** A run's checks look at the runs that were sealed before it. */
const sortBySeal = (runs: RunRecord[]): RunRecord[] =>
  runs.toSorted((a, b) => (a.seal?.seq ?? 0) - (b.seal?.seq ?? 0));

/** Gives the runs that it must leave as they are. The loss of an old series must not stop every later amendment. */
async function regradeEarlier(plan: Plan, series: EarlierSeries, amending: Amending): Promise<string[]> {
  const own = await planEarlier(plan, series);
  const damaged: string[] = [];
  for (const run of sortBySeal(series.runs)) {
    if (!own || (await findDamage(plan.runsDir, run)).length > 0) {
      damaged.push(run.id);
      continue;
    }
    const { method, set } = own.plan;
    const questions = { text: method.questions.text, commitments: method.questions.commitments };
    amending.regraded.set(run.id, { ...(await regradeRun(own, run, amending)), questions });
    storeQuestions(plan.runsDir, method, set);
  }
  return damaged;
}

/** Grades and checks the affected runs again, beside their sealed files, and records the amendment. */
export async function regrade(
  plan: Plan,
  reason: string,
  control: Control = {},
  restarts?: Restarts,
): Promise<AmendmentRecord> {
  const { runsDir, history, ledger } = plan;
  const { stale, earlier } = listChanges(plan, restarts);
  for (const run of stale) {
    const [found] = await findDamage(runsDir, run);
    if (!found) continue;
    const what = `${run.id} cannot be regraded: ${found}.`;
    throw new TercetError({ code: 'damaged-file', what, where: plan.runsWhere, fix: RESTORE });
  }
  await clearDrafts(plan);
  const series = seriesEntries(plan, restarts);
  const amending: Amending = { seq: ledger.nextSeq + series.length, control, regraded: new Map() };
  const damaged: string[] = [];
  for (const one of earlier) damaged.push(...(await regradeEarlier(plan, one, amending)));
  for (const run of sortBySeal(stale)) {
    const arm = plan.arms.find(({ id }) => id === run.arm) as ArmPlan;
    amending.regraded.set(run.id, await regradeRun({ plan, arm }, run, amending));
  }
  const affected = [...stale, ...earlier.flatMap(({ runs }) => runs)];
  record(plan, series, {
    reason: reason.trim(),
    regraded: affected.flatMap(({ id }) => amending.regraded.get(id) ?? []),
    revised: plan.questionEdits?.revised,
    damaged: damaged.length > 0 ? damaged : undefined,
  });
  rmSync(join(runsDir, KEPT), { recursive: true, force: true });
  return history.amendments.at(-1) as AmendmentRecord;
}
