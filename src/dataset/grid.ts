import { TercetError } from '../schema/error.js';
import { isPlainMmlu, MMLU, writeSetting } from './headerless.js';
import { checkShape } from './limits.js';
import { rolesNamed } from './names.js';
import type { TableOptions } from './read-table.js';
import { isFirstEdition } from './reading.js';
import { type Cells, type Row, type Stored, setCell, type Table } from './table.js';
import { listed, places, quoted } from './wording.js';

/** One record of a delimited file, or one row of a sheet. */
export interface Line {
  number: number;
  values: string[];
  stored?: Stored[];
}

/** How far down a header may be. */
export const HEAD_LINES = 50;

const isFilled = (value: string | undefined): boolean => value !== undefined && value.trim() !== '';
const filled = (line: Line): number => line.values.filter(isFilled).length;
const tidy = (name: string): string =>
  name
    .replace(/[\u200b\u2060\ufeff]/g, '')
    .replace(/\s+/g, ' ')
    .trim();

export function hasText(line: Line): boolean {
  // The rule under a Markdown or plain-text header is no row.
  return line.values.some((value) => isFilled(value) && !/^\s*:?-{3,}:?\s*$/.test(value));
}

/** The first line that names the most roles, and how many it names. */
export function namedHeader(lines: Line[], options: TableOptions): { index: number; roles: number } {
  let best = { index: -1, roles: 0 };
  for (const [index, line] of lines.slice(0, HEAD_LINES).entries()) {
    // A title can be the single word "Questions".
    const roles = filled(line) > 1 ? rolesNamed(line.values, options.columns) : 0;
    if (roles > best.roles) best = { index, roles };
    if (roles > 1) break;
  }
  return best;
}

function findHeader(lines: Line[], options: TableOptions, unit: string, file: string): number {
  const { headerRow } = options;
  if (headerRow === 0) return -1;
  if (headerRow !== undefined) {
    const index = lines.findIndex((line) => line.number === headerRow);
    if (index >= 0) return index;
    throw new TercetError({
      code: 'no-header',
      what: `\`headerRow\` is ${headerRow}, but no header starts on that ${unit}.`,
      where: file,
      fix: `Give the ${unit} that holds the column names, counted from 1, or 0 if there is none.`,
    });
  }
  const named = namedHeader(lines, options);
  if (named.roles > 1) return named.index;
  // A title is narrower than the table below it.
  const widths = lines.slice(0, HEAD_LINES).map(filled);
  const usual = widths.toSorted((a, b) => a - b)[widths.length >> 1] ?? 0;
  const first = widths.findIndex((width) => width > usual / 2);
  return named.index >= 0 && (widths[first] ?? 0) < (widths[named.index] ?? 0) ? named.index : first;
}

/** A column's name by its position. Empty columns, and the row numbers that pandas and R add, get none. */
function nameColumns(header: string[], width: number, body: Line[]): Map<number, string> {
  const names = new Map<number, string>();
  const used = new Set<string>();
  for (let index = 0; index < width; index++) {
    let name = tidy(header[index] ?? '');
    if (name === '' || /^Unnamed: \d+(?:\.\d+)?$/.test(name)) {
      const isIndex = names.size === 0 && header.length > 0;
      const isNothing = (value = ''): boolean => !isFilled(value) || (isIndex && /^\s*\d+\s*$/.test(value));
      if (body.every((line) => isNothing(line.values[index]))) continue;
      name = `column ${index + 1}`;
    }
    let unique = name;
    for (let copy = 2; used.has(unique); copy++) unique = `${name} (${copy})`;
    used.add(unique);
    names.set(index, unique);
  }
  return names;
}

/** Finds the header, and gives the rows below it by column name. */
export function gridTable(all: Line[], format: Table['format'], options: TableOptions, file: string): Table {
  const isText = format === 'csv' || format === 'tsv';
  const unit = isText ? 'line' : 'row';
  const lines = all.filter(hasText);
  if (lines.length === 0) return { columns: [], rows: [], format, warnings: [] };
  const isMmlu =
    !isFirstEdition(options) && !options.headerRow && !options.columns?.question && isPlainMmlu(lines);
  const headerIndex = isMmlu ? -1 : findHeader(lines, options, unit, file);
  const header = lines[headerIndex]?.values ?? [];
  const warnings: string[] = [];
  if (isMmlu) {
    warnings.push(
      'The file has no header, and is read as MMLU is laid out: a question, four options and a letter. ' +
        `To say so, put ${writeSetting(MMLU)} in \`dataset\`.`,
    );
  }
  if (headerIndex > 0 && options.headerRow === undefined) {
    warnings.push(
      `The header is on ${unit} ${lines[headerIndex]?.number}, and what is above it was skipped. ` +
        'If that is wrong, set `headerRow`.',
    );
  }

  const names = header.map(tidy);
  const repeats: string[] = [];
  const longer: string[] = [];
  let width = header.length;
  const body = lines.slice(headerIndex + 1).filter(({ number, values }) => {
    const last = values.findLastIndex(isFilled);
    // In a text file an extra value means that a delimiter split a cell, and every later cell has moved.
    if (isText && header.length > 0 && last >= header.length) {
      throw new TercetError({
        code: 'too-many-values',
        what:
          `This row has ${last + 1} values and the header has ${header.length}. ` +
          `The last is ${quoted(values[last] ?? '')}.`,
        where: `${file}, line ${number}`,
        fix: 'Put double quotes around a value that holds the delimiter, or give the extra column a name.',
      });
    }
    if (isText && values.length > header.length) longer.push(`line ${number}`);
    width = Math.max(width, last + 1);
    const isRepeat = names.length > 1 && names.every((name, at) => (values[at] ?? '').trim() === name);
    if (isRepeat) repeats.push(`${unit} ${number}`);
    return !isRepeat;
  });
  if (repeats.length > 0) warnings.push(`The header is repeated on ${places(repeats)}, which was skipped.`);

  // Where every row is longer, the writer just ends each one with a delimiter.
  if (longer.length > 0 && longer.length < body.length && header.length > 0) {
    warnings.push(
      `Some rows end with more delimiters than the header (${places(longer)}). ` +
        'If a value there holds the delimiter, put double quotes around it.',
    );
  }

  checkShape(body.length, width, file);
  const columns = [...nameColumns(header, width, body)];
  const unnamed = columns.flatMap(([index, name]) => (header.length > 0 && !names[index] ? [name] : []));
  if (unnamed.length > 0) warnings.push(`Values under no heading are kept as ${listed(unnamed)}.`);
  const rows: Row[] = [];
  for (const { number, values, stored } of body) {
    const cells: Cells = {};
    for (const [index, name] of columns) setCell(cells, name, values[index] ?? '');
    const row: Row = { where: `${unit} ${number}`, cells };
    if (stored) {
      row.stored = new Map();
      for (const [index, name] of columns) if (stored[index]) row.stored.set(name, stored[index]);
    }
    rows.push(row);
  }
  const table: Table = { columns: columns.map(([, name]) => name), rows, format, warnings };
  if (isMmlu) table.implied = { question: '1', choices: MMLU.choices.map(String), reference: '6' };
  return table;
}
