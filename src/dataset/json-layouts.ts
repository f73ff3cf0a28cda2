import { TercetError } from '../schema/error.js';
import { readChat } from './cell-text.js';
import { readMessages } from './chats.js';
import { checkShape, LIMITS } from './limits.js';
import { LATER_NAMES, plainName, rolesNamed, TURNS } from './names.js';
import type { TableOptions } from './read-table.js';
import { isFirstEdition } from './reading.js';
import { type Cell, type Cells, isCells } from './table.js';
import { listed, quoted } from './wording.js';

const isRows = (value: Cell | undefined): value is Cell[] =>
  Array.isArray(value) && value.length > 0 && typeof value[0] === 'object' && value[0] !== null;

const isTexts = (value: Cell | undefined): boolean => Array.isArray(value) && typeof value[0] === 'string';

function isNamedRows(value: Cell | undefined, options: TableOptions): boolean {
  return isRows(value) && isCells(value[0]) && rolesNamed(Object.keys(value[0]), options.columns) > 1;
}

function zip(names: Cell[], values: Cell[]): Cells {
  return Object.fromEntries(names.map((name, index) => [String(name), values[index] ?? null]));
}

/** `{question: [...], answer: [...]}`, or pandas' default, where each list is an object keyed by row. */
function fromColumns(document: Cells, file: string): Cell[] | undefined {
  const names = Object.keys(document);
  const columns = Object.values(document);
  const [first] = columns;
  if (typeof first !== 'object' || first === null) return undefined;
  const keys = Object.keys(first);
  const isAlike = (column: Cell): boolean =>
    Array.isArray(first)
      ? Array.isArray(column) && column.length === keys.length
      : isCells(column) && keys.every((key) => Object.hasOwn(column, key));
  if (!columns.every(isAlike)) return undefined;
  checkShape(keys.length, names.length, file);
  return keys.map((key) =>
    zip(
      names,
      columns.map((column) => (column as Cells)[key] ?? null),
    ),
  );
}

/** `{"q1": {...}, "q2": {...}}`. The keys are ids, unless they only count the rows. */
function fromKeyed(document: Cells): Cell[] {
  const entries = Object.entries(document) as [string, Cells][];
  const counts = entries.every(([key], index) => key === String(index));
  return entries.map(([id, row]) => (counts || Object.hasOwn(row, 'id') ? row : { id, ...row }));
}

function chooseList(document: Cells, options: TableOptions, file: string): string | undefined {
  const { sheet } = options;
  const keys = Object.keys(document).filter((key) => isRows(document[key]) || isCells(document[key]));
  if (sheet !== undefined && keys.includes(sheet)) return sheet;
  const lists = keys.filter((key) => isRows(document[key]));
  const named = lists.filter((key) => isNamedRows(document[key], options));
  const candidates = named.length > 0 ? named : lists;
  if (candidates.length === 0) return keys.find((key) => /^(?:data|dataset|results?|questions)$/i.test(key));
  const usual = named.length > 0 ? undefined : lists.find((key) => key === 'data' || key === 'rows');
  if (sheet === undefined && (usual !== undefined || candidates.length === 1)) return usual ?? candidates[0];
  const trouble = sheet === undefined ? 'several lists of rows' : `no list called ${quoted(sheet)}`;
  throw new TercetError({
    code: 'which-sheet',
    what: `The file has ${trouble}: ${listed(candidates)}.`,
    where: file,
    fix: 'Set `sheet` to the one to read.',
  });
}

/** The rows of a file that is one JSON value, in any of the layouts that pandas and the hubs write. */
export function findItems(document: Cell, options: TableOptions, file: string): Cell[] {
  if (Array.isArray(document)) {
    // The rows endpoint of Hugging Face.
    return document.map((item) => (isCells(item) && 'row_idx' in item && item.row ? item.row : item));
  }
  if (!isCells(document) || Array.isArray(document.qas) || Array.isArray(document.paragraphs))
    return [document];
  const { columns, data } = document;
  if (Array.isArray(columns) && Array.isArray(data) && data.every(Array.isArray)) {
    checkShape(data.length, columns.length, file);
    return data.map((values) => zip(columns, values));
  }
  const keys = Object.keys(document);
  const holdsTurns = (key: string): boolean =>
    (TURNS.test(plainName(key)) && isTexts(document[key])) ||
    (LATER_NAMES.question.includes(plainName(key)) && readMessages(document[key]) !== undefined);
  const isDialogue = !isFirstEdition(options) && keys.some(holdsTurns);
  const holdsRows = isRows(document.questions) || keys.some((key) => isNamedRows(document[key], options));
  if (!holdsRows && keys.length <= LIMITS.columns && (rolesNamed(keys, options.columns) > 0 || isDialogue)) {
    // One chat or dialogue with as many references as turns only looks like columns.
    const isOneRow = keys.length === 1 || isDialogue || Object.values(document).some(readChat);
    return (isOneRow ? undefined : fromColumns(document, file)) ?? [document];
  }
  const key = chooseList(document, options, file);
  if (key !== undefined) {
    const rest = key === options.sheet ? { ...options, sheet: undefined } : options;
    return findItems(document[key] ?? null, rest, file);
  }
  const values = Object.values(document);
  if (values.length === 0 || values.every((value) => Array.isArray(value) && value.length === 0)) return [];
  const inner = Object.keys(values[0] ?? {});
  // Rows have columns in common. Objects that have none are the parts of one row.
  const isAlike =
    values.length === 1 || values.slice(1).some((row) => inner.some((name) => name in Object(row)));
  if (values.every(isCells) && isAlike && !inner.every((name) => /^\d+$/.test(name)))
    return fromKeyed(document);
  return fromColumns(document, file) ?? [document];
}
