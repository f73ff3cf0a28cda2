import type { Edition, Graded, RunContext } from '../../editions/edition.js';
import { NEWEST } from '../../editions/index.js';
import { Assessor } from '../../grading/assessor.js';
import { listFailed } from '../../ledger/history.js';
import type { OutcomeTable } from '../../sealed/outcome-table.js';
import { RowChain } from '../../sealed/row-chain.js';
import { Faults } from '../report/faults.js';
import { MOST_TRIED, tryNewest } from './newest.js';
import { readOutcomes } from './outcomes-only.js';
import { CountedPauses, findShortfall, isHeldToPauses } from './pauses.js';
import type { Replay } from './replay.js';
import { verifyChecks, verifyNoneAbandoned } from './run.js';
import type { Step } from './step.js';
import { StoredLines } from './stored-lines.js';
import { readAhead } from './threads/read-ahead.js';
import type { Share, SharedRules } from './threads/shared-rules.js';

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
  listShared: () => SharedRules[],
  onRow: (graded: Graded) => void,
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
    const responses = artifacts.open(`${run.id}/responses.jsonl`);
    for await (const { lines, rows, sent } of readAhead(responses, assessor.context, listShared)) {
      await grades.prepare(lines.length);
      await outcomes.prepare(lines.length);
      const scored: Graded[] = [];
      for (const [at, line] of lines.entries()) {
        chain?.add(line);
        for (const one of sent) one.turnTo(at);
        const row = assessor.add(line, rows[at]);
        if (!row) continue;
        counted.add(assessor.lines, row.graded.row.at);
        onRow(row.graded);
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

const gradeBy = (context: RunContext, edition: Edition): RunContext => ({
  ...context,
  grader: { ...context.grader, edition },
});

/** Grades and checks a run by one edition. What does not agree with the stored files goes in a list of its own. */
async function* attempt(replay: Replay, step: Step, context: RunContext, share?: Share): Work<Attempt> {
  const { run, assessment, manifest } = step;
  const faults = new Faults();
  const isOutdated = context.method.edition < NEWEST.number && assessment === run.assessments.at(-1);
  const own = share?.(context.grader);
  const newest = isOutdated ? share?.(gradeBy(context, NEWEST).grader) : undefined;
  const assessor = new Assessor(own ? gradeBy(context, own.edition) : context);
  const underNewest = isOutdated ? tryNewest(gradeBy(context, newest?.edition ?? NEWEST)) : undefined;
  const listShared = () =>
    [own, underNewest?.tried === MOST_TRIED ? undefined : newest].flatMap((one) => one ?? []);
  replay.tables.set(assessment, assessor.table);
  const loss = yield* gradeAgain(replay, step, assessor, faults, listShared, (graded) =>
    underNewest?.add(graded),
  );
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
  const { variant } = context.grader.edition;
  let result = yield* attempt(replay, step, context, step.share);
  if (variant && result.faults.count > 0) {
    const second = attempt(replay, step, gradeBy(context, variant.edition));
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
