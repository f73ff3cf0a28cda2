import { type Chunks, lineBatches } from '../../digest/lines.js';

const CELL = /"([^"]*(?:""[^"]*)*)"|([^,]*)/y;

function splitCells(record: string): string[] {
  if (!record.includes('"')) return record.split(',');
  const cells: string[] = [];
  for (let at = 0; at <= record.length; at = CELL.lastIndex + 1) {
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

/** The records of a file that follows RFC 4180, in batches. The libraries for this all need Node's Buffer. */
export async function* csvBatches(chunks: Chunks): AsyncGenerator<string[][]> {
  let open: string | undefined;
  let first = true;
  for await (const lines of lineBatches(chunks)) {
    const records: string[][] = [];
    for (const line of lines) {
      const record = open === undefined ? (first ? line.replace(/^\uFEFF/, '') : line) : `${open}\n${line}`;
      first = false;
      open = hasOddQuotes(line) === (open === undefined) ? record : undefined;
      if (open === undefined) records.push(splitCells(record.endsWith('\r') ? record.slice(0, -1) : record));
    }
    yield records;
  }
  if (open !== undefined) yield [[open]];
}
