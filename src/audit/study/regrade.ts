import { lineBatches } from '../../digest/lines.js';
import type { RunContext } from '../../editions/1/checks/check.js';
import { EDITION } from '../../editions/1/grading/grader.js';
import { Assessor } from '../../grading/assessor.js';
import type { OutcomeTable } from '../../grading/outcome-table.js';
import { type AssessmentRecord, listFailed, type RunRecord } from '../../ledger/history.js';
import type { Manifest } from '../../schema/run.js';
import { readOutcomes } from './outcomes-only.js';
import type { Replay } from './replay.js';
import { verifyChecks, verifyNoneAbandoned } from './run.js';
import { StoredLines } from './stored-lines.js';

/** One grading and checking of a run that the audit repeats. */
export interface Step {
  run: RunRecord;
  manifest: Manifest;
  assessment: AssessmentRecord;
  /** Set once it has been gone through to its end. */
  rows?: number;
  /** The ledger calls it clean and it is not, so no claim can be made from it. */
  unsound?: boolean;
  /** Rows that the newest edition of the rules would grade otherwise. */
  movedByNewest?: number;
}

/** Yields how many rows it has read, and infinity before it turns to other runs. */
type Work<Result> = AsyncGenerator<number, Result>;

const rowsMoved = (before: OutcomeTable, after: OutcomeTable): number =>
  after.outcomes.reduce((moved, outcome, index) => moved + Number(outcome !== before.outcomes[index]), 0);

const locateLine = ({ history }: Replay, { assessment }: Step): string =>
  `${history.ledger.where}, line ${assessment.seq}`;

/** Grades each answer again, and holds the stored grades and outcomes to the result. */
async function* gradeAgain(
  { artifacts, faults }: Replay,
  { run, assessment }: Step,
  assessor: Assessor,
  newest?: Assessor,
): Work<void> {
  const [grades, outcomes] = ['grades', 'outcomes'].map((name) => {
    const below = `${assessment.folder}/${name}.jsonl`;
    return new StoredLines(artifacts.open(below), artifacts.pathOf(below), faults);
  }) as [StoredLines, StoredLines];
  try {
    for await (const lines of lineBatches(artifacts.open(`${run.id}/responses.jsonl`))) {
      await grades.prepare(lines.length);
      await outcomes.prepare(lines.length);
      for (const line of lines) {
        newest?.add(line);
        const row = assessor.add(line);
        if (!row) continue;
        grades.expect(row.grade, row.graded.question.id);
        outcomes.expect(row.outcome, row.graded.question.id);
      }
      yield assessor.lines;
    }
    await grades.finish();
    await outcomes.finish();
  } finally {
    await grades.close();
    await outcomes.close();
  }
}

async function* withText(replay: Replay, step: Step, context: RunContext): Work<number> {
  const { run, assessment, manifest } = step;
  const { method } = context;
  const assessor = new Assessor(context);
  const outdated = method.edition < EDITION && assessment === run.assessments.at(-1);
  const newest = outdated ? new Assessor({ ...context, method: { ...method, edition: EDITION } }) : undefined;
  replay.tables.set(assessment, assessor.table);
  yield* gradeAgain(replay, step, assessor, newest);
  yield Number.POSITIVE_INFINITY;

  const { checks, model } = assessor.finish({ batchMs: manifest.batchMs });
  verifyChecks(checks, assessment, context, locateLine(replay, step), replay.faults);
  if (assessment.seq === run.seal?.seq && model !== run.seal.model) {
    const what = `The replies of ${run.id} name another model than the ledger does.`;
    replay.faults.add('wrong-check', locateLine(replay, step), what, {
      expected: model,
      found: run.seal.model,
    });
  }
  step.unsound = listFailed(checks).length > 0 && listFailed(assessment.checks).length === 0;
  step.movedByNewest = newest && rowsMoved(assessor.table, newest.table);
  return assessor.lines;
}

async function withoutText(replay: Replay, step: Step, context: RunContext): Promise<number> {
  const { run, assessment } = step;
  const { table, rows, failed } = await readOutcomes(
    replay.artifacts,
    assessment.folder,
    context,
    replay.faults,
  );
  replay.tables.set(assessment, table);
  // A row with no outcome fails one of several checks, so only a run that is called clean is held to these.
  step.unsound = failed.size > 0 && listFailed(assessment.checks).length === 0;
  for (const [id, found] of step.unsound ? failed : []) {
    const what = `${run.id} fails the check ${id}, and the ledger says that it does not.`;
    replay.faults.add('wrong-check', locateLine(replay, step), what, {
      expected: `failed (${found})`,
      found: 'passed',
    });
  }
  return rows;
}

export async function* assess(replay: Replay, step: Step): Work<void> {
  const { artifacts, history, faults } = replay;
  const { run, assessment, manifest } = step;
  const context = await replay.contextOf(run, assessment);
  const rows = artifacts.hasText
    ? yield* withText(replay, step, context)
    : await withoutText(replay, step, context);

  verifyNoneAbandoned(run, await replay.table(assessment), history, faults);
  const before = run.assessments[run.assessments.indexOf(assessment) - 1];
  if (before) {
    const expected = rowsMoved(
      await replay.tableIn(before, assessment.method),
      await replay.table(assessment),
    );
    const amendment = history.amendments.find(({ line }) => line.seq === assessment.seq);
    const found = amendment?.runs.find((one) => one.run === run.id)?.moved;
    const what = `The amendment misstates how many rows of ${run.id} moved.`;
    if (expected !== found)
      faults.add('wrong-amendment', locateLine(replay, step), what, { expected, found });
  } else if (rows !== manifest.rows) {
    const file = artifacts.pathOf(`${run.id}/manifest.json`);
    faults.add('wrong-manifest', file, `${run.id} has another number of rows.`, {
      expected: rows,
      found: manifest.rows,
    });
  }
  step.rows = rows;
}
