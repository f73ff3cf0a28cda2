import { accessSync, constants, existsSync, mkdirSync } from 'node:fs';
import { dirname, extname } from 'node:path';
import { type Row, readTable, type Table } from '../dataset/index.js';
import { asText } from '../digest/json.js';
import { csvLine } from '../exchange/export/csv.js';
import { writeConversation } from '../schema/conversation.js';
import { TercetError } from '../schema/error.js';
import { listLabels } from '../schema/review.js';
import type { StoredQuestion } from '../schema/run.js';
import { writeWhole } from '../store/files.js';
import { type BlindItem, showReference } from './draw.js';
import type { Mark } from './seal.js';

const COLUMNS = ['item', 'question', 'record', 'reference', 'answer', 'label', 'note'] as const;
/** A spreadsheet's cell holds 32,767 characters, and a longer one spills into rows of its own. */
const LONGEST_CELL = 32_000;
const LONGEST_NOTE = 10_000;

const quote = (text: string): string => JSON.stringify(text.slice(0, 60));

function writeQuestion({ choices = [], ...asked }: StoredQuestion): string {
  return [
    writeConversation(asked),
    ...choices.map((choice, at) => `${String.fromCharCode(65 + at)}. ${choice}`),
  ].join('\n');
}

/** Both ends are kept, since an answer's conclusion is at its end. */
function fitCell(text: string): string {
  if (text.length <= LONGEST_CELL) return text;
  const gap = '\n[… too long for a spreadsheet; a .jsonl sheet has it whole …]\n';
  return text.slice(0, LONGEST_CELL / 2) + gap + text.slice(-LONGEST_CELL / 2);
}

function renderCsv(items: BlindItem[]): string {
  const rows = items.map(({ id, question, answer }) => {
    const reference = [showReference(question) ?? []].flat().join('\nor: ');
    return [id, writeQuestion(question), question.context ?? '', reference, answer, '', ''].map(fitCell);
  });
  const text = [[...COLUMNS], ...rows].map(csvLine).join('');
  // Without the mark, Excel would show a reviewer other letters than the answer has.
  return /[^\0-\x7f]/.test(text) ? `\ufeff${text}` : text;
}

function renderJsonLines(items: BlindItem[]): string {
  const rows = items.map(({ id, question, answer }) => ({
    item: id,
    question: writeQuestion(question),
    record: question.context ?? '',
    reference: showReference(question),
    answer,
    label: '',
    note: '',
  }));
  return rows.map((row) => `${JSON.stringify(row)}\n`).join('');
}

const RENDERERS = new Map([
  ['.csv', renderCsv],
  ['.jsonl', renderJsonLines],
  ['.ndjson', renderJsonLines],
]);

const findColumn = ({ columns }: Table, name: string): string | undefined =>
  columns.find((column) => column.trim().toLowerCase() === name);

const readCell = ({ cells }: Row, column: string | undefined): string => asText(cells[column ?? '']).trim();

const readSheetTable = (path: string): Promise<Table> =>
  readTable(path, { columns: { id: 'item', question: 'label' } });

async function isBlankSheet(path: string): Promise<boolean> {
  const table = await readSheetTable(path).catch(() => undefined);
  if (!table || !COLUMNS.every((name) => findColumn(table, name))) return false;
  return table.rows.every((row) =>
    ['label', 'note'].every((name) => !readCell(row, findColumn(table, name))),
  );
}

/** Call it before the draw is recorded. It gives the function that writes the sheet. */
export async function prepareSheet(path: string): Promise<(items: BlindItem[]) => void> {
  const render = RENDERERS.get(extname(path).toLowerCase());
  if (!render) {
    const fix =
      'End its name in .csv or .jsonl. A CSV sheet opens in a spreadsheet, and may come back as xlsx.';
    throw new TercetError({
      code: 'bad-sheet',
      what: 'A sheet is written as CSV or JSON Lines.',
      where: path,
      fix,
    });
  }
  if (existsSync(path) && !(await isBlankSheet(path))) {
    const what = 'This file is there already, and holds more than a blank sheet.';
    const fix = 'Give another name. To seal the labels in it, use --labels FILE --by NAME.';
    throw new TercetError({ code: 'sheet-exists', what, where: path, fix });
  }
  mkdirSync(dirname(path), { recursive: true });
  accessSync(dirname(path), constants.W_OK);
  return (items) => writeWhole(path, render(items));
}

export interface ReturnedSheet {
  marks: Map<string, Mark>;
  /** Rows that have an item and no label. */
  blank: number;
}

/** Reads a sheet that has come back. `isAnswerable` gives undefined for an item that was never drawn. */
export async function readSheet(
  path: string,
  isAnswerable: (item: string) => boolean | undefined,
): Promise<ReturnedSheet> {
  const table = await readSheetTable(path);
  const [itemColumn, labelColumn, noteColumn] = ['item', 'label', 'note'].map((name) =>
    findColumn(table, name),
  );
  const refuse = (code: string, what: string, fix: string, row?: Row): never => {
    const where = row ? `${path}, ${row.where}` : path;
    throw new TercetError({ code, what, where, fix: `${fix} Nothing was sealed.` });
  };
  if (!itemColumn || !labelColumn) {
    const what = `The sheet has no column "${itemColumn ? 'label' : 'item'}".`;
    refuse('bad-sheet', what, 'Keep the header that `tercet review --sheet` wrote.');
  }
  const sheet: ReturnedSheet = { marks: new Map(), blank: 0 };
  for (const row of table.rows) {
    const [item, given] = [readCell(row, itemColumn).toLowerCase(), readCell(row, labelColumn)];
    if (!item && !given) continue;
    const answerable = isAnswerable(item);
    if (answerable === undefined) {
      const what = item
        ? `No draw of this study has the item ${quote(item)}.`
        : 'This row has a label and no item.';
      return refuse('unknown-item', what, 'Restore its item from the blank sheet, or check the study.', row);
    }
    if (!given) {
      sheet.blank++;
      continue;
    }
    const allowed = listLabels(answerable);
    const label = allowed.find((one) => one === given.toLowerCase());
    if (!label) {
      const what = `${quote(given)} is no label for ${answerable ? 'an answerable' : 'an unanswerable'} question.`;
      return refuse('unknown-label', what, `Write one of: ${allowed.join(', ')}.`, row);
    }
    const before = sheet.marks.get(item);
    if (before && before.label !== label) {
      refuse(
        'conflicting-labels',
        `An earlier row labels this item "${before.label}".`,
        'Keep one of the two.',
        row,
      );
    }
    const note = readCell(row, noteColumn) || before?.note;
    if (note && note.length > LONGEST_NOTE) {
      refuse('over-limit', `The note is longer than ${LONGEST_NOTE} characters.`, 'Shorten it.', row);
    }
    sheet.marks.set(item, { label, note });
  }
  if (sheet.marks.size === 0)
    refuse('no-labels', 'No row has a label.', 'Fill in the column "label", and save.');
  return sheet;
}
