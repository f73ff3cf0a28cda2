import { type Cell, getCell, type Row, type Table } from '../../../dataset/index.js';
import { printedList } from '../../../dataset/printed-lists.js';
import { isCells, isGrid } from '../../../dataset/table.js';
import { listed, quoted } from '../../../dataset/wording.js';
import { asList, asRecord, asText, parseJson } from '../../../digest/json.js';
import { TercetError } from '../../../schema/error.js';
import type { ReadOptions } from '../found.js';

const isPart = (cell: Cell): boolean => isCells(cell) && ('role' in cell || 'type' in cell);

/** A list, as it is or as Python prints it. A chat, or the parts of one message, is no list of replies. */
export function readList(cell: Cell | undefined): Cell[] | undefined {
  let list: unknown = cell;
  if (typeof cell === 'string' && cell.startsWith('['))
    list = parseJson(cell) ?? printedList(cell) ?? parseJson(cell.toLowerCase().replaceAll('none', 'null'));
  if (!Array.isArray(list)) return undefined;
  const isSamples = list.every((item) => asRecord(item).role === 'assistant');
  return isSamples || !list.some(isPart) ? list : undefined;
}

/** The model's words in a chat, a message or a provider's reply. Any other structure stays JSON. */
export function readReply(cell: unknown): string {
  if (Array.isArray(cell) && cell.length > 0 && cell.every(isPart)) {
    const last = asRecord(cell.at(-1));
    if ('role' in last) return last.role === 'assistant' ? readReply(last) : '';
    const texts = cell.filter(({ type }) => /^(?:output_)?text$/.test(type));
    if (texts.length > 0) return texts.map(({ text }) => asText(text)).join('\n');
  }
  const fields = asRecord(cell);
  const message = asRecord(asList(fields.choices)[0]).message;
  if (message) return readReply(message);
  if ('role' in fields && 'content' in fields) return readReply(fields.content);
  return asText(cell);
}

/** The columns that decide what a list of replies is, and those that may hold a value for each reply. */
export interface ListColumns {
  response: string;
  reference: string | undefined;
  grades: string[];
  /** Of all the replies together, unless they are lists too. */
  totals: string[];
  others: string[];
}

/** Whether lists are samples of one question, rather than one answer that has several parts. */
function holdsSamples(table: Table, { response, reference, grades }: ListColumns, file: string): boolean {
  const hasLists = (column: string): boolean => table.rows.some((row) => readList(getCell(row, column)));
  const rows = table.rows.filter((row) => (getCell(row, response) ?? '') !== '');
  const lengths = new Set(rows.map((row) => readList(getCell(row, response))?.length));
  const isReal = rows.some(
    (row) => Array.isArray(getCell(row, response)) && readList(getCell(row, response)),
  );
  // A file that can hold real lists has no need to print them.
  if (!isReal && (!isGrid(table) || lengths.has(undefined) || lengths.size === 0)) return false;
  if (grades.some(hasLists) || (isReal && lengths.size === 1 && lengths.has(1))) return true;
  const expectsList = rows.some((row) => /^\s*\[/.test(asText(getCell(row, reference ?? '\0'))));
  if (!isReal && expectsList) return false;
  if (lengths.size === 1 && grades.length === 0 && !expectsList) return true;
  throw new TercetError({
    code: 'ambiguous-replies',
    what: `${quoted(response)} holds lists. Each may be several replies, or one answer that has several parts.`,
    where: file,
    fix: 'Give --reply-lists runs to make a run of each place in the lists, or --reply-lists text to keep each whole.',
  });
}

/** For each place in the lists of replies, the table as it would be with that reply alone. Else undefined. */
export function splitSamples(
  table: Table,
  columns: ListColumns,
  { replyLists, note }: ReadOptions,
  file: string,
): Table[] | undefined {
  if (replyLists ? replyLists === 'text' : !holdsSamples(table, columns, file)) return undefined;
  const { response, grades, totals, others } = columns;
  const readItems = (row: Row, column: string): Cell[] | undefined => readList(getCell(row, column));
  const countReplies = (row: Row): number => readItems(row, response)?.length ?? 1;
  const count = table.rows.reduce((most, row) => Math.max(most, countReplies(row)), 1);
  const split = [response, ...grades, ...totals, ...others].filter((column) =>
    table.rows.some((row) => readItems(row, column)),
  );
  const dropped = count > 1 ? [...grades, ...totals].filter((column) => !split.includes(column)) : [];
  const uneven = (row: Row): string | undefined =>
    split.find((column) => (readItems(row, column)?.length ?? countReplies(row)) !== countReplies(row));
  const odd = table.rows.find(uneven);
  if (odd) {
    throw new TercetError({
      code: 'ambiguous-replies',
      what:
        `${quoted(response)} has ${countReplies(odd)} replies, ` +
        `and the list in ${quoted(uneven(odd) ?? '')} has another length.`,
      where: `${file}, ${odd.where}`,
      fix: 'Give each reply its own value, in the same order.',
    });
  }
  if (count > 1)
    note(`${file}: ${quoted(response)} lists ${count} replies to a question, so the file is ${count} runs.`);
  if (dropped.length > 0)
    note(`${file}: not used, for having one value for all the replies: ${listed(dropped)}.`);
  const pick = (row: Row, place: number): Row => {
    const picked = Object.fromEntries([
      ...split.map((column) => [column, (readItems(row, column) ?? [getCell(row, column)])[place] ?? null]),
      ...dropped.map((column) => [column, null]),
    ]);
    return {
      ...row,
      cells: { ...row.cells, ...picked },
      written: row.written && { ...row.written, ...picked },
    };
  };
  return Array.from({ length: count }, (_, place) => ({
    ...table,
    rows: table.rows.map((row) => pick(row, place)),
  }));
}
