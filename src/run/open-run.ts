import { appendFileSync, existsSync, readdirSync, rmSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { sha256 } from '../digest/sha256.js';
import { listFailed, type RunRecord } from '../ledger/history.js';
import { TercetError } from '../schema/error.js';
import { FORMATS } from '../schema/formats.js';
import type { Carried } from '../schema/ledger.js';
import type { Attempt, Exchange } from '../schema/row.js';
import type { Manifest, Source, StoredQuestion } from '../schema/run.js';
import { VERSION } from '../schema/version.js';
import { removeTexts } from '../sealed/long-texts.js';
import type { ChainMark, RowChain } from '../sealed/row-chain.js';
import { syncFile, writeWhole } from '../store/files.js';
import { PartedLineFile, packRun } from '../store/parted-files.js';
import type { Control, RunResult } from './control.js';
import { digestFiles, GRADING_FILES, GradingPass, loadRunContext, rememberTable } from './grading-pass.js';
import { LostAnswers, readStoredRows, type StoredRows } from './losses.js';
import { type ArmPlan, type Plan, withRowIds } from './plan.js';

// A power cut loses at most this much. A kill loses nothing.
const SYNC_EVERY_MS = 2000;

/** Whether a folder holds more than a start that never reached the ledger leaves behind. */
function holdsRun(folder: string): boolean {
  return (existsSync(folder) ? readdirSync(folder) : []).some(
    (name) => !name.startsWith('settings.json') && statSync(join(folder, name)).size > 0,
  );
}

export const locateNextRun = ({ history, runsDir }: Plan, arm: ArmPlan): string =>
  join(runsDir, `${arm.id}-${history.runsOf(arm.id).length + 1}`);

/** The answers that a run begins with, and how to put them in its responses.jsonl. */
interface Carrying {
  carries: Carried;
  copy(): void;
}

/** Registers the arm's next run in the ledger. Call `recordChanges` first. */
export function startRun(plan: Plan, arm: ArmPlan, source?: Source, carrying?: Carrying): RunRecord {
  const { history, ledger, runsDir } = plan;
  const run = basename(locateNextRun(plan, arm));
  if (holdsRun(join(runsDir, run))) {
    throw new TercetError({
      code: 'unregistered-run',
      what: 'This folder holds a run that the ledger does not know.',
      where: `${plan.runsWhere}/${run}`,
      fix: 'Restore ledger.jsonl from version control, or move the folder out of runs/.',
    });
  }
  const series = history.seriesOf(arm.id)?.series ?? 1;
  // The files come first, so a registered run that lacks them has lost them.
  writeWhole(join(runsDir, run, 'settings.json'), arm.settingsText);
  if (carrying) carrying.copy();
  else writeWhole(join(runsDir, run, 'responses.jsonl'), '');
  const carries = carrying?.carries;
  ledger.append({ type: 'start', run, arm: arm.id, series, settings: arm.settingsHash, source, carries });
  return history.runs.get(run) as RunRecord;
}

async function requireRows(plan: Plan, run: RunRecord, own?: ChainMark): Promise<StoredRows> {
  const stored = await readStoredRows(plan, run, own);
  if (stored.loss) throw new LostAnswers(`${plan.runsWhere}/${run.id}`, stored.loss);
  return stored;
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
    private readonly responses: PartedLineFile,
    private readonly attempts: PartedLineFile,
    private readonly pass: GradingPass,
    private readonly chain: RowChain,
  ) {}

  /** `own` is where this process left the run, if it had it open. This and `seal` may throw LostAnswers. */
  static async open(plan: Plan, arm: ArmPlan, run: RunRecord, own?: ChainMark): Promise<OpenRun> {
    const folder = join(plan.runsDir, run.id);
    const { chain, lacksBreak } = await requireRows(plan, run, own);
    writeWhole(join(folder, 'settings.json'), arm.settingsText);
    // This also makes the file, which a run of format 1 lacks until its first row.
    appendFileSync(join(folder, 'responses.jsonl'), lacksBreak ? '\n' : '');
    const responses = new PartedLineFile(join(folder, 'responses.jsonl'));
    const attempts = new PartedLineFile(join(folder, 'attempts.jsonl'));
    const pass = new GradingPass(await loadRunContext(plan, arm, run), responses.path, folder);
    await pass.catchUp();
    return new OpenRun(plan, arm, run, folder, responses, attempts, pass, chain);
  }

  get answered(): number {
    return this.chain.rows;
  }

  get mark(): ChainMark {
    return { answered: this.chain.rows, sha256: this.chain.head };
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
    const question = questions[indexOfId.get(id) ?? -1];
    const row = question ? removeTexts(exchange, question, this.arm.settings) : exchange;
    const json = JSON.stringify({ id, salt: question?.salt ?? '', ...row });
    const line = this.chain.extend(json, (text) => this.responses.append(text));
    if (performance.now() - this.syncedAt > SYNC_EVERY_MS) {
      this.responses.sync();
      this.syncedAt = performance.now();
    }
    return this.waiting.push(line);
  }

  attempt(attempt: Attempt): void {
    this.attempts.append(JSON.stringify(attempt));
  }

  /** Records what the run holds, so that it can be held to that when it goes on. */
  pause(cause: string): void {
    const { plan, run, mark } = this;
    const last = run.pauses.at(-1);
    if (last?.cause === cause && last.sha256 === mark.sha256) return;
    // The ledger must never count a row that a power cut could still take.
    syncFile(this.responses.path);
    plan.ledger.append({ type: 'pause', run: run.id, ...mark, cause });
  }

  async seal(control: Control = {}, batchMs?: number): Promise<RunResult> {
    const { plan, arm, run, folder } = this;
    this.gradeStored();
    this.responses.sync();
    this.attempts.sync();
    // The file may have been replaced while it was open.
    const { digest } = await requireRows(plan, run, this.mark);
    // A carried answer keeps what the judge and the scorers said of it.
    const carried = plan.history.runs.get(run.start.carries?.run ?? '')?.assessments.at(-1)?.folder;
    const before = carried && join(plan.runsDir, carried, 'judgments.jsonl');
    const { checks, table, model } = await this.pass.finish(plan, control, { batchMs, before });
    const manifest: Manifest = {
      format: FORMATS.run,
      study: plan.history.study ?? plan.id,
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
      files: {
        ...(await digestFiles(folder, ['settings.json'])),
        'responses.jsonl': digest,
        ...(await digestFiles(folder, ['attempts.jsonl', ...GRADING_FILES])),
      },
    };
    this.close();
    await packRun(folder, ['responses.jsonl', 'attempts.jsonl', ...GRADING_FILES], manifest.rows);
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
