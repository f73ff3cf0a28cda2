import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { NEWEST } from '../editions/index.js';
import { Assessor } from '../grading/assessor.js';
import { isClean, listFailed, type RunRecord } from '../ledger/history.js';
import { TercetError } from '../schema/error.js';
import { Manifest } from '../schema/run.js';
import { parseStored } from '../schema/stored.js';
import { storedLines } from '../store/files.js';
import { listChanges, pendingArms } from './changes.js';
import { loadRunContext } from './grading-pass.js';
import { readJudgments } from './judging.js';
import { type ArmPlan, type Plan, planStudy } from './plan.js';
import { countMovedRows } from './regrade.js';

export interface MovedRun {
  id: string;
  /** Rows that would get another outcome. */
  moved: number;
  /** Requests that the judge would have to be asked, before which nothing can be told. */
  awaited: number;
  /** Checks that it would fail, where it is clean now. An empty list: it would no longer be void. */
  failing?: string[];
}

/** What moving a study to the newest edition would change. */
export interface MovePreview {
  runs: MovedRun[];
  /** Arms that would be asked other questions, and so begin a new series. */
  restarting: string[];
  /** Why the study cannot be read under that edition as it stands. */
  obstacle?: string;
}

async function previewRun(plan: Plan, run: RunRecord, clean: Map<string, boolean>): Promise<MovedRun> {
  const { runsDir, edition } = plan;
  const judged = new Map<string, string>();
  const judgments = join(runsDir, run.assessments.at(-1)?.folder ?? run.id, 'judgments.jsonl');
  for await (const { key, reply } of readJudgments(judgments)) judged.set(key, edition.judge.readWord(reply));
  const context = await loadRunContext(
    plan,
    plan.arms.find(({ id }) => id === run.arm) as ArmPlan,
    run,
    clean,
  );
  const assessor = new Assessor({ ...context, grader: { ...context.grader, judged } });
  for await (const lines of storedLines(join(runsDir, run.id, 'responses.jsonl'))) {
    for (const line of lines) assessor.add(line);
  }
  const manifest = join(runsDir, run.id, 'manifest.json');
  const { batchMs } = parseStored(Manifest, readFileSync(manifest, 'utf8'), manifest);
  const { checks, table, awaited } = assessor.finish({ batchMs });
  if (awaited.size > 0) return { id: run.id, moved: 0, awaited: awaited.size };
  const failed = listFailed(checks);
  clean.set(run.id, failed.length === 0);
  const failing = isClean(run) === (failed.length === 0) ? undefined : failed;
  return { id: run.id, moved: await countMovedRows(plan, run, table), awaited: 0, failing };
}

/** Grades the study's sealed runs under the newest edition. It writes nothing and asks no one. */
export async function previewMove(current: Plan): Promise<MovePreview> {
  const study = { ...current.study, grader: { ...current.study.grader, edition: NEWEST.number } };
  try {
    const plan = await planStudy({ ...current, study });
    const stale = listChanges(plan).stale.toSorted((a, b) => (a.seal?.seq ?? 0) - (b.seal?.seq ?? 0));
    const clean = new Map<string, boolean>();
    const runs: MovedRun[] = [];
    for (const run of stale) runs.push(await previewRun(plan, run, clean));
    return { runs, restarting: pendingArms(plan).filter((arm) => !pendingArms(current).includes(arm)) };
  } catch (error) {
    if (!(error instanceof TercetError)) throw error;
    return { runs: [], restarting: [], obstacle: `${error.message} ${error.fix}` };
  }
}
