import { TercetError } from '../schema/error.js';
import { cellToText, readChat } from './cell-text.js';
import { tidyChats } from './chats.js';
import { findLayout, type Layout } from './choices/index.js';
import { type Columns, findColumn, getCell, givenColumn, guessColumns, noColumn } from './columns.js';
import { refuseHeaderless } from './headerless.js';
import { findHistoryColumns } from './history.js';
import { KEY_NAMES, LATER_NAMES, NAMES } from './names.js';
import { isFirstEdition, MOVE_EDITION, type Reading } from './reading.js';
import { isCells, isGrid, type Table } from './table.js';

function refuseLaterSettings({ columns, referenceAs }: Reading, file: string): void {
  const isConversation = columns?.system || columns?.history;
  if (!columns?.choices && !columns?.wrongChoices && !referenceAs && !isConversation) return;
  throw new TercetError({
    code: 'needs-edition',
    what: `${isConversation ? 'Conversations' : 'Options'} are read from edition 2 on, and this study is under edition 1.`,
    where: file,
    fix: MOVE_EDITION,
  });
}

function guessOrExplain(table: Table, settings: Reading, file: string): Columns {
  const given = { ...table.implied, ...settings.columns };
  try {
    return guessColumns(table, given, file, isFirstEdition(settings) ? NAMES : LATER_NAMES);
  } catch (error) {
    if (!isGrid(table) || (error as TercetError).code !== 'no-question-column') throw error;
    const rows = table.rows
      .slice(0, 200)
      .map((row) => table.columns.map((name) => cellToText(row.cells[name])));
    const isKnown = settings.headerRow === 0;
    throw refuseHeaderless(isKnown ? rows : [table.columns, ...rows], isKnown, file) ?? error;
  }
}

/** ARC keeps a question's words and its options in one object. */
function findStem({ rows: [first] }: Table, question: string): string {
  const cell = first && getCell(first, question);
  if (!isCells(cell) || findColumn(Object.keys(cell), ['choices', 'options']) === undefined) return question;
  const stem = findColumn(Object.keys(cell), ['stem', 'text', 'question']);
  return stem === undefined ? question : `${question}.${stem}`;
}

/** The columns that the author says are only further columns. */
export const listKept = (table: Table, { columns }: Reading, file: string): string[] =>
  [columns?.fields ?? []].flat().map((name) => givenColumn(table, name, 'columns.fields', file));

/** The column for each role, where the options seem to be, and the table with its chats in one layout. */
export function chooseColumns(
  whole: Table,
  settings: Reading,
  file: string,
): { table: Table; columns: Columns; layout?: Layout } {
  if (isFirstEdition(settings)) refuseLaterSettings(settings, file);
  const kept = listKept(whole, settings, file);
  const table = { ...whole, columns: whole.columns.filter((column) => !kept.includes(column)) };
  const columns = guessOrExplain(table, settings, file);
  let layout: Layout | undefined;
  let { rows } = whole;
  if (!isFirstEdition(settings)) {
    columns.question = findStem(table, columns.question);
    layout = findLayout(
      table,
      columns,
      { ...settings, columns: { ...table.implied, ...settings.columns } },
      file,
    );
    const key = layout && settings.columns?.reference === undefined && findColumn(table.columns, KEY_NAMES);
    // Beside options, a `solution` or an `output` is the working, and the key is elsewhere.
    if (key && findColumn([columns.reference ?? 'solution'], ['solution', 'output'])) columns.reference = key;
    rows = tidyChats(table, columns.question, columns.reference).rows;
    Object.assign(columns, findHistoryColumns(table, columns, settings, file));
  }
  const chosen = { table: { ...whole, rows }, columns, layout };
  if (columns.reference !== undefined) return chosen;
  // A chat that ends with the assistant's turn holds its own reference.
  if (rows.some((row) => readChat(getCell(row, columns.question))?.replied)) {
    return { ...chosen, columns: { ...columns, reference: columns.question } };
  }
  // A file of nothing but unanswerable questions needs no references.
  if (
    settings.needsNoReference ||
    columns.answerable !== undefined ||
    settings.unanswerableWhen !== undefined
  )
    return chosen;
  throw noColumn('reference', table.columns, file);
}
