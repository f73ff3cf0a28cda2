import { createReadStream } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import type { TableSettings } from '../schema/dataset.js';
import { TercetError } from '../schema/error.js';
import { damaged } from './damaged.js';
import { decode } from './decode.js';
import { beyond, checkShape, LIMITS } from './limits.js';
import type { Reading } from './reading.js';
import type { Table } from './table.js';

/** Given column names help to find the header below a title. */
export type TableOptions = TableSettings & Pick<Reading, 'columns' | 'edition'>;

const RESAVE = 'Save it as CSV, TSV, JSON, JSON Lines, Parquet or xlsx.';
const OTHER_FILES: [start: RegExp, what: string, fix: string][] = [
  [
    /^\xd0\xcf.\xe0/,
    'an old Excel workbook (.xls), or one with a password',
    'Save it as .xlsx with no password, or as CSV.',
  ],
  [/^version https:\/\/git-lfs/, 'a Git LFS pointer, not the data', 'Run `git lfs pull`.'],
  [
    /^\s*<(?:!doctype html|html)/i,
    'a web page',
    'Download the raw file, or export the sheet as CSV or xlsx.',
  ],
  [/^\s*<\?xml/, 'XML', RESAVE],
  [/^%PDF-/, 'a PDF', RESAVE],
  [/^(?:ARROW1|\xff\xff\xff\xff)/, 'an Arrow table', 'Save it with `to_parquet` or `to_json`.'],
  [/^(?:\x28\xb5\x2f\xfd|BZh\d1AY|\xfd7zXZ|7z\xbc\xaf)/, 'a compressed archive', 'Unpack it first.'],
];

export async function readBytes(path: string, file: string): Promise<Buffer> {
  try {
    const facts = await stat(path);
    if (facts.size > LIMITS.fileBytes) throw beyond('fileBytes', file);
    if (facts.isFile()) return await readFile(path);
    // A pipe has no size to check beforehand.
    const chunks: Buffer[] = [];
    let size = 0;
    for await (const chunk of createReadStream(path)) {
      size += chunk.length;
      if (size > LIMITS.fileBytes) throw beyond('fileBytes', file);
      chunks.push(chunk);
    }
    return Buffer.concat(chunks);
  } catch (error) {
    if (error instanceof TercetError) throw error;
    const { code = 'unknown' } = error as NodeJS.ErrnoException;
    const reasons: Record<string, string> = {
      ENOENT: 'The file does not exist.',
      EISDIR: 'This is a folder, not a file.',
    };
    throw new TercetError({
      code: code === 'ENOENT' ? 'file-not-found' : 'unreadable-file',
      what: reasons[code] ?? `The file cannot be read (${code}).`,
      where: file,
      fix: 'Check the path and its permissions. In a study, the path is relative to study.yaml.',
    });
  }
}

export async function gunzip(bytes: Buffer, file: string): Promise<Buffer> {
  const { gunzipSync } = await import('node:zlib');
  try {
    return gunzipSync(bytes, { maxOutputLength: LIMITS.unpackedBytes });
  } catch (error) {
    if (error instanceof RangeError) throw beyond('unpackedBytes', file);
    throw damaged('gzip', error, file);
  }
}

function unknownFormat(what: string, fix: string, file: string): TercetError {
  return new TercetError({ code: 'unknown-format', what: `The file is ${what}.`, where: file, fix });
}

/** Text copied from a chat comes in a Markdown fence. Its lines keep their numbers. */
function unfenced(text: string): string {
  const opening = /^\s*```\w*(?=[\r\n])/.exec(text)?.[0];
  if (opening === undefined || !text.trimEnd().endsWith('```')) return text;
  return opening.replace(/\S/g, '') + text.trimEnd().slice(opening.length, -3);
}

// The content decides the format, since files are often renamed.
async function parse(bytes: Buffer, options: TableOptions, path: string, file: string): Promise<Table> {
  const start = bytes.toString('latin1', 0, 64);
  if (start.startsWith('PAR1')) return (await import('./parquet.js')).readParquet(bytes, options, file);
  if (start.startsWith('PK\x03\x04')) return (await import('./xlsx.js')).readXlsx(bytes, options, file);
  const other = OTHER_FILES.find(([pattern]) => pattern.test(start));
  if (other) throw unknownFormat(other[1], other[2], file);

  const warnings: string[] = [];
  const text = unfenced(decode(bytes, options.encoding, file, warnings));
  const head = text.slice(0, 1024);
  if (head.includes('\0') && head.split(/[^\P{Cc}\0\s]/u).length > 3)
    throw unknownFormat('binary, not text', RESAVE, file);
  // A title such as "[draft] Questions" does not make a file JSON.
  const isJson =
    /^\s*(?:\{\s*["'}]|\[\s*[[{\]"])/.test(text) ||
    (/\.(?:json|jsonl|ndjson)(?:\.gz)?$/i.test(path) && /^\s*[[{/#]/.test(text));
  const table = isJson
    ? (await import('./json.js')).readJson(text, options, file)
    : (await import('./delimited.js')).readDelimited(text, options, file);
  return { ...table, warnings: [...warnings, ...table.warnings] };
}

/** Any supported file as named columns and rows. `shownAs` is the path that errors name. */
export async function readTable(path: string, options: TableOptions = {}, shownAs = path): Promise<Table> {
  let bytes = await readBytes(path, shownAs);
  if (bytes[0] === 0x1f && bytes[1] === 0x8b) bytes = await gunzip(bytes, shownAs);
  const table = await parse(bytes, options, path, shownAs);
  checkShape(table.rows.length, table.columns.length, shownAs);
  return table;
}
