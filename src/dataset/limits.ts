import { TercetError } from '../schema/error.js';

const MIB = 1024 * 1024;

export const LIMITS = {
  fileBytes: 256 * MIB,
  unpackedBytes: 256 * MIB,
  rowCharacters: 16 * MIB,
  rows: 1_000_000,
  columns: 2_000,
  cells: 20_000_000,
  nesting: 64,
} as const;

const count = (limit: keyof typeof LIMITS): string => LIMITS[limit].toLocaleString('en');
const SMALLER = 'Save the rows and columns that the study needs as a smaller file.';

const REFUSALS: Record<keyof typeof LIMITS, () => [code: string, what: string, fix: string]> = {
  fileBytes: () => [
    'file-too-large',
    `The file is over the limit of ${LIMITS.fileBytes / MIB} MiB.`,
    SMALLER,
  ],
  unpackedBytes: () => [
    'unpacked-too-large',
    `Unpacked, the file is over the limit of ${LIMITS.unpackedBytes / MIB} MiB.`,
    SMALLER,
  ],
  rowCharacters: () => [
    'row-too-large',
    `A row is over the limit of ${count('rowCharacters')} characters.`,
    'Shorten the row, or look for a quote that is never closed.',
  ],
  rows: () => ['too-many-rows', `The file is over the limit of ${count('rows')} rows.`, SMALLER],
  columns: () => ['too-many-columns', `The file is over the limit of ${count('columns')} columns.`, SMALLER],
  cells: () => ['too-many-cells', `The file is over the limit of ${count('cells')} cells.`, SMALLER],
  nesting: () => [
    'nested-too-deeply',
    `A value is nested beyond the limit of ${LIMITS.nesting} levels.`,
    'Flatten the value, or remove it.',
  ],
};

export function beyond(limit: keyof typeof LIMITS, where: string): TercetError {
  const [code, what, fix] = REFUSALS[limit]();
  return new TercetError({ code, what, where, fix });
}

/** Counts the text of each row, since a packed file can repeat one long value without growing. */
export function textMeter(file: string): (characters: number, where: string) => void {
  let total = 0;
  return (characters, where) => {
    total += characters;
    if (characters > LIMITS.rowCharacters) throw beyond('rowCharacters', `${file}, ${where}`);
    if (total > LIMITS.unpackedBytes) throw beyond('unpackedBytes', file);
  };
}

export function checkShape(rows: number, columns: number, file: string): void {
  if (rows > LIMITS.rows) throw beyond('rows', file);
  if (columns > LIMITS.columns) throw beyond('columns', file);
  if (rows * columns > LIMITS.cells) throw beyond('cells', file);
}
