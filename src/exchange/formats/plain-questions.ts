import { cellToText } from '../../dataset/cell-text.js';
import {
  buildQuestions,
  findColumn,
  getCell,
  guessColumns,
  type Row,
  type Table,
} from '../../dataset/index.js';
import { NAMES } from '../../dataset/names.js';
import { type FoundRow, groupedBy, type ReadOptions } from './found.js';

// Columns that are added for the dataset reader, under names that no file has.
const PLACE = '\0row';
const NO_REFERENCE = '\0reference';

/** Each row's question, read as a dataset's would be. Rows that a dataset would skip get none. */
export function readPlainQuestions(
  table: Table,
  free: string[],
  options: ReadOptions,
  file: string,
): Map<Row, Partial<FoundRow>> {
  const { response: _, ...given } = options.columns ?? {};
  const idOnly = given.id ?? findColumn(free, NAMES.id);
  const idOf = (row: Row, column?: string): string =>
    column === undefined ? '' : cellToText(getCell(row, column));
  if (
    idOnly !== undefined &&
    !given.question &&
    findColumn(free, [...NAMES.question, 'vars', 'item']) === undefined
  ) {
    return new Map(table.rows.map((row) => [row, { id: idOf(row, idOnly) }]));
  }
  const columns = guessColumns({ columns: free, rows: table.rows }, given, file);
  const rows = table.rows.map((row, index) => {
    const added = { [PLACE]: index, [NO_REFERENCE]: '-' };
    return {
      ...row,
      cells: { ...row.cells, ...added },
      written: row.written && { ...row.written, ...added },
    };
  });
  // Ids are put back afterwards: a repeated id is a fault of the run, for `complete` to name.
  const settings = {
    edition: 1,
    columns: { ...columns, id: '', reference: columns.reference ?? NO_REFERENCE },
  };
  const dataset = buildQuestions({ ...table, columns: [...free, NO_REFERENCE], rows }, settings, file);
  for (const warning of dataset.warnings) {
    if (columns.id === undefined || !warning.includes('more than once')) options.note(`${file}: ${warning}`);
  }
  // A dataset may list a question twice. A file that repeats all of them holds one run several times.
  const firstId = (id: string): string => id.replace(/(?<=^q-\w+)-\d+$/, '');
  const allRepeated = [...groupedBy(dataset.questions, ({ id }) => firstId(id)).values()].every(
    ({ length }) => length > 1,
  );
  return new Map(
    dataset.questions.map(({ id, question, context, reference, fields }) => {
      const row = table.rows[Number(fields?.[PLACE])] as Row;
      const known = columns.reference !== undefined || reference === null;
      return [
        row,
        {
          id: idOf(row, columns.id) || (allRepeated ? firstId(id) : id),
          question,
          context,
          reference: known ? reference : undefined,
        },
      ];
    }),
  );
}
