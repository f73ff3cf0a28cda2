import type { EarlierRun, RunContext } from '../checks/check.js';
import type { Outcomes } from '../claims/gate.js';
import { type AssessmentRecord, failedIn, type History, type RunRecord } from '../claims/history.js';
import { canonical } from '../digest/canonical.js';
import { askedHash, commitmentsPath, type QuestionSet, questionsPath } from '../grade/question-set.js';
import { type OutcomeTable, readTable } from '../grade/table.js';
import type { Method } from '../schema/method.js';
import type { Manifest, Measured } from '../schema/run.js';
import type { Artifacts } from './artifacts.js';
import type { Faults } from './faults.js';
import { readOutcomes } from './outcomes-only.js';
import { verifyQuestions } from './questions.js';
import { regrade, rowsMoved } from './regrade.js';
import type { Tally } from './report.js';
import { readJudged, readSettings, verifyChecks } from './run.js';

/**
 * Goes through a study's published runs as they were sealed and amended, with what was known at each of those
 * moments. It ends as the gate's source of outcomes, so claims are made from what the audit graded itself.
 */
export class Replay implements Outcomes {
  /** Rows that the newest edition of the rules would grade otherwise. */
  movedByNewest = 0;
  private readonly tables = new Map<AssessmentRecord, OutcomeTable>();
  /** Only one set of questions is held at a time. */
  private held?: { name: string; set: QuestionSet; asked: Map<string, string> };

  constructor(
    private readonly history: History,
    private readonly artifacts: Artifacts,
    private readonly faults: Faults,
    private readonly tally: Tally,
  ) {}

  private async questions(method: Method): Promise<NonNullable<Replay['held']>> {
    const name = canonical(method.questions);
    if (this.held?.name !== name) {
      this.held = undefined;
      this.held = { name, set: await verifyQuestions(this.artifacts, method, this.faults), asked: new Map() };
    }
    return this.held;
  }

  async roster(method: Method): Promise<QuestionSet> {
    return (await this.questions(method)).set;
  }

  async table(assessment: AssessmentRecord): Promise<OutcomeTable> {
    return this.tableIn(assessment, assessment.method);
  }

  /** An assessment's outcomes, in the order of this method's questions. */
  private async tableIn(assessment: AssessmentRecord, method: Method): Promise<OutcomeTable> {
    const known =
      commitmentsPath(assessment.method) === commitmentsPath(method) && this.tables.get(assessment);
    const below = `${assessment.folder}/outcomes.jsonl`;
    return (
      known || readTable(this.artifacts.open(below), await this.roster(method), this.artifacts.pathOf(below))
    );
  }

  private async earlierThan(run: RunRecord, { seq, method }: AssessmentRecord): Promise<EarlierRun[]> {
    const earlier: EarlierRun[] = [];
    for (const { id, series, seal, assessments } of this.history.runsOf(run.arm)) {
      const [sealed] = assessments;
      if (!sealed || sealed.seq >= (run.seal?.seq ?? 0)) continue;
      const checks = assessments.findLast((one) => one.seq <= seq)?.checks ?? [];
      const table = this.tables.has(sealed) ? await this.tableIn(sealed, method) : undefined;
      earlier.push({
        id,
        sameSeries: series === run.series,
        clean: failedIn(checks).length === 0,
        model: seal?.model,
        table,
      });
    }
    return earlier;
  }

  /** The arm's settings. They hash the questions as asked, so no amendment can reword or drop one. */
  private async armOf(run: RunRecord, method: Method): Promise<Measured> {
    const series = this.history.series.find((line) => line.arm === run.arm && line.series === run.series);
    // The checks that need no text do not look at the arm.
    if (!this.artifacts.hasText) return { kind: 'imported', access: 'closed-book', answerIn: 'text' };
    const { arm, asked: found } = await readSettings(this.artifacts, run, series, this.faults);
    const { set, asked } = await this.questions(method);
    const columns = canonical(arm.columns);
    const expected = asked.get(columns) ?? askedHash(set.questions, arm.columns);
    asked.set(columns, expected);
    if (expected !== found) {
      const what = `These are not the questions that the settings of ${run.arm} say it was asked.`;
      this.faults.add('wrong-questions', this.artifacts.pathOf(questionsPath(method)), what, {
        expected: found,
        found: expected,
      });
    }
    return arm;
  }

  private async contextOf(run: RunRecord, assessment: AssessmentRecord): Promise<RunContext> {
    const { method } = assessment;
    return {
      ...{ method, start: run.start, settings: run.start.settings, set: await this.roster(method) },
      limits: method.arms.find(({ id }) => id === run.arm) ?? {
        id: run.arm,
        minMsPerRow: 0,
        deterministic: false,
      },
      arm: await this.armOf(run, method),
      earlier: await this.earlierThan(run, assessment),
      judged: this.artifacts.hasText ? await readJudged(this.artifacts, assessment) : undefined,
    };
  }

  private async recompute(
    run: RunRecord,
    assessment: AssessmentRecord,
    { batchMs }: Manifest,
  ): Promise<{ table: OutcomeTable; rows: number }> {
    const { artifacts, faults, tally } = this;
    const { folder, seq, checks } = assessment;
    const line = `${this.history.ledger.where}, line ${seq}`;
    const context = await this.contextOf(run, assessment);
    if (!artifacts.hasText) {
      const read = await readOutcomes(artifacts, folder, context, faults);
      tally.rowsRead += read.rows;
      // A row with no outcome fails one of several checks, so only a run that is called clean is held to this.
      for (const [id, found] of failedIn(checks).length === 0 ? read.failed : []) {
        const what = `${run.id} fails the check ${id}, and the ledger says that it does not.`;
        faults.add('wrong-check', line, what, { expected: `failed (${found})`, found: 'passed' });
      }
      return read;
    }
    const tryNewest = assessment === run.assessments.at(-1);
    const regraded = await regrade(artifacts, { run: run.id, folder, context, batchMs, tryNewest }, faults);
    tally.rowsRegraded += regraded.rows;
    this.movedByNewest += regraded.movedByNewest;
    verifyChecks(regraded.checks, assessment, context, line, faults);
    if (seq === run.seal?.seq && regraded.model !== run.seal.model) {
      faults.add('wrong-check', line, `The replies of ${run.id} name another model than the ledger does.`, {
        expected: regraded.model,
        found: run.seal.model,
      });
    }
    return regraded;
  }

  /** Call it for each assessment in the order of the ledger. */
  async assess(run: RunRecord, assessment: AssessmentRecord, manifest: Manifest): Promise<void> {
    const { table, rows } = await this.recompute(run, assessment, manifest);
    this.tables.set(assessment, table);
    const before = run.assessments[run.assessments.indexOf(assessment) - 1];
    if (!before) {
      const file = this.artifacts.pathOf(`${run.id}/manifest.json`);
      if (rows !== manifest.rows)
        this.faults.add('wrong-manifest', file, `${run.id} has another number of rows.`, {
          expected: rows,
          found: manifest.rows,
        });
      return;
    }
    const expected = rowsMoved(await this.tableIn(before, assessment.method), table);
    const amendment = this.history.amendments.find(({ line }) => line.seq === assessment.seq);
    const found = amendment?.runs.find((one) => one.run === run.id)?.moved;
    if (expected === found) return;
    const line = `${this.history.ledger.where}, line ${assessment.seq}`;
    this.faults.add('wrong-amendment', line, `The amendment misstates how many rows of ${run.id} moved.`, {
      expected,
      found,
    });
  }
}
