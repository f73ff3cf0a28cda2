import { CsvError, type Options, parse } from 'csv-parse/sync';
import { TercetError } from '../schema/error.js';
import type { Line } from './grid.js';
import { beyond, LIMITS } from './limits.js';
import { lineEnds } from './wording.js';

/** The records that csv-parse reads, and the line of the record that stopped it, if one did. */
function splitWith(text: string, options: Options, file: string): { lines: Line[]; stoppedAt?: number } {
  const lines: Line[] = [];
  let number = 1;
  let cells = 0;
  try {
    parse(text, {
      ...options,
      record_delimiter: ['\r\n', '\n', '\r'],
      relax_column_count: true,
      // These two stop a row that never ends. The first counts bytes, and no delimiters.
      max_record_size: 3 * LIMITS.rowCharacters,
      ignore_last_delimiters: LIMITS.rowCharacters,
      on_record: (values: string[]) => {
        const characters = values.reduce((sum, value) => sum + value.length, values.length);
        if (characters > LIMITS.rowCharacters) throw beyond('rowCharacters', `${file}, line ${number}`);
        cells += values.length;
        if (cells > LIMITS.cells) throw beyond('cells', file);
        if (values.some(Boolean) && lines.push({ number, values }) > 2 * LIMITS.rows)
          throw beyond('rows', file);
        for (const value of values) number += lineEnds(value);
        number++;
        return null;
      },
    });
    return { lines };
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    if (error.code === 'CSV_MAX_RECORD_SIZE') throw beyond('rowCharacters', `${file}, line ${number}`);
    return { lines, stoppedAt: number };
  }
}

/** Reads RFC 4180, or else quotes as people type them: after a space, in a bare value, or after a backslash. */
export function splitLines(text: string, delimiter: string, file: string): Line[] {
  const regular = splitWith(text, { delimiter }, file);
  if (regular.stoppedAt === undefined) return regular.lines;
  const padded = splitWith(text, { delimiter, trim: true }, file);
  if (padded.stoppedAt === undefined) return padded.lines;
  if (text.includes('\\"')) {
    // Doubling is safer than csv-parse's `escape`, which would eat the backslash of `\frac`.
    const escaped = splitWith(text.replaceAll('\\"', '""'), { delimiter, trim: true }, file);
    if (escaped.stoppedAt === undefined) return escaped.lines;
  }
  const relaxed = splitWith(text, { delimiter, ltrim: true, relax_quotes: true }, file);
  // A quote that is never closed swallows the rows after it, up to the next quote.
  const swallowing = relaxed.lines.find(({ values }) =>
    values.some(
      (value) =>
        value.startsWith('"') && lineEnds(value) > 0 && !text.includes(`"${value.replaceAll('"', '""')}"`),
    ),
  );
  const stoppedAt = swallowing?.number ?? relaxed.stoppedAt;
  if (stoppedAt === undefined) return relaxed.lines;
  if (delimiter === '\t') {
    // Tab-separated files often have no quoting at all.
    const { lines } = splitWith(text, { delimiter, quote: false }, file);
    if (lines.every(({ values }) => values.length === lines[0]?.values.length)) return lines;
  }
  throw new TercetError({
    code: 'unclosed-quote',
    what: 'A value starts with a double quote that is not closed at its end.',
    where: `${file}, line ${stoppedAt}`,
    fix: 'Close the quote. Inside a quoted value, write a double quote twice.',
  });
}
