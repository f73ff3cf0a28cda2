import { lineBatches } from '../../digest/lines.js';
import type { Graded, RunContext } from '../../editions/edition.js';
import { NEWEST } from '../../editions/index.js';
import { Assessor } from '../../grading/assessor.js';
import { type AssessmentRecord, listFailed, type RunRecord } from '../../ledger/history.js';
import type { Manifest } from '../../schema/run.js';
import type { OutcomeTable } from '../../sealed/outcome-table.js';
import { RowChain } from '../../sealed/row-chain.js';
import { Faults } from '../report/faults.js';
import type { ModuleScores } from './module-scores.js';
import type { NewestTrial } from './newest.js';
import { tryNewest } from './newest.js';
import { readOutcomes } from './outcomes-only.js';
import { CountedPauses, findShortfall, isHeldToPauses } from './pauses.js';
import type { Replay } from './replay.js';
import { verifyChecks, verifyNoneAbandoned } from './run.js';
import { StoredLines } from './stored-lines.js';

/** One grading and checking of a run that the audit repeats. */
export interface Step {
  run: RunRecord;
  manifest: Manifest;
  assessment: AssessmentRecord;
  modules?: ModuleScores;
  /** Set once it has been gone through to its end. */
  rows?: number;
  /** The ledger calls it clean and it is not, so no claim can be made from it. */
  unsound?: boolean;
  underNewest?: NewestTrial;
  /** How it was graded, where that was by its edition's variant. */
  variant?: string;
  /** Its rows do not fit a pause that recorded only a count. */
  isDoubtful?: boolean;
}

interface Attempt extends Pick<Step, 'unsound' | 'underNewest'> {
  assessor: Assessor;
  faults: Faults;
}

/** Yields how many rows it has read, and infinity before it turns to other runs. */
type Work<Result> = AsyncGenerator<number, Result>;

const rowsMoved = (before: OutcomeTable, after: OutcomeTable): number =>
  after.outcomes.reduce((moved, outcome, index) => moved + Number(outcome !== before.outcomes[index]), 0);

const locateLine = ({ history }: Replay, { assessment }: Step): string =>
  `${history.ledger.where}, line ${assessment.seq}`;

/** Grades each answer again, and holds the stored grades and outcomes to the result. Gives any loss of rows. */
async function* gradeAgain(
  { artifacts }: Replay,
  step: Step,
  assessor: Assessor,
  faults: Faults,
  onRow?: (graded: Graded) => void,
): Work<string | undefined> {
  const { run, assessment } = step;
  const isFirst = assessment === run.assessments[0];
  const chain = isFirst && isHeldToPauses(run) ? new RowChain(run) : undefined;
  const counted = new CountedPauses(run);
  const judgments = artifacts.pathOf(`${assessment.folder}/judgments.jsonl`);
  const [grades, outcomes] = ['grades', 'outcomes'].map((name) => {
    const below = `${assessment.folder}/${name}.jsonl`;
    return new StoredLines(artifacts.open(below), artifacts.pathOf(below), faults);
  }) as [StoredLines, StoredLines];
  try {
    for await (const lines of lineBatches(artifacts.open(`${run.id}/responses.jsonl`))) {
      await grades.prepare(lines.length);
      await outcomes.prepare(lines.length);
      const scored: Graded[] = [];
      for (const line of lines) {
        chain?.add(line);
        const row = assessor.add(line);
        if (!row) continue;
        counted.add(assessor.lines, row.graded.row.at);
        onRow?.(row.graded);
        if (row.graded.scores) scored.push(row.graded);
        grades.expect(row.grade, row.graded.question.id);
        outcomes.expect(row.outcome, row.graded.question.id);
      }
      if (scored.length > 0) await step.modules?.verify(scored, assessor.context, judgments, faults);
      yield assessor.lines;
    }
    await grades.finish();
    await outcomes.finish();
    step.isDoubtful = counted.isDoubtful;
    return chain?.findLoss();
  } finally {
    await grades.close();
    await outcomes.close();
  }
}

/** Grades and checks a run by one edition. What does not agree with the stored files goes in a list of its own. */
async function* attempt(replay: Replay, step: Step, context: RunContext): Work<Attempt> {
  const { run, assessment, manifest } = step;
  const faults = new Faults();
  const assessor = new Assessor(context);
  const isOutdated = context.method.edition < NEWEST.number && assessment === run.assessments.at(-1);
  const underNewest = isOutdated ? tryNewest(context) : undefined;
  replay.tables.set(assessment, assessor.table);
  const loss = yield* gradeAgain(replay, step, assessor, faults, (graded) => underNewest?.add(graded));
  yield Number.POSITIVE_INFINITY;

  const { checks, model } = assessor.finish({ batchMs: manifest.batchMs, damage: loss ? [loss] : [] });
  verifyChecks(checks, assessment, context, locateLine(replay, step), faults);
  if (assessment.seq === run.seal?.seq && model !== run.seal.model) {
    const what = `The replies of ${run.id} name another model than the ledger does.`;
    faults.add('wrong-check', locateLine(replay, step), what, { expected: model, found: run.seal.model });
  }
  const unsound = listFailed(checks).length > 0 && listFailed(assessment.checks).length === 0;
  return { assessor, faults, unsound, underNewest };
}

async function* withText(replay: Replay, step: Step, context: RunContext): Work<number> {
  const { grader } = context;
  const { variant } = grader.edition;
  let result = yield* attempt(replay, step, context);
  if (variant && result.faults.count > 0) {
    const second = attempt(replay, step, { ...context, grader: { ...grader, edition: variant.edition } });
    // It goes through alone, since the runs after this one are waiting for its outcomes.
    let next = await second.next();
    while (!next.done) next = await second.next();
    if (next.value.faults.count === 0) [result, step.variant] = [next.value, variant.description];
  }
  replay.tables.set(step.assessment, result.assessor.table);
  replay.faults.absorb(result.faults);
  step.unsound = result.unsound;
  step.underNewest = result.underNewest;
  return result.assessor.lines;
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
  const shortfall = isHeldToPauses(run) ? findShortfall(run, rows) : undefined;
  if (shortfall) failed.set('intact', shortfall);
  step.isDoubtful = new CountedPauses(run).isDoubtful;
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
  const context = await replay.loadContext(run, assessment);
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
    const amendment = history.amendments.find(
      ({ line, runs }) => line.seq === assessment.seq && runs.some((one) => one.run === run.id),
    );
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
