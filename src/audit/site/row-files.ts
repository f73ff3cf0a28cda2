import type { Gated } from '../../claims/gate.js';
import { pagesFolder } from '../../schema/release.js';
import type { Inventory } from '../files/inventory.js';
import type { Tally } from '../report/report.js';
import { csvBatches } from './csv.js';
import { WITHHELD } from './markup.js';

/** The CSV files that give single rows' outcomes, with the column that holds a question's key. */
const ROW_FILES = [
  { name: 'rows.csv', keyColumn: 'key', whole: true },
  { name: 'charts/moved.csv', keyColumn: 'question', whole: false },
];

export const isRowFile = (path: string): boolean =>
  ROW_FILES.some(({ name }) => path.slice(path.indexOf('/') + 1) === name);

/** Each row of these files has the outcome that the audit found, and rows.csv has every row once. */
export async function verifyRowFiles(
  inventory: Inventory,
  { report, roster, measured }: Gated,
  tally: Tally,
): Promise<void> {
  const { faults } = inventory;
  const counted = roster.commitments.reduce((sum, { excluded }) => sum + Number(!excluded), 0);
  for (const { name, keyColumn, whole } of ROW_FILES) {
    const path = `${pagesFolder(report.id)}/${name}`;
    if (!inventory.sums.has(path)) continue;
    const runs = new Map(
      measured.flatMap((arm) =>
        arm.runs.map(({ id, table }) => [id, { arm: arm.id, table, seen: new Uint8Array(table.size) }]),
      ),
    );
    let columns: number[] | undefined;
    let rows = 0;
    const check = (cells: string[]): void => {
      if (!columns) {
        columns = ['run', keyColumn, 'outcome', 'arm'].map((column) => cells.indexOf(column));
        return;
      }
      const [id = '', key = '', found, arm] = columns.map((column) => cells[column]);
      const run = runs.get(id);
      const index = roster.indexOfKey.get(key) ?? -1;
      const known = run && index >= 0 && !run.seen[index] && (arm ?? run.arm) === run.arm;
      const expected = (known && run.table.outcome(index)) || 'no such row';
      rows++;
      if (known) run.seen[index] = 1;
      if (known && (found === expected || (!whole && found === WITHHELD))) return;
      faults.add('wrong-data', `${path}, row ${rows}`, `The file misstates the outcome of ${key} in ${id}.`, {
        expected,
        found,
      });
    };
    await faults.attempt(path, async () => {
      for await (const records of csvBatches(inventory.open(path))) records.forEach(check);
      const values = { expected: counted * runs.size, found: rows };
      if (whole && values.expected !== rows)
        faults.add('wrong-data', path, 'The file has another number of rows.', values);
    });
    tally.dataRows += rows;
  }
}
