import { lineBatches } from '../../digest/lines.js';
import type { Check, RunContext } from '../../editions/1/checks/check.js';
import { complete } from '../../editions/1/checks/complete.js';
import { fresh } from '../../editions/1/checks/fresh.js';
import { timeFloor } from '../../editions/1/checks/time-floor.js';
import type { Graded } from '../../editions/1/grading/grade-row.js';
import { Grader } from '../../editions/1/grading/grader.js';
import { OutcomeTable } from '../../grading/outcome-table.js';
import type { CheckId } from '../../schema/check.js';
import { OUTCOMES } from '../../schema/outcome.js';
import { OutcomeRow } from '../../schema/row.js';
import { parseStored } from '../../schema/stored.js';
import type { Faults } from '../report/faults.js';
import type { Artifacts } from './artifacts.js';

/** These look only at what outcomes.jsonl holds too: who was answered, how fast, and the replies' digests. */
export const CHECKS_WITHOUT_TEXT: Check[] = [complete, timeFloor, fresh];

export interface OutcomesRead {
  table: OutcomeTable;
  rows: number;
  /** The first offence against each check that fails. */
  failed: Map<CheckId, string>;
}

/** Reads a private run's outcomes, and runs the checks that they allow. */
export async function readOutcomes(
  artifacts: Artifacts,
  folder: string,
  context: RunContext,
  faults: Faults,
): Promise<OutcomesRead> {
  const { set, method } = context;
  const file = artifacts.pathOf(`${folder}/outcomes.jsonl`);
  const table = new OutcomeTable(set.commitments.length);
  const inspections = CHECKS_WITHOUT_TEXT.map((check) => ({ id: check.id, ...check.inspect(context) }));
  const strays: { id: string; found: string }[] = [];
  const failed = new Map<CheckId, string>();
  let rows = 0;

  for await (const lines of lineBatches(artifacts.open(`${folder}/outcomes.jsonl`))) {
    for (const line of lines) {
      const row = parseStored(OutcomeRow, line, file, ++rows);
      const index = set.indexOfKey.get(row.key) ?? -1;
      const commitment = set.commitments[index];
      if (!commitment || table.has(index)) {
        strays.push({ id: row.key, found: commitment ? 'is answered twice' : 'is no question' });
        continue;
      }
      table.set(index, row);
      const { excluded, answerable } = commitment;
      // Another kind of study may decide for each arm what it can answer.
      const misfit =
        row.outcome &&
        (excluded || (method.kind === 'answers' && OUTCOMES[row.outcome].answerable !== answerable));
      if (misfit) {
        const expected = excluded
          ? 'none, as it is excluded'
          : `an outcome of an ${answerable ? '' : 'un'}answerable question`;
        faults.add(
          'wrong-grade',
          `${file}, line ${rows}`,
          `The question ${row.key} cannot have this outcome.`,
          { expected, found: row.outcome },
        );
      }
      if (excluded) continue;
      if (row.outcome === null) failed.set('readable', `${row.key} has no outcome`);
      const timed = { row: { ms: row.facts.ms ?? null } } as Graded;
      for (const inspection of inspections) inspection.row?.(timed, index);
    }
  }

  const end = { table, rows, strays, damage: [], grader: new Grader(method.grader, method.edition) };
  for (const { id, end: finish } of inspections) {
    finish(end, (found) => failed.set(id, failed.get(id) ?? found));
  }
  return { table, rows, failed };
}
