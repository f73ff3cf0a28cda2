import { gunzip } from '../digest/gunzip.js';
import type { Chunks, Open } from '../digest/lines.js';
import { TercetError } from '../schema/error.js';
import { RESTORE } from '../schema/stored.js';

/** A part ends with the line that takes it past this. Hosts refuse files of about three times as much. */
export const PART_BYTES = 8_000_000;

const PART = /\.\d{3,}\.jsonl(?:\.gz)?$/;

/** Parts count from 1: responses.001.jsonl, and responses.001.jsonl.gz once it is compressed. */
export const namePart = (path: string, number: number): string =>
  path.replace(/\.jsonl$/, `.${String(number).padStart(3, '0')}.jsonl`);

/** The file that this is a part of, or itself. */
export const nameWhole = (path: string): string => path.replace(PART, '.jsonl');

/** What holds a file's bytes, in order: its parts, and then the file itself, which in an open run is its end. */
export function listParts(path: string, has: (path: string) => boolean): string[] {
  const parts: string[] = [];
  while (path.endsWith('.jsonl')) {
    const plain = namePart(path, parts.length + 1);
    const found = [`${plain}.gz`, plain].find((one) => has(one));
    if (!found) break;
    parts.push(found);
  }
  return has(path) ? [...parts, path] : parts;
}

async function* unpack(chunks: Chunks, path: string): AsyncGenerator<Uint8Array> {
  const packed: Uint8Array[] = [];
  // Read to its end first, so that a changed file is reported as that.
  for await (const chunk of chunks) packed.push(chunk);
  try {
    yield* gunzip(packed);
  } catch {
    const what = 'The file cannot be decompressed.';
    throw new TercetError({ code: 'damaged-file', what, where: path, fix: RESTORE });
  }
}

async function* joinParts(parts: string[], open: Open): AsyncGenerator<Uint8Array> {
  for (const part of parts) yield* part.endsWith('.gz') ? unpack(open(part), part) : open(part);
}

/** Opens a file as one, however it is stored. Hashes are always of these bytes, and never of a part's. */
export const openJoined =
  (has: (path: string) => boolean, open: Open): Open =>
  (path) => {
    const parts = listParts(path, has);
    return parts.length > 0 && parts[0] !== path ? joinParts(parts, open) : open(path);
  };
