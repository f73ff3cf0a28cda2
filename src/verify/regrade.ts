import { type Assessment, Assessor } from '../checks/assessor.js';
import type { RunContext } from '../checks/check.js';
import { lineBatches } from '../digest/lines.js';
import { EDITION } from '../grade/grader.js';
import type { OutcomeTable } from '../grade/table.js';
import type { Artifacts } from './artifacts.js';
import type { Faults } from './faults.js';
import { StoredLines } from './stored-lines.js';

export interface Regrading {
  run: string;
  /** Where the grades to compare with are. */
  folder: string;
  context: RunContext;
  batchMs?: number;
  /** Grade by the newest edition too, where that is another. */
  tryNewest: boolean;
}

export function rowsMoved(before: OutcomeTable, after: OutcomeTable): number {
  return after.outcomes.reduce(
    (moved, outcome, index) => moved + Number(outcome !== before.outcomes[index]),
    0,
  );
}

/** Grades and checks a run's answers again, and holds its stored grades and outcomes to the result. */
export async function regrade(
  artifacts: Artifacts,
  { run, folder, context, batchMs, tryNewest }: Regrading,
  faults: Faults,
): Promise<Assessment & { rows: number; movedByNewest: number }> {
  const assessor = new Assessor(context);
  const { method } = context;
  const newest =
    tryNewest && method.edition < EDITION
      ? new Assessor({ ...context, method: { ...method, edition: EDITION } })
      : undefined;
  const stored = (name: string): StoredLines =>
    new StoredLines(artifacts.open(`${folder}/${name}`), artifacts.pathOf(`${folder}/${name}`), faults);
  const [grades, outcomes] = [stored('grades.jsonl'), stored('outcomes.jsonl')];
  try {
    for await (const lines of lineBatches(artifacts.open(`${run}/responses.jsonl`))) {
      await grades.prepare(lines.length);
      await outcomes.prepare(lines.length);
      for (const line of lines) {
        newest?.add(line);
        const row = assessor.add(line);
        if (!row) continue;
        grades.expect(row.grade, row.graded.question.id);
        outcomes.expect(row.outcome, row.graded.question.id);
      }
    }
    await grades.finish();
    await outcomes.finish();
  } finally {
    await grades.close();
    await outcomes.close();
  }
  const movedByNewest = newest ? rowsMoved(assessor.table, newest.table) : 0;
  return { ...assessor.finish({ batchMs }), rows: assessor.lines, movedByNewest };
}
