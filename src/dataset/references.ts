import { TercetError } from '../schema/error.js';
import type { Reference } from '../schema/question.js';
import { readAnswers, readChat } from './cell-text.js';
import { type Columns, getCell } from './columns.js';
import { withDecimalPoint } from './decimal-mark.js';
import { printedList } from './printed-lists.js';
import { isFirstEdition, type Reading } from './reading.js';
import { type Cell, isCells, type Row, type Table } from './table.js';
import { listed, quoted } from './wording.js';
import { findMarkedAnswer } from './worked.js';

export interface Found {
  reference: Reference;
  /** Before its decimal mark was changed, which is how an option has it. */
  written: Reference;
  /** Whether the layout itself says "no answer", where other files could have a gap. */
  saysNone: boolean;
  isNumber: boolean;
  /** It is the answer that a worked solution marks: the only one, or the last of several. */
  worked?: 'only' | 'last';
}

function hasPrintedLists(table: Table, column: string): boolean {
  let some = false;
  for (const row of table.rows) {
    const cell = getCell(row, column) ?? '';
    if (typeof cell !== 'string') return false;
    if (cell.trim() === '') continue;
    if (printedList(cell.trim()) === undefined) return false;
    some = true;
  }
  return some;
}

/** Makes the function that reads one row's reference. */
export function referenceReader(
  table: Table,
  columns: Columns,
  settings: Reading,
  file: string,
  warnings: string[],
): (row: Row) => Found {
  const column = columns.reference;
  if (column === undefined)
    return () => ({ reference: null, written: null, saysNone: false, isNumber: false });
  const { aliasSeparator, referenceAfter, decimalMark } = settings;
  // A file that can hold real lists has no need to print them.
  const isText = ['csv', 'tsv', 'xlsx'].includes(table.format);
  const lists = settings.referenceLists ?? (isText && hasPrintedLists(table, column));
  if (lists && settings.referenceLists === undefined) {
    warnings.push(
      `Every reference in ${quoted(column)} is written as a list, so each is read as a list of aliases. ` +
        'If the list itself is the answer, set `referenceLists: false`.',
    );
  }
  const findsMarked = referenceAfter === undefined && !isFirstEdition(settings);
  const isJson = table.format === 'json' || table.format === 'jsonl';
  const parent = column.replace(/\.text$/, '');

  const saysNone = (row: Row, cell: Cell | undefined): boolean => {
    // Null is how tercet's own format says it, and an empty `text` is how SQuAD on Hugging Face does.
    if (cell === null) return isJson && column === 'reference';
    const answers = isCells(cell) ? cell : getCell(row, parent);
    return (
      isCells(answers) &&
      Array.isArray(answers.text) &&
      answers.text.length === 0 &&
      'answer_start' in answers
    );
  };

  return (row) => {
    let cell = getCell(row, column);
    if (column === columns.question) cell = readChat(cell)?.replied;
    if (lists && typeof cell === 'string') cell = printedList(cell.trim()) ?? cell;
    let answers = readAnswers(cell);
    if (answers === undefined) {
      const keys = Object.keys([cell].flat(8).find(isCells) ?? {});
      throw new TercetError({
        code: 'bad-reference',
        what: `The reference in ${quoted(column)} is an object with the keys ${listed(keys)}, not text or a list.`,
        where: `${file}, ${row.where}`,
        fix: `Name the part to use, as in \`columns: { reference: ${column}.${keys[0] ?? 'text'} }\`.`,
      });
    }
    const marked = findsMarked ? answers.map(findMarkedAnswer) : [];
    const worked = marked.some((one) => one?.hasRival) ? 'last' : marked.some(Boolean) ? 'only' : undefined;
    if (worked) answers = [...new Set(answers.map((text, index) => marked[index]?.answer ?? text))];
    if (referenceAfter) answers = answers.map((text) => text.split(referenceAfter).at(-1)?.trim() ?? '');
    if (aliasSeparator)
      answers = answers.flatMap((text) => text.split(aliasSeparator).map((alias) => alias.trim()));
    if (referenceAfter || aliasSeparator) answers = [...new Set(answers.filter(Boolean))];
    const isNumber =
      typeof getCell({ where: '', cells: row.cells }, column) === 'number' ||
      row.stored?.has(column) === true;
    const written = answers;
    if ((decimalMark === 'comma' || decimalMark === ',') && !isNumber)
      answers = answers.map(withDecimalPoint);
    const [first] = answers;
    if (first === undefined)
      return { reference: null, written: null, saysNone: saysNone(row, cell), isNumber };
    return {
      reference: answers.length > 1 || typeof cell === 'object' ? answers : first,
      written,
      worked,
      saysNone: false,
      isNumber,
    };
  };
}
