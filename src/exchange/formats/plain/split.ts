import { cellToText } from '../../../dataset/cell-text.js';
import { givenColumn } from '../../../dataset/columns.js';
import { findColumn, getCell, type Row, type Table } from '../../../dataset/index.js';
import { LATER_NAMES } from '../../../dataset/names.js';
import { listed, quoted } from '../../../dataset/wording.js';
import { TercetError } from '../../../schema/error.js';
import { groupedBy, type ReadOptions } from '../found.js';

const MODELS = ['model', 'modelname', 'modelid'];
const ARMS = ['arm', 'armname', ...MODELS];
const RUNS = ['run', 'runid', 'runindex', 'trial', 'epoch', 'repeat', 'repetition', 'attempt', 'seed'];

/** The rows of one run, with what the table calls its arm and the run. */
export interface Part {
  table: Table;
  arm?: string;
  run?: string;
}

export interface Split {
  parts: Part[];
  columns: { arms?: string; runs?: string };
}

const readText = (row: Row, column: string): string => cellToText(getCell(row, column)).normalize();

function groupRows(rows: Row[], column: string | undefined, file: string): [string | undefined, Row[]][] {
  if (column === undefined) return [[undefined, rows]];
  const groups = groupedBy(rows, (row) => readText(row, column));
  const [unnamed] = groups.get('') ?? [];
  if (!unnamed) return [...groups];
  throw new TercetError({
    code: 'empty-cell',
    what: `This row has nothing in ${quoted(column)}, so it belongs to no run.`,
    where: `${file}, ${unnamed.where}`,
    fix: 'Fill it in, or delete the row.',
  });
}

/** A column is taken unasked only where the table answers its questions again and again, and so is no one run. */
function guessColumns(table: Table, options: ReadOptions, file: string): Split['columns'] {
  const { armColumn, runColumn, columns: given = {} } = options;
  const free = table.columns.filter((column) => ![...Object.values(given), options.groupBy].includes(column));
  const key =
    given.id || findColumn(free, LATER_NAMES.id) || given.question || findColumn(free, LATER_NAMES.question);
  const repeats = (rows: Row[]): boolean =>
    key !== undefined &&
    2 * new Set(rows.map((row) => readText(row, key))).size < rows.length + 2 &&
    rows.length > 1;
  const findVarying = (names: string[], rows: Row[]): string | undefined =>
    names
      .map((name) => findColumn(free, [name]))
      .find((column) => column !== undefined && new Set(rows.map((row) => readText(row, column))).size > 1);
  const isMany = repeats(table.rows);
  const hasNoName = options.arm === undefined && findColumn(free, MODELS) === undefined;
  const guessed =
    (isMany ? findVarying(ARMS, table.rows) : undefined) ??
    (hasNoName ? findColumn(free, ['arm']) : undefined);
  const arms = armColumn
    ? givenColumn(table, armColumn, '--arm-column', file)
    : (armColumn ?? guessed) || undefined;
  if (runColumn !== undefined)
    return { arms, runs: runColumn ? givenColumn(table, runColumn, '--run-column', file) : undefined };
  const repeating = groupRows(table.rows, arms, file).find(([, rows]) => repeats(rows));
  return { arms, runs: repeating && findVarying(RUNS, repeating[1]) };
}

/** A mistyped name would be sealed as an arm that can never pass, and that withholds every other's accuracy. */
function refuseStrayArm(arms: [string | undefined, Row[]][], parts: Part[], file: string): void {
  const most = parts.reduce((size, { table }) => Math.max(size, table.rows.length), 0);
  const [arm = '', rows = []] = arms.find(([, own]) => 2 * own.length < most) ?? [];
  if (!rows[0]) return;
  throw new TercetError({
    code: 'stray-arm',
    what: `The arm ${quoted(arm)} has ${rows.length} of the ${most} rows of one run.`,
    where: `${file}, ${rows[0].where}`,
    fix: 'Mend its name if that is mistyped. Otherwise finish its run, or delete its rows.',
  });
}

/** A table of many arms or runs, as a table for each run. Any other is its own one part. */
export function splitTable(table: Table, options: ReadOptions, file: string): Split {
  const columns = guessColumns(table, options, file);
  const arms = groupRows(table.rows, columns.arms, file);
  if (arms.length > 1 && options.arm !== undefined) {
    throw new TercetError({
      code: 'other-system',
      what: `--arm names one arm, and ${quoted(columns.arms ?? '')} has ${arms.length}: ${listed(
        arms.map(([arm = '']) => arm),
        5,
      )}.`,
      where: file,
      fix: 'Leave --arm out. If that column names no arms, give --arm-column "".',
    });
  }
  // The model's name is still evidence for `one-model`.
  const isLeft = (column: string): boolean =>
    column !== columns.runs && (column !== columns.arms || findColumn([column], MODELS) !== undefined);
  const rest = table.columns.filter(isLeft);
  const parts = arms.flatMap(([arm, own]) =>
    groupRows(own, columns.runs, file)
      .sort(([a], [b]) => Number(a) - Number(b) || 0)
      .map(([run, rows]) => ({ arm, run, table: { ...table, columns: rest, rows } })),
  );
  refuseStrayArm(arms, parts, file);
  return { parts, columns };
}
