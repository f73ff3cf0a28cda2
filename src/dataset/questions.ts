import type { ReadSettings } from '../schema/dataset.js';
import { TercetError } from '../schema/error.js';
import { type Question, Reference } from '../schema/question.js';
import { flagReader, markedRows } from './answerable.js';
import { cautions } from './cautions.js';
import { cellToText, readChat, tidyText } from './cell-text.js';
import { type Columns, getCell, guessColumns, noColumn } from './columns.js';
import { assignIds, drawSample, type Placed } from './identity.js';
import { readTable } from './read-table.js';
import { referenceReader } from './references.js';
import { type Cell, type Cells, isCells, isGrid, type Row, setCell, type Table } from './table.js';
import { places, quoted } from './wording.js';

export interface Dataset {
  questions: Question[];
  /** The columns that were used, guessed or given. */
  columns: Columns;
  format: string;
  /** The number of questions before sampling. */
  total: number;
  warnings: string[];
}

const TOTAL = /^(?:(?:grand )?totals?|sum|summe|gesamt):?$/i;

function noQuestions(file: string): TercetError {
  return new TercetError({
    code: 'no-questions',
    what: 'The file has no questions.',
    where: file,
    fix: 'Give it a header such as question,answer and a row for each question.',
  });
}

function refuseFormulas(row: Row, columns: (string | undefined)[], file: string): void {
  const column = columns.find((name) => name !== undefined && row.stored?.get(name) === 'formula');
  if (column === undefined) return;
  throw new TercetError({
    code: 'formula-without-result',
    what: `${quoted(column)} holds a formula that was saved without its result.`,
    where: `${file}, ${row.where}`,
    fix: 'Open the workbook in a spreadsheet program and save it again, or type the value.',
  });
}

function chooseColumns(table: Table, settings: ReadSettings, file: string): Columns {
  const columns = guessColumns(table, settings.columns, file);
  if (columns.reference !== undefined) return columns;
  // A chat that ends with the assistant's turn holds its own reference.
  if (table.rows.some((row) => readChat(getCell(row, columns.question))?.replied)) {
    return { ...columns, reference: columns.question };
  }
  // A file of nothing but unanswerable questions needs no references.
  if (columns.answerable !== undefined || settings.unanswerableWhen !== undefined) return columns;
  throw noColumn('reference', table.columns, file);
}

/** The row's other columns. In tercet's own output they are already gathered in `fields`. */
function collectFields(row: Row, used: Set<string>, tidy: boolean): Cells | undefined {
  let fields: Cells | undefined;
  for (const column in row.cells) {
    const cell: Cell = row.cells[column] ?? null;
    if (used.has(column)) continue;
    fields ??= {};
    if (column === 'fields' && isCells(cell)) fields = { ...cell, ...fields };
    else setCell(fields, column, tidy && typeof cell === 'string' ? tidyText(cell) : cell);
  }
  return fields;
}

/** The questions in a table that was already read. */
export function buildQuestions(table: Table, settings: ReadSettings, file: string): Dataset {
  if (table.rows.length === 0) throw noQuestions(file);
  const warnings = [...table.warnings];
  const columns = chooseColumns(table, settings, file);
  const readReference = referenceReader(table, columns, settings, file, warnings);
  const readFlag = flagReader(columns.answerable, file);
  const { marked, column: markedBy } = markedRows(table, settings.unanswerableWhen, file, warnings);
  const used = new Set([...Object.values(columns), 'originalReference'].filter((name) => name !== markedBy));
  const text = (row: Row, column?: string): string =>
    column === undefined ? '' : cellToText(getCell(row, column));
  const noted = {
    skipped: [] as string[],
    chats: [] as string[],
    none: [] as string[],
    noId: [] as string[],
  };
  const unreferenced: string[] = [];

  const placed: Placed[] = [];
  for (const row of table.rows) {
    const { where } = row;
    if (row.stored) refuseFormulas(row, [...used, markedBy], file);
    const asked = getCell(row, columns.question);
    const chat = readChat(asked);
    const wording = chat?.asked ?? cellToText(isCells(asked) ? (asked.text ?? asked) : asked);
    const context = text(row, columns.context);
    if (row === table.rows.at(-1) && isGrid(table) && context === '' && TOTAL.test(wording)) {
      warnings.push(`The last row is a total, and was skipped (${where}).`);
      continue;
    }
    const { reference, saysNone, isNumber } = readReference(row);
    if (wording === '') {
      // A sheet often has ids or tick boxes filled in below its last question, or a note there.
      const isSpare = isGrid(table) || Object.values(row.cells).every((cell) => cellToText(cell) === '');
      if (isSpare && reference === null && context === '') {
        noted.skipped.push(where);
        continue;
      }
      throw new TercetError({
        code: 'empty-question',
        what: `This row has nothing in ${quoted(columns.question)}.`,
        where: `${file}, ${where}`,
        fix: 'Write its question, or delete the row.',
      });
    }
    const flag = marked.has(row) ? false : readFlag(row);
    const answerable = flag ?? !saysNone;
    if (answerable && reference === null) unreferenced.push(where);
    if (flag === undefined && saysNone) noted.none.push(where);

    const id = text(row, columns.id);
    if (id === '' && columns.id !== undefined) noted.noId.push(where);
    const kept = answerable ? reference : null;
    const question: Question =
      context === ''
        ? { id, question: wording, reference: kept, answerable }
        : { id, question: wording, context, reference: kept, answerable };
    const original = answerable
      ? null
      : (reference ?? Reference.safeParse(row.cells.originalReference || null).data);
    if (original) question.originalReference = original;
    let fields = collectFields(row, used, isGrid(table));
    if (chat?.hasMore) {
      noted.chats.push(where);
      fields = { ...fields, [columns.question]: asked ?? null };
    }
    if (fields !== undefined) question.fields = fields;
    placed.push({ question, where, isNumber });
  }

  if (placed.length === 0) throw noQuestions(file);
  if (unreferenced.length > 0) {
    if (columns.reference === undefined) throw noColumn('reference', table.columns, file);
    throw new TercetError({
      code: 'empty-reference',
      what:
        `The reference in ${quoted(columns.reference)} is empty, ` +
        `and nothing says that the question is unanswerable.`,
      where: `${file}, ${places(unreferenced)}`,
      fix: 'Write the reference, or mark the row with "no" in an `answerable` column or with `unanswerableWhen`.',
    });
  }
  const remarks: [string[], string][] = [
    [noted.skipped, 'Rows with no question and no reference were skipped'],
    [noted.none, 'Questions that the file gives no answer for are read as unanswerable'],
    [noted.noId, 'Rows with an empty id got one from their content'],
    [noted.chats, 'Only the last user message of a chat is the question; the whole chat is kept in `fields`'],
  ];
  for (const [wheres, remark] of remarks)
    if (wheres.length > 0) warnings.push(`${remark} (${places(wheres)}).`);
  assignIds(placed, file, warnings);
  warnings.push(...cautions(placed, table, columns, settings));

  let questions = placed.map(({ question }) => question);
  const { sample } = settings;
  if (sample !== undefined) {
    if (sample.size > placed.length) {
      warnings.push(
        `\`sample.size\` is ${sample.size}, but the file has only ${placed.length}. All are used.`,
      );
    }
    questions = drawSample(questions, sample.size, sample.seed);
  }
  return { questions, columns, format: table.format, total: placed.length, warnings };
}

/** Reads any supported file as normalised questions. `shownAs` is the path that errors name. */
export async function readQuestions(
  path: string,
  settings: ReadSettings = {},
  shownAs = path,
): Promise<Dataset> {
  return buildQuestions(await readTable(path, settings, shownAs), settings, shownAs);
}
