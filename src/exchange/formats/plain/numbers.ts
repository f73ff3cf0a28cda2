import { cellToText } from '../../../dataset/cell-text.js';
import { readNumber } from '../../../dataset/decimal-mark.js';
import { getCell, type Row, type Table } from '../../../dataset/index.js';
import { quoted } from '../../../dataset/wording.js';
import { TercetError } from '../../../schema/error.js';
import type { ReadOptions } from '../found.js';
import type { OwnColumns } from './columns.js';

const MARKS = ['point', 'comma'] as const;
type Mark = (typeof MARKS)[number];

const TIMES = { ms: 1, seconds: 1000 };
const TOKENS = ['input_tokens', 'output_tokens', 'cache_read_tokens', 'cache_write_tokens'] as const;
type NumberRole = keyof typeof TIMES | (typeof TOKENS)[number];

const UNITS: [RegExp, number][] = [
  [/ms$/i, 1],
  [/(?:s|secs?|seconds?)$/i, 1000],
  [/min$/i, 60_000],
];

/** A cell's value under each decimal mark that it can have. Times are in milliseconds. */
interface Figure extends Partial<Record<Mark, number>> {
  row: Row;
  role: NumberRole;
  text: string;
  shown: string;
}

function readFigure(row: Row, role: NumberRole, column: string): Figure {
  const text = cellToText(getCell(row, column));
  const figure: Figure = { row, role, text, shown: `${quoted(text)} in ${quoted(column)}` };
  const usual = role === 'ms' || role === 'seconds' ? TIMES[role] : undefined;
  const [unit, scale] = (usual && UNITS.find(([name]) => name.test(text))) || [/tokens?$/i, usual];
  const stored = getCell({ where: '', cells: row.cells }, column);
  for (const mark of MARKS) {
    const value =
      typeof stored === 'number' ? stored : readNumber(text.normalize('NFKC').replace(unit, '').trim(), mark);
    if (value !== undefined && value >= 0 && (scale || Number.isInteger(value)))
      figure[mark] = value * (scale ?? 1);
  }
  return figure;
}

function refuseFigure({ row, shown }: Figure, fault: string, fix: string, file: string): TercetError {
  return new TercetError({
    code: 'bad-number',
    what: `${shown} ${fault}.`,
    where: `${file}, ${row.where}`,
    fix,
  });
}

/** The one mark that reads every figure. Where both do and differ, the file's other habits must settle it. */
function chooseMark(figures: Figure[], table: Table, file: string): Mark {
  const [notPoint, notComma] = MARKS.map((mark) => figures.find((figure) => figure[mark] === undefined));
  if (notPoint && notComma) {
    const fault = `needs a decimal comma, and ${notComma.shown} (${notComma.row.where}) a decimal point`;
    throw refuseFigure(notPoint, fault, 'Write all numbers in one way.', file);
  }
  if (notPoint || notComma) return notPoint ? 'comma' : 'point';
  // Spreadsheets use semicolons where the comma is the decimal mark. And few calls take a thousand seconds.
  const open = figures.find(
    ({ role, text, point, comma }) =>
      point !== comma &&
      (table.delimiter === ';' || (text.includes(',') && (role === 'seconds' || /[\d ]s/.test(text)))),
  );
  if (!open) return 'point';
  const fault = 'is ambiguous: its mark may be a decimal mark or separate thousands';
  throw refuseFigure(open, fault, 'Give --decimal-mark comma or --decimal-mark point.', file);
}

/** Each row's times and tokens. Only an empty cell, or one in a row that failed, may hold no number. */
export function readNumbers(
  table: Table,
  own: OwnColumns,
  hasFailed: (row: Row) => boolean,
  { decimalMark, note }: ReadOptions,
  file: string,
): Map<Row, Partial<Record<NumberRole, number>>> {
  const figures = (['ms', 'seconds', ...TOKENS] as const)
    .flatMap((role) => {
      const column = own[role];
      return column === undefined ? [] : table.rows.map((row) => readFigure(row, role, column));
    })
    .filter(
      ({ text, row, point, comma }) => text !== '' && !(hasFailed(row) && (point ?? comma) === undefined),
    );
  const unread = figures.find(
    (figure) => (decimalMark ? figure[decimalMark] : (figure.point ?? figure.comma)) === undefined,
  );
  if (unread) {
    const kind = unread.role in TIMES ? 'a time' : 'a whole number of tokens';
    const fault = `is not ${kind}${decimalMark ? `, with a decimal ${decimalMark}` : ''}`;
    throw refuseFigure(unread, fault, 'Write the number there, or leave the cell empty.', file);
  }
  const mark = decimalMark ?? chooseMark(figures, table, file);
  const converted = figures.find(
    ({ text, point, comma }) => point !== comma && (mark === 'comma' || text.includes(',')),
  );
  if (converted && !decimalMark) {
    const unit = converted.role in TIMES ? 'ms' : 'tokens';
    note(`${file}: the decimal mark is a ${mark}, so ${converted.shown} is ${converted[mark]} ${unit}.`);
  }
  const numbers = new Map<Row, Partial<Record<NumberRole, number>>>();
  for (const figure of figures)
    numbers.set(figure.row, { ...numbers.get(figure.row), [figure.role]: figure[mark] });
  return numbers;
}
