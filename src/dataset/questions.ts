import { TercetError } from '../schema/error.js';
import { type Question, Reference } from '../schema/question.js';
import { flagReader, markedRows } from './answerable.js';
import { cautions } from './cautions.js';
import { cellToText, readChat, tidyText } from './cell-text.js';
import { type DescribeRow, readChoices } from './choices/index.js';
import { chooseColumns, listKept } from './choose-columns.js';
import { type Columns, getCell, noColumn } from './columns.js';
import { warnOfConstant } from './constant-answer.js';
import { historyReader } from './history.js';
import { assignIds, drawSample, type Placed } from './identity.js';
import { printedList } from './printed-lists.js';
import { readTable } from './read-table.js';
import { isFirstEdition, type Reading, type Remarks } from './reading.js';
import { referenceReader } from './references.js';
import { type Cell, type Cells, isCells, isGrid, type Row, setCell, type Table } from './table.js';
import { findProseColumns } from './unsent.js';
import { refuseUnsupported } from './unsupported.js';
import { places, quoted } from './wording.js';

export interface Dataset extends Remarks {
  questions: Question[];
  /** The columns that were used, guessed or given. */
  columns: Columns;
  format: string;
  /** The number of questions before sampling. */
  total: number;
  /** Further columns that hold sentences, which a question may need. */
  prose: string[];
}

const LONGEST_PASSAGES = 2_000_000;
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

/** Makes the function that reads a row's record. In a grid, pandas prints a list of passages with its brackets. */
function recordReader(
  table: Table,
  column: string | undefined,
  settings: Reading,
  notes: string[],
): (row: Row) => string {
  if (column === undefined) return () => '';
  const readText = (row: Row): string => cellToText(getCell(row, column));
  if (isFirstEdition(settings) || !isGrid(table)) return readText;
  const readList = (row: Row): Cell | undefined => printedList(readText(row), LONGEST_PASSAGES);
  if (!table.rows.every((row) => readText(row) === '' || readList(row))) return readText;
  if (table.rows.some(readText))
    notes.push(`Each record in ${quoted(column)} is written as a list, and its passages are joined.`);
  return (row) => cellToText(readList(row));
}

function readWording(row: Row, column: string): string {
  const asked = getCell(row, column);
  return readChat(asked)?.asked ?? cellToText(isCells(asked) ? (asked.text ?? asked) : asked);
}

/** The questions in a table that was already read. Those with options get `choices`, and a letter as reference. */
export function buildQuestions(given: Table, settings: Reading, file: string): Dataset {
  if (given.rows.length === 0) throw noQuestions(file);
  const warnings = [...given.warnings];
  const notes: string[] = [];
  const { table, columns, layout } = chooseColumns(given, settings, file);
  const readReference = referenceReader(table, columns, settings, file, warnings);
  const readFlag = flagReader(columns.answerable, file);
  const { marked, column: markedBy } = markedRows(table, settings.unanswerableWhen, file, warnings);
  const describe: DescribeRow = (row) => ({
    question: readWording(row, columns.question),
    reference: readReference(row).written,
    answerable: !marked.has(row) && readFlag(row) !== false,
  });
  const chosen = layout && readChoices(table, layout, describe, settings, file, { notes, warnings });
  if (chosen) columns.choices = layout.columns;
  warnings.push(...refuseUnsupported(table, columns, settings, file));
  const readRecord = recordReader(table, columns.context, settings, notes);
  const readHistory = isFirstEdition(settings) ? undefined : historyReader(columns, settings, file);
  const used = new Set(
    [...Object.values(columns).flat(), 'originalReference'].filter((name) => name !== markedBy),
  );
  // An object such as ARC's `question` is used up when each of its keys is.
  for (const [name, cell] of Object.entries((chosen && table.rows[0]?.cells) ?? {})) {
    if (
      isCells(cell) &&
      Object.keys(cell).length > 1 &&
      Object.keys(cell).every((key) => used.has(`${name}.${key}`))
    )
      used.add(name);
  }
  const text = (row: Row, column?: string): string =>
    column === undefined ? '' : cellToText(getCell(row, column));
  const noted = {
    skipped: [] as string[],
    chats: [] as string[],
    none: [] as string[],
    noId: [] as string[],
    open: [] as string[],
    only: [] as string[],
    last: [] as string[],
  };
  const unreferenced: string[] = [];

  const placed: Placed[] = [];
  for (const row of table.rows) {
    const { where } = row;
    if (row.stored) refuseFormulas(row, [...used, markedBy], file);
    const asked = getCell(row, columns.question);
    const chat = readChat(asked);
    const wording = readWording(row, columns.question);
    const context = readRecord(row);
    if (row === table.rows.at(-1) && isGrid(table) && context === '' && TOTAL.test(wording)) {
      warnings.push(`The last row is a total, and was skipped (${where}).`);
      continue;
    }
    const { saysNone, isNumber, ...found } = readReference(row);
    const options = chosen?.get(row);
    const { reference } = options ?? found;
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
    if (answerable && reference === null && !settings.needsNoReference) unreferenced.push(where);
    if (flag === undefined && saysNone) noted.none.push(where);

    const id = text(row, columns.id);
    if (id === '' && columns.id !== undefined) noted.noId.push(where);
    const kept = answerable ? reference : null;
    const history = readHistory?.(row, wording);
    const question: Question = {
      id,
      ...(history && { history }),
      question: wording,
      ...(context !== '' && { context }),
      ...(options && { choices: options.choices }),
      reference: kept,
      answerable,
    };
    if (found.worked) noted[found.worked].push(where);
    if (chosen && !options) noted.open.push(where);
    const original = answerable
      ? null
      : (reference ?? Reference.safeParse(row.cells.originalReference || null).data);
    if (original) question.originalReference = original;
    let fields = collectFields(row, used, isGrid(table));
    if (chat?.hasMore && !readHistory) {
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
    [noted.open, 'Rows with no options are asked as open questions'],
    [noted.last, 'A worked solution boxes several answers, and only the last is the reference'],
    [noted.chats, 'Only the last user message of a chat is the question; the whole chat is kept in `fields`'],
  ];
  for (const [wheres, remark] of remarks)
    if (wheres.length > 0) warnings.push(`${remark} (${places(wheres)}).`);
  const worked = [...noted.only, ...noted.last];
  if (worked.length > 0) {
    notes.push(
      `A worked solution's reference is the answer in its box or after its #### (${places(worked)}). ` +
        '`referenceAfter: ""` keeps it whole.',
    );
  }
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
  warnings.push(...warnOfConstant(questions));
  const prose = findProseColumns(questions, columns, listKept(table, settings, file));
  return { questions, columns, format: table.format, total: placed.length, prose, notes, warnings };
}

/** Reads any supported file as normalised questions. `shownAs` is the path that errors name. */
export async function readQuestions(path: string, settings: Reading = {}, shownAs = path): Promise<Dataset> {
  return buildQuestions(await readTable(path, settings, shownAs), settings, shownAs);
}
