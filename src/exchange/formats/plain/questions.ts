import { cellToText } from '../../../dataset/cell-text.js';
import { findLayout } from '../../../dataset/choices/index.js';
import {
  buildQuestions,
  type Columns,
  findColumn,
  getCell,
  guessColumns,
  type Row,
  type Table,
} from '../../../dataset/index.js';
import { KEY_NAMES, LATER_NAMES, NAMES } from '../../../dataset/names.js';
import { LETTERS } from '../../../schema/choices.js';
import { type FoundRow, groupedBy, type ReadOptions } from '../found.js';
import { refuseRivalReferences } from './columns.js';

// Columns that are added for the dataset reader, under names that no file has.
const PLACE = '\0row';
const NO_REFERENCE = '\0reference';

export interface PlainQuestions {
  columns: Partial<Columns>;
  /** By the row's place in the table. Rows that a dataset would skip are absent. */
  asked: Map<number, Partial<FoundRow>>;
}

const readText = (row: Row | undefined, column: string | undefined): string =>
  row === undefined || column === undefined ? '' : cellToText(getCell(row, column));

/** The dataset reader speaks of settings in study.yaml, which an import has as options. */
export function nameOptions(text: string): string {
  return text
    .replace(/`columns: \{ (\w+): ([^}]+) \}`/g, '--$1 $2')
    .replace(/`columns\.(\w+)`/g, '--$1')
    .replace(
      /`(decimal|reference)(Mark|As|After):?([^`]*)`/g,
      (_, a, b, value) => `--${a}-${b.toLowerCase()}${value}`,
    )
    .replace(/ The flag is \S+$/, '');
}

function addColumns(row: Row, index: number): Row {
  const added = { [PLACE]: index, [NO_REFERENCE]: '-' };
  return { ...row, cells: { ...row.cells, ...added }, written: row.written && { ...row.written, ...added } };
}

/** Each row's question, read as a dataset's would be. */
export function readPlainQuestions(
  table: Table,
  free: string[],
  options: ReadOptions,
  file: string,
): PlainQuestions {
  const { response: _, ...given } = options.columns ?? {};
  const { edition, decimalMark, referenceAs, referenceAfter } = options;
  const idOnly = given.id ?? findColumn(free, NAMES.id);
  const hasQuestion = given.question || findColumn(free, [...LATER_NAMES.question, 'vars', 'item', 'doc']);
  if (idOnly !== undefined && !hasQuestion) {
    const asked = new Map(table.rows.map((row, index) => [index, { id: readText(row, idOnly) }]));
    return { columns: { id: idOnly }, asked };
  }
  const names = { ...NAMES, question: LATER_NAMES.question };
  const guessed = guessColumns(
    { columns: free, rows: table.rows },
    given,
    file,
    edition === 1 ? NAMES : names,
  );
  if (guessed.reference && given.reference === undefined)
    refuseRivalReferences(table, free, guessed.reference, file);
  const key = findColumn(
    free,
    KEY_NAMES.filter((name) => name !== 'key'),
  );
  const reference = guessed.reference ? given.reference : (key ?? NO_REFERENCE);
  // Ids are put back afterwards: a repeated id is a fault of the run, for `complete` to name.
  const named = { ...given, id: '', reference };
  const others = free.filter((column) => column !== guessed.id);
  const layout = findLayout({ ...table, columns: others }, guessed, { columns: given }, file);
  if (layout?.isWrongOnly) {
    named.choices = [''];
    options.note(
      `${file} does not show the order of its options, so a reply is graded by its text, and not by a letter.`,
    );
  }
  const dataset = buildQuestions(
    {
      ...table,
      columns: reference === NO_REFERENCE ? [...others, reference] : others,
      rows: table.rows.map(addColumns),
    },
    {
      columns: named,
      edition,
      decimalMark,
      referenceAs,
      referenceAfter,
      groupBy: options.groupBy,
      isAnswered: true,
    },
    file,
  );
  for (const remark of [...dataset.notes, ...dataset.warnings]) {
    const isMoot =
      remark.includes('\\u0000') ||
      (reference === NO_REFERENCE && remark.startsWith('One constant answer')) ||
      (guessed.id !== undefined && remark.includes('more than once'));
    if (!isMoot) options.note(`${file}: ${nameOptions(remark)}`);
  }
  const columns = { ...dataset.columns, id: guessed.id };
  if (reference === NO_REFERENCE) columns.reference = undefined;
  // A dataset may list a question twice. A file that repeats all of them holds one run several times.
  const firstId = (id: string): string => id.replace(/(?<=^q-\w+)-\d+$/, '');
  const repeats = [...groupedBy(dataset.questions, ({ id }) => firstId(id)).values()];
  const allRepeated = repeats.every(({ length }) => length > 1);
  const asked = new Map<number, Partial<FoundRow>>();
  for (const { id, question, history, context, choices, reference, fields } of dataset.questions) {
    const place = Number(fields?.[PLACE]);
    const row = table.rows[place];
    const first = Number(readText(row, columns.reference) || Number.NaN) - LETTERS.indexOf(String(reference));
    asked.set(place, {
      id: readText(row, columns.id) || (allRepeated ? firstId(id) : id),
      question,
      history,
      context,
      choices,
      firstOption: choices && (first === 0 || first === 1) ? first : undefined,
      reference: columns.reference !== undefined || reference === null ? reference : undefined,
    });
  }
  return { columns, asked };
}
