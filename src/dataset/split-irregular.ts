import { CsvError, parse } from 'csv-parse/sync';
import { TercetError } from '../schema/error.js';
import type { Line } from './grid.js';
import { beyond, LIMITS } from './limits.js';
import { lineEnds } from './wording.js';

/** The records that csv-parse reads, and the line of the record that stopped it, if one did. */
export function splitWith(
  text: string,
  options: {
    delimiter: string;
    trim?: boolean;
    ltrim?: boolean;
    relax_quotes?: boolean;
    quote?: false;
    escape?: string;
  },
  file: string,
): { lines: Line[]; stoppedAt?: number } {
  const lines: Line[] = [];
  let number = 1;
  let cells = 0;
  try {
    parse(text, {
      ...options,
      record_delimiter: ['\r\n', '\n', '\r'],
      relax_column_count: true,
      max_record_size: LIMITS.rowCharacters,
      on_record: (values: string[]) => {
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

/** Reads quotes as people type them: after a space, inside a bare value, or escaped by a backslash. */
export function splitIrregular(text: string, delimiter: string, file: string): Line[] {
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
