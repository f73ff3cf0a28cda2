import { TercetError } from '../schema/error.js';
import { gridTable } from './grid.js';
import { findItems } from './json-layouts.js';
import { jsonValues } from './json-values.js';
import { beyond, LIMITS } from './limits.js';
import type { TableOptions } from './read-table.js';
import { isSquad, squadRows } from './squad.js';
import { type Cell, isCells, listColumns, type Row, type Table } from './table.js';
import { quoted } from './wording.js';

export function readJson(text: string, options: TableOptions, file: string): Table {
  const values = jsonValues(text, file);
  const [only] = values.length === 1 ? values : [];
  let items = only ? findItems(only.value, options, file) : values.map(({ value }) => value);
  let written = values.map((value) => value.written);
  if (only) written = only.written === only.value ? items : findItems(only.written, options, file);
  const isLines = !only || items[0] === only.value;
  let format: Table['format'] = isLines ? 'jsonl' : 'json';
  let wheres = items.map((_, index) => (isLines ? `line ${values[index]?.line}` : `item ${index + 1}`));

  if (isSquad(items)) {
    const found = [...squadRows(items)];
    written = written === items ? [] : [...squadRows(written)].map(([, item]) => item);
    items = found.map(([, item]) => item);
    wheres = found.map(([where]) => where);
    format = 'squad';
  } else if (items.length > 0 && written.every(Array.isArray)) {
    const asText = (cell: Cell): string =>
      typeof cell === 'string' ? cell : cell === null ? '' : JSON.stringify(cell);
    const lines = written.map((cells, index) => ({ number: index + 1, values: cells.map(asText) }));
    return gridTable(lines, format, options, file);
  }

  const mayBeLong = values.some(({ length }) => length > LIMITS.rowCharacters);
  const rows: Row[] = [];
  for (const [index, cells] of items.entries()) {
    const where = wheres[index] ?? '';
    if (!isCells(cells)) {
      throw new TercetError({
        code: 'not-a-row',
        what: `A row must be a JSON object, but this one is ${quoted(JSON.stringify(cells))}.`,
        where: `${file}, ${where}`,
        fix: 'Write each row as {"question": "…", "reference": "…"}.',
      });
    }
    if (mayBeLong && JSON.stringify(cells).length > LIMITS.rowCharacters) {
      throw beyond('rowCharacters', `${file}, ${where}`);
    }
    const exact = written[index];
    rows.push(exact !== cells && isCells(exact) ? { where, cells, written: exact } : { where, cells });
  }
  return { columns: listColumns(rows), rows, format, warnings: [] };
}
