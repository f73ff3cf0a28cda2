import { join } from 'node:path';
import { digestChunks } from '../digest/lines.js';
import type { RunContext } from '../editions/edition.js';
import { type Assessment, Assessor } from '../grading/assessor.js';
import { Judgments } from '../grading/judgments.js';
import { buildRunContext } from '../grading/run-context.js';
import { isClean, type RunRecord } from '../ledger/history.js';
import { TercetError } from '../schema/error.js';
import type { Files } from '../schema/run.js';
import { type OutcomeTable, readTable } from '../sealed/outcome-table.js';
import { isStored, readStored, storedLines } from '../store/files.js';
import { PartedDraft, PartedLineFile } from '../store/parted-files.js';
import type { Control } from './control.js';
import { askGraders, readJudgments } from './judging.js';
import type { ArmPlan, Plan } from './plan.js';

const tables = new WeakMap<Plan, Map<string, OutcomeTable | undefined>>();

/** Keeps a run's table, so that the checks of later runs need not read it back. */
export function rememberTable(plan: Plan, id: string, table: OutcomeTable | undefined): void {
  tables.set(plan, (tables.get(plan) ?? new Map()).set(id, table));
}

export const recallTable = (plan: Plan, id: string): OutcomeTable | undefined => tables.get(plan)?.get(id);

export async function loadTable(plan: Plan, { id }: RunRecord): Promise<OutcomeTable | undefined> {
  if (tables.get(plan)?.has(id)) return recallTable(plan, id);
  const path = join(plan.runsDir, id, 'outcomes.jsonl');
  // A damaged run is the gate's to report. Here it only leaves nothing to compare with.
  const table = await readTable(isStored(path) ? readStored(path) : [], plan.set, path).catch((error) => {
    if (!(error instanceof TercetError)) throw error;
    return undefined;
  });
  rememberTable(plan, id, table);
  return table;
}

/** `clean` overrules the ledger for runs that have just been regraded. */
export async function loadRunContext(
  plan: Plan,
  arm: ArmPlan,
  run: RunRecord,
  clean: ReadonlyMap<string, boolean> = new Map(),
): Promise<RunContext> {
  const { method, set, history, study } = plan;
  const hideIds = study.dataset.publish === 'hashes';
  return buildRunContext(
    { method, set, armId: arm.id, arm: arm.settings, settingsHash: arm.settingsHash, hideIds },
    {
      history,
      run,
      wasClean: (other) => clean.get(other.id) ?? isClean(other),
      loadTable: (other) => loadTable(plan, other),
    },
  );
}

export async function digestFiles(folder: string, names: string[]): Promise<Files> {
  const files: Files = {};
  for (const name of names) {
    if (isStored(join(folder, name))) files[name] = await digestChunks(readStored(join(folder, name)));
  }
  return files;
}

export const GRADING_FILES = ['grades.jsonl', 'judgments.jsonl', 'outcomes.jsonl'];

/** Grades a run's rows into a folder: the run's own as its rows arrive, or an amendment's. */
export class GradingPass {
  assessor: Assessor;
  private drafts: [grades: PartedDraft, outcomes: PartedDraft];
  private readonly judgments: Judgments;

  constructor(
    private readonly context: RunContext,
    private readonly responses: string,
    private readonly folder: string,
  ) {
    this.judgments = new Judgments(context.grader.edition, context.method.scorers);
    [this.assessor, this.drafts] = this.begin();
  }

  private begin(): [Assessor, [PartedDraft, PartedDraft]] {
    const draft = (name: string): PartedDraft => new PartedDraft(join(this.folder, name));
    const { judged, scored } = this.judgments;
    const assessor = new Assessor({ ...this.context, grader: { ...this.context.grader, judged, scored } });
    return [assessor, [draft('grades.jsonl'), draft('outcomes.jsonl')]];
  }

  add(line: string): void {
    const row = this.assessor.add(line);
    if (!row) return;
    this.drafts[0].write(row.grade);
    this.drafts[1].write(row.outcome);
  }

  /** Takes in the judgments and the rows that are already stored. */
  async catchUp(): Promise<void> {
    for await (const judgment of readJudgments(join(this.folder, 'judgments.jsonl'))) {
      this.judgments.add(judgment);
    }
    for await (const lines of storedLines(this.responses)) {
      for (const line of lines) this.add(line);
    }
  }

  /** Asks the judge and the scorers what is left to ask, and writes the grades. `before` is an earlier judgments.jsonl. */
  async finish(
    plan: Plan,
    control: Control,
    known: { batchMs?: number; before?: string | string[] },
  ): Promise<Assessment> {
    let assessment = this.assessor.finish(known);
    const { awaited } = assessment;
    if (awaited.size > 0) {
      const file = new PartedLineFile(join(this.folder, 'judgments.jsonl'));
      const keep = (judgment: object): void => file.append(JSON.stringify(judgment));
      try {
        // An amendment keeps the reply to each request that has not changed.
        for (const path of [known.before ?? []].flat()) {
          for await (const judgment of readJudgments(path)) if (awaited.delete(judgment.key)) keep(judgment);
        }
        const task = this.context.start?.run ?? '';
        await askGraders(plan, [...awaited.values()], this.judgments, { task, control, keep });
        file.sync();
      } finally {
        file.close();
      }
      this.discard();
      [this.assessor, this.drafts] = this.begin();
      await this.catchUp();
      assessment = this.assessor.finish(known);
    }
    for (const draft of this.drafts) draft.commit();
    return assessment;
  }

  discard(): void {
    for (const draft of this.drafts) draft.discard();
  }
}
