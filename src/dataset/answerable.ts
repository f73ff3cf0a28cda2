import type { ReadSettings } from '../schema/dataset.js';
import { TercetError } from '../schema/error.js';
import { cellToText, readFlag } from './cell-text.js';
import { getCell, givenColumn } from './columns.js';
import { NEGATED, plainNames } from './names.js';
import type { Row, Table } from './table.js';
import { listed, quoted } from './wording.js';

/** Makes the function that reads a row's flag. An empty flag says nothing. */
export function flagReader(column: string | undefined, file: string): (row: Row) => boolean | undefined {
  if (column === undefined) return () => undefined;
  const negated = plainNames(column.split('.').at(-1) ?? '').some((name) => NEGATED.includes(name));
  return (row) => {
    const text = cellToText(getCell(row, column));
    if (text === '') return undefined;
    if (/^(?:un)?answerable$/i.test(text)) return !/^un/i.test(text);
    const flag = readFlag(text);
    if (flag !== undefined) return flag !== negated;
    throw new TercetError({
      code: 'bad-answerable',
      what: `${quoted(column)} is ${quoted(text)}, which is neither yes nor no.`,
      where: `${file}, ${row.where}`,
      fix: 'Write yes or no, true or false, or 1 or 0. For other words, use `unanswerableWhen`.',
    });
  };
}

function comparable(text: string): string {
  const lower = text.trim().toLowerCase();
  // pandas writes the whole numbers of a column with gaps as 1.0.
  return /^-?\d+\.0+$/.test(lower) ? lower.replace(/\.0+$/, '') : lower;
}

/** The rows that `unanswerableWhen` marks, and the column that it reads. */
export function markedRows(
  table: Table,
  rule: ReadSettings['unanswerableWhen'],
  file: string,
  warnings: string[],
): { marked: Set<Row>; column?: string } {
  if (rule === undefined) return { marked: new Set() };
  const column = givenColumn(table, rule.column, 'unanswerableWhen.column', file);
  const wanted = comparable(rule.equals);
  const wantedFlag = wanted === 'true' || wanted === 'false' ? readFlag(wanted) : undefined;
  const valueIn = (row: Row): string => comparable(cellToText(getCell(row, column)));
  const marked = new Set(
    table.rows.filter((row) =>
      wantedFlag === undefined ? valueIn(row) === wanted : readFlag(valueIn(row)) === wantedFlag,
    ),
  );
  if (marked.size === 0) {
    warnings.push(
      `\`unanswerableWhen\` marks no row: ${quoted(column)} is never ${quoted(rule.equals)}. ` +
        `Its values are ${listed([...new Set(table.rows.map(valueIn))], 8)}.`,
    );
  }
  return { marked, column };
}
