import { lineBatches } from '../../digest/lines.js';
import type { Check, Edition, Graded, RunContext } from '../../editions/edition.js';
import type { CheckId } from '../../schema/check.js';
import { OUTCOMES } from '../../schema/outcome.js';
import { OutcomeRow } from '../../schema/row.js';
import { parseStored } from '../../schema/stored.js';
import { OutcomeTable } from '../../sealed/outcome-table.js';
import type { Faults } from '../report/faults.js';
import type { Artifacts } from './artifacts.js';

export const listChecksWithoutText = ({ checks }: Edition): Check[] =>
  checks.filter(({ needsNoText }) => needsNoText);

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
  const { set, method, grader } = context;
  const file = artifacts.pathOf(`${folder}/outcomes.jsonl`);
  const table = new OutcomeTable(set.commitments.length);
  const inspections = listChecksWithoutText(grader.edition).map((check) => ({
    id: check.id,
    ...check.inspect(context),
  }));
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

  for (const side of [true, false]) {
    const excess = grader.edition.unusable?.findExcess(table, method.allowUnusable ?? 0, side);
    if (excess) failed.set('readable', excess);
  }
  const end = { table, rows, strays, damage: [] };
  for (const { id, end: finish } of inspections) {
    finish(end, (found) => failed.set(id, failed.get(id) ?? found));
  }
  return { table, rows, failed };
}
