import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { sha256 } from '../digest/sha256.js';
import { listFailed, type RunRecord } from '../ledger/history.js';
import { TercetError } from '../schema/error.js';
import { FORMATS } from '../schema/formats.js';
import type { Attempt, Exchange } from '../schema/row.js';
import type { Manifest, Source, StoredQuestion } from '../schema/run.js';
import { VERSION } from '../schema/version.js';
import { storedLines, writeWhole } from '../store/files.js';
import { LineFile } from '../store/line-file.js';
import type { Control, RunResult } from './control.js';
import { digestFiles, GRADING_FILES, GradingPass, loadRunContext, rememberTable } from './grading-pass.js';
import { type ArmPlan, type Plan, withRowIds } from './plan.js';

// A power cut loses at most this much. A kill loses nothing.
const SYNC_EVERY_MS = 2000;

/** Registers the arm's next run in the ledger. Call `recordChanges` first. */
export function startRun(plan: Plan, arm: ArmPlan, source?: Source): RunRecord {
  const { history, ledger, runsDir } = plan;
  const run = `${arm.id}-${history.runsOf(arm.id).length + 1}`;
  if (existsSync(join(runsDir, run)) && readdirSync(join(runsDir, run)).length > 0) {
    throw new TercetError({
      code: 'unregistered-run',
      what: 'This folder holds a run that the ledger does not know.',
      where: `runs/${plan.id}/${run}`,
      fix: 'Restore ledger.jsonl from version control, or move the folder out of runs/.',
    });
  }
  const series = history.seriesOf(arm.id)?.series ?? 1;
  ledger.append({ type: 'start', run, arm: arm.id, series, settings: arm.settingsHash, source });
  return history.runs.get(run) as RunRecord;
}

/** The rows that an unfinished run holds. */
export async function countAnswered({ runsDir }: Plan, { id }: RunRecord): Promise<number> {
  let rows = 0;
  for await (const lines of storedLines(join(runsDir, id, 'responses.jsonl'))) rows += lines.length;
  return rows;
}

/** A registered run that takes rows until it is sealed. Always `close` it. */
export class OpenRun {
  private syncedAt = performance.now();
  /** Lines that are stored and not yet graded. */
  private waiting: string[] = [];

  private constructor(
    readonly plan: Plan,
    readonly arm: ArmPlan,
    readonly run: RunRecord,
    readonly folder: string,
    private readonly responses: LineFile,
    private readonly attempts: LineFile,
    private readonly pass: GradingPass,
  ) {}

  static async open(plan: Plan, arm: ArmPlan, run: RunRecord): Promise<OpenRun> {
    const folder = join(plan.runsDir, run.id);
    writeWhole(join(folder, 'settings.json'), arm.settingsText);
    const responses = new LineFile(join(folder, 'responses.jsonl'));
    const attempts = new LineFile(join(folder, 'attempts.jsonl'));
    const pass = new GradingPass(await loadRunContext(plan, arm, run), responses.path, folder);
    await pass.catchUp();
    return new OpenRun(plan, arm, run, folder, responses, attempts, pass);
  }

  get answered(): number {
    return this.pass.assessor.lines + this.waiting.length;
  }

  get certainlyVoid(): boolean {
    return this.pass.assessor.certainlyVoid;
  }

  has(id: string): boolean {
    return this.pass.assessor.table.has(this.plan.set.indexOfId.get(id) ?? -1);
  }

  unanswered(): StoredQuestion[] {
    const { questions, commitments } = this.plan.set;
    const { table } = this.pass.assessor;
    return questions.filter((_, index) => !table.has(index) && !commitments[index]?.excluded);
  }

  save(id: string, exchange: Exchange): void {
    this.store(id, exchange);
    this.gradeStored();
  }

  /** Rows are graded from the very lines that were stored. */
  gradeStored(): void {
    for (const line of this.waiting.splice(0)) this.pass.add(line);
  }

  /** Gives the number of rows that now wait for `gradeStored`. */
  store(id: string, exchange: Exchange): number {
    const { questions, indexOfId } = this.plan.set;
    const line = JSON.stringify({ id, salt: questions[indexOfId.get(id) ?? -1]?.salt ?? '', ...exchange });
    this.responses.append(line);
    if (performance.now() - this.syncedAt > SYNC_EVERY_MS) {
      this.responses.sync();
      this.syncedAt = performance.now();
    }
    return this.waiting.push(line);
  }

  attempt(attempt: Attempt): void {
    this.attempts.append(JSON.stringify(attempt));
  }

  async seal(control: Control = {}, batchMs?: number): Promise<RunResult> {
    const { plan, arm, run, folder } = this;
    this.gradeStored();
    this.responses.sync();
    this.attempts.sync();
    if (!existsSync(this.responses.path)) writeWhole(this.responses.path, '');
    const { checks, table, model } = await this.pass.finish(plan, control, { batchMs });
    const manifest: Manifest = {
      format: FORMATS.run,
      study: plan.id,
      run: run.id,
      arm: arm.id,
      series: run.series,
      start: run.startHash,
      startedAt: run.start.at,
      sealedAt: new Date().toISOString(),
      tercet: VERSION,
      questions: plan.method.questions.text.sha256,
      settings: arm.settingsHash,
      rows: this.answered,
      batchMs,
      files: await digestFiles(folder, [
        'settings.json',
        'responses.jsonl',
        'attempts.jsonl',
        ...GRADING_FILES,
      ]),
    };
    const text = `${JSON.stringify(manifest, null, 2)}\n`;
    writeWhole(join(folder, 'manifest.json'), text);
    plan.ledger.append({ type: 'seal', run: run.id, sha256: sha256(text), model, checks });
    rmSync(join(folder, 'batch'), { recursive: true, force: true });
    rememberTable(plan, run.id, table);
    const status = listFailed(checks).length > 0 ? 'void' : 'clean';
    const { answered } = this;
    return {
      study: plan.id,
      id: run.id,
      status,
      answered,
      sha256: sha256(text),
      checks: withRowIds(plan, checks),
      counts: table.counts(),
    };
  }

  close(): void {
    this.responses.close();
    this.attempts.close();
    this.pass.discard();
  }
}
