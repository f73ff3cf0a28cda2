import type { Outcomes } from '../../claims/gate.js';
import { canonical } from '../../digest/canonical.js';
import type { RunContext } from '../../editions/edition.js';
import type { RunSetting } from '../../grading/run-context.js';
import { buildRunContext } from '../../grading/run-context.js';
import { type AssessmentRecord, type History, listFailed, type RunRecord } from '../../ledger/history.js';
import type { Method } from '../../schema/method.js';
import type { ArmSettings } from '../../schema/run.js';
import { type OutcomeTable, readTable } from '../../sealed/outcome-table.js';
import { askedHash, commitmentsPath, type QuestionSet, questionsPath } from '../../sealed/question-set.js';
import type { Faults } from '../report/faults.js';
import type { Artifacts } from './artifacts.js';
import { verifyCarried } from './carried.js';
import { verifyEarlierQuestions } from './earlier-questions.js';
import { verifyQuestions } from './questions.js';
import { readJudged, readSettings } from './run.js';

/**
 * What was known of a study at the moment when each run was sealed or amended.
 * It ends as the gate's source of outcomes, so claims are made from what the audit graded itself.
 */
export class Replay implements Outcomes {
  readonly tables = new Map<AssessmentRecord, OutcomeTable>();
  /** The series whose questions have been checked at a line. All their runs share them. */
  private readonly amended = new Set<string>();
  /** Only one set of questions is held at a time. */
  private held?: { name: string; set: QuestionSet; asked: Map<string, string> };

  constructor(
    readonly history: History,
    readonly artifacts: Artifacts,
    readonly faults: Faults,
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

  /** Once every run is graded, the questions' text is only a burden. */
  dropText(): void {
    if (this.held) this.held.set = { ...this.held.set, questions: [], indexOfId: new Map() };
  }

  async table(assessment: AssessmentRecord): Promise<OutcomeTable> {
    return this.tableIn(assessment, assessment.method);
  }

  /** An assessment's outcomes, in the order of this method's questions. */
  async tableIn(assessment: AssessmentRecord, method: Method): Promise<OutcomeTable> {
    const known =
      commitmentsPath(assessment.method) === commitmentsPath(method) && this.tables.get(assessment);
    const below = `${assessment.folder}/outcomes.jsonl`;
    return (
      known || readTable(this.artifacts.open(below), await this.roster(method), this.artifacts.pathOf(below))
    );
  }

  /** The arm's settings. They hash the questions as asked, so no amendment can reword or drop one. */
  private async loadSettings(run: RunRecord, method: Method): Promise<ArmSettings> {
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

  async loadContext(run: RunRecord, assessment: AssessmentRecord): Promise<RunContext> {
    const { method, seq } = assessment;
    const setting: RunSetting = {
      method,
      set: await this.roster(method),
      armId: run.arm,
      arm: await this.loadSettings(run, method),
      settingsHash: run.start.settings,
      judgments: this.artifacts.hasText ? await readJudged(this.artifacts, assessment) : undefined,
    };
    await verifyCarried(this, run, assessment, setting.set);
    const series = `${run.arm} ${run.series} ${seq}`;
    if (!this.amended.has(series)) await verifyEarlierQuestions(this, run, assessment, setting.arm.columns);
    this.amended.add(series);
    return buildRunContext(setting, {
      history: this.history,
      run,
      wasClean: ({ assessments }) =>
        listFailed(assessments.findLast((one) => one.seq <= seq)?.checks ?? []).length === 0,
      loadTable: async ({ assessments: [sealed] }) =>
        sealed && this.tables.has(sealed) ? this.tableIn(sealed, method) : undefined,
    });
  }
}
