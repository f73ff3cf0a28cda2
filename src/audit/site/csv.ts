import { type Chunks, lineBatches } from '../../digest/lines.js';

const ALL = 2 ** 30;
const CELL = /"([^"]*(?:""[^"]*)*)"|([^,]*)/y;

function splitCells(record: string, most: number): string[] {
  if (!record.includes('"')) return record.split(',', most);
  const cells: string[] = [];
  for (let at = 0; at <= record.length && cells.length < most; at = CELL.lastIndex + 1) {
    CELL.lastIndex = at;
    const [, quoted, plain = ''] = CELL.exec(record) ?? [];
    cells.push(quoted?.replaceAll('""', '"') ?? plain);
  }
  return cells;
}

function hasOddQuotes(line: string): boolean {
  let odd = false;
  for (let at = line.indexOf('"'); at >= 0; at = line.indexOf('"', at + 1)) odd = !odd;
  return odd;
}

/**
 * The records of a file that follows RFC 4180, in batches. The libraries for this all need Node's Buffer.
 * `countWanted` is given the header, and says how many cells to read of each later record.
 */
export async function* csvBatches(
  chunks: Chunks,
  countWanted: (header: string[]) => number = () => ALL,
): AsyncGenerator<string[][]> {
  let wanted: number | undefined;
  let open: string | undefined;
  let first = true;
  for await (const lines of lineBatches(chunks)) {
    const records: string[][] = [];
    for (const line of lines) {
      const record = open === undefined ? (first ? line.replace(/^\uFEFF/, '') : line) : `${open}\n${line}`;
      first = false;
      open = hasOddQuotes(line) === (open === undefined) ? record : undefined;
      if (open !== undefined) continue;
      const cells = splitCells(record.endsWith('\r') ? record.slice(0, -1) : record, wanted ?? ALL);
      wanted ??= countWanted(cells);
      records.push(cells);
    }
    yield records;
  }
  if (open !== undefined) yield [[open]];
}
