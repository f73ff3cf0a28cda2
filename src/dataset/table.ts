export type Cell = string | number | boolean | null | Cell[] | Cells;
export interface Cells {
  [column: string]: Cell;
}

/**
 * A number; one with more digits than it shows, or shown in thousands or millions, or without its minus sign;
 * or a formula that was saved without its result.
 */
export type Stored = 'number' | 'rounded' | 'scaled' | 'unsigned' | 'formula';

export interface Row {
  /** Such as "line 17", "row 4" or "item 2". */
  where: string;
  cells: Cells;
  /** The same cells with numbers such as 1.10 kept as the text that was written, where that differs. */
  written?: Cells;
  /** By column, what a workbook holds behind a cell's text. */
  stored?: Map<string, Stored>;
}

export interface Table {
  columns: string[];
  rows: Row[];
  format: 'csv' | 'tsv' | 'json' | 'jsonl' | 'squad' | 'parquet' | 'xlsx';
  warnings: string[];
  delimiter?: string;
  /** The columns of a known layout that has no header. */
  implied?: { question: string; choices: string[]; reference: string };
}

/** Whether the rows come from a grid that people type into, where every cell is text. */
export function isGrid(table: Table): boolean {
  return table.format === 'csv' || table.format === 'tsv' || table.format === 'xlsx';
}

export function isCells(value: unknown): value is Cells {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Plain assignment would lose a column named `__proto__`. */
export function setCell(cells: Cells, column: string, value: Cell): void {
  if (column !== '__proto__') cells[column] = value;
  else Object.defineProperty(cells, column, { value, enumerable: true, writable: true, configurable: true });
}

/** Every column that any row has, in order of first appearance. */
export function listColumns(rows: Row[]): string[] {
  const columns = new Set<string>();
  for (const row of rows) for (const column in row.cells) columns.add(column);
  return [...columns];
}
