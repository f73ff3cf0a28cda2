import { cellToText, readFlag } from '../../../dataset/cell-text.js';
import { getCell, type Row, type Table } from '../../../dataset/index.js';
import { quoted } from '../../../dataset/wording.js';
import { asString } from '../../../digest/json.js';
import { TercetError } from '../../../schema/error.js';
import { type FoundRow, type ReadOptions, readTime, sumKnown } from '../found.js';
import type { OwnColumns, OwnRole } from './columns.js';
import { readNumbers } from './numbers.js';
import { readList } from './replies.js';

const NOTHING = /^(?:|none|null|nan|na|false|no|0|n\/a|-)$/i;

/** Makes the function that reads what a row records of its call. */
export function evidenceReader(
  table: Table,
  own: OwnColumns,
  options: ReadOptions,
  file: string,
): (row: Row) => Partial<FoundRow> {
  const readText = (row: Row, role: OwnRole): string => {
    const column = own[role];
    return column === undefined ? '' : cellToText(getCell(row, column));
  };
  const hasFailed = (row: Row): boolean => !NOTHING.test(readText(row, 'error'));
  const numbers = readNumbers(table, own, hasFailed, options, file);

  const untimed = table.rows.find(
    (row) => readText(row, 'timestamp') && !readTime(readText(row, 'timestamp')),
  );
  if (untimed) {
    const time = `${quoted(readText(untimed, 'timestamp'))} (${untimed.where})`;
    options.note(`${file}: a time such as ${time} is not kept. Write it as 2025-03-01T10:00:00Z.`);
  }

  const readCached = (row: Row): boolean | undefined => {
    const text = readText(row, 'cached');
    const flag = readFlag(text.replace(/^hit$/i, 'yes').replace(/^miss$/i, 'no'));
    if (flag !== undefined || NOTHING.test(text)) return flag;
    throw new TercetError({
      code: 'bad-flag',
      what: `${quoted(text)} in ${quoted(own.cached ?? '')} does not say whether a cache answered.`,
      where: `${file}, ${row.where}`,
      fix: 'Write yes or no there, or rename the column if it means something else.',
    });
  };

  return (row) => {
    const counted = numbers.get(row) ?? {};
    const responseId = readText(row, 'response_id');
    const at = readTime(readText(row, 'timestamp'));
    const passages = own.retrieved === undefined ? undefined : getCell(row, own.retrieved);
    return {
      at,
      ms: counted.ms ?? counted.seconds,
      finishReason: asString(readText(row, 'finish_reason')),
      model: asString(readText(row, 'model')),
      usage: {
        input: sumKnown([counted.input_tokens, counted.cache_read_tokens, counted.cache_write_tokens]),
        output: counted.output_tokens,
      },
      retrieved: passages ? (readList(passages) ?? [passages]).map(cellToText) : undefined,
      stamp: responseId && at ? `${responseId} ${at}` : undefined,
      cached: readCached(row),
      error: hasFailed(row) ? readText(row, 'error') : undefined,
    };
  };
}
