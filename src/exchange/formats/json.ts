import { createHash } from 'node:crypto';
import { decode } from '../../dataset/decode.js';
import { gunzip, readBytes } from '../../dataset/read-table.js';
import { parseJson } from '../../digest/json.js';
import { TercetError } from '../../schema/error.js';
import type { SourceFile } from './found.js';

const STRING_OR_CONSTANT = /"[^"\\]*(?:\\.[^"\\]*)*"|NaN|-?Infinity/g;

/** JSON as Python writes it, where NaN and Infinity may stand bare. Undefined where it is not JSON. */
export function pythonJson(text: string): unknown {
  const value = parseJson(text);
  if (value !== undefined || !/NaN|Infinity/.test(text)) return value;
  return parseJson(text.replace(STRING_OR_CONSTANT, (token) => (token.startsWith('"') ? token : 'null')));
}

export function damagedSource(looksLike: string, fault: string, where: string): TercetError {
  return new TercetError({
    code: 'damaged-file',
    what: `The file looks like ${looksLike}, but ${fault}.`,
    where,
    fix: 'Copy or download it again, or have its tool write it again.',
  });
}

export function wholeJson(text: string, looksLike: string, where: string): unknown {
  const value = pythonJson(text);
  if (value === undefined) throw damagedSource(looksLike, 'its JSON is damaged or cut short', where);
  return value;
}

export function jsonLines(text: string, looksLike: string, where: string): unknown[] {
  return text
    .split('\n')
    .flatMap((line, index) =>
      line.trim() ? [wholeJson(line, looksLike, `${where}, line ${index + 1}`)] : [],
    );
}

/** The hash is of the file as it is, and the bytes are unpacked where it is gzipped. */
export async function readSource(path: string): Promise<SourceFile & { bytes: Buffer }> {
  const raw = await readBytes(path, path);
  const sha256 = createHash('sha256').update(raw).digest('hex');
  return { path, sha256, bytes: raw[0] === 0x1f && raw[1] === 0x8b ? await gunzip(raw, path) : raw };
}

export async function readJsonFile(
  path: string,
  looksLike: string,
): Promise<SourceFile & { value: unknown }> {
  const { bytes, sha256 } = await readSource(path);
  return { path, sha256, value: wholeJson(decode(bytes, undefined, path, []), looksLike, path) };
}
