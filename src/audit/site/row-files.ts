import type { Gated } from '../../claims/gate.js';
import { listDataParts, nameDataFile } from '../../schema/data-parts.js';
import { pagesFolder } from '../../schema/release.js';
import type { OutcomeTable } from '../../sealed/outcome-table.js';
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
  ROW_FILES.some(({ name, whole }) => {
    const below = path.slice(path.indexOf('/') + 1);
    return (whole ? nameDataFile(below) : below) === name;
  });

const isScore = (column: string): boolean => column.startsWith('score.');

interface Run {
  arm: string;
  table: OutcomeTable;
  seen: Uint8Array;
}

/** Holds the rows of one file, whole or in parts, to the outcomes and scores that the audit found. */
class RowFile {
  rows = 0;
  readonly runs = new Map<string, Run>();
  private readonly checked: string[];

  constructor(
    private readonly inventory: Inventory,
    private readonly gated: Gated,
    private readonly kind: (typeof ROW_FILES)[number],
  ) {
    this.checked = ['run', kind.keyColumn, 'outcome', 'arm'];
    for (const { id: arm, runs } of gated.measured)
      for (const { id, table } of runs) this.runs.set(id, { arm, table, seen: new Uint8Array(table.size) });
  }

  async read(path: string): Promise<void> {
    let check: ((cells: string[], row: number) => void) | undefined;
    let row = 0;
    // Questions and answers come last, and are most of the file.
    const countWanted = (header: string[]): number =>
      header.findLastIndex((name) => this.checked.includes(name) || isScore(name)) + 1;
    for await (const records of csvBatches(this.inventory.open(path), countWanted)) {
      for (const cells of records) {
        check?.(cells, ++row);
        check ??= this.makeCheck(path, cells);
      }
    }
  }

  private makeCheck(path: string, header: string[]): (cells: string[], row: number) => void {
    const { whole } = this.kind;
    const columns = this.checked.map((column) => header.indexOf(column));
    const scores = [...header.entries()].filter(([, name]) => isScore(name));
    return (cells, row) => {
      const [id = '', key = '', outcome, arm] = columns.map((column) => cells[column]);
      const fault = (what: string, expected: unknown, found: unknown): void => {
        const message = `The file misstates the ${what} of ${key} in ${id}.`;
        this.inventory.faults.add('wrong-data', `${path}, row ${row}`, message, { expected, found });
      };
      const run = this.runs.get(id);
      const index = this.gated.roster.indexOfKey.get(key) ?? -1;
      this.rows++;
      if (!run || index < 0 || run.seen[index] || (arm ?? run.arm) !== run.arm)
        return fault('outcome', 'no such row', outcome);
      run.seen[index] = 1;
      const expected = run.table.outcome(index) ?? 'no such row';
      if (outcome !== expected && (whole || outcome !== WITHHELD)) fault('outcome', expected, outcome);
      for (const [column, name] of scores) {
        const score = String(run.table.fact(name, index) ?? '');
        if (cells[column] !== score) fault(name, score, cells[column]);
      }
    };
  }
}

/** Each row of these files is as the audit found it, and rows.csv has every row once. */
export async function verifyRowFiles(inventory: Inventory, gated: Gated, tally: Tally): Promise<void> {
  const { faults, sums } = inventory;
  const counted = gated.roster.commitments.reduce((sum, { excluded }) => sum + Number(!excluded), 0);
  for (const kind of ROW_FILES) {
    const name = `${pagesFolder(gated.report.id)}/${kind.name}`;
    const paths = (kind.whole ? listDataParts(sums, name) : [name]).filter((path) => sums.has(path));
    if (paths.length === 0) continue;
    const file = new RowFile(inventory, gated, kind);
    await faults.attempt(name, async () => {
      for (const path of paths) await file.read(path);
      const values = { expected: counted * file.runs.size, found: file.rows };
      if (kind.whole && values.expected !== values.found)
        faults.add('wrong-data', name, 'The file has another number of rows.', values);
    });
    tally.dataRows += file.rows;
  }
}
