import { crc32, inflateRawSync } from 'node:zlib';
import { Decompress } from 'fzstd';
import { LIMITS } from '../../dataset/index.js';
import { TercetError } from '../../schema/error.js';

// Entries are unpacked one at a time, so the whole may be larger than any one of them.
const MOST_IN_ALL = 4 * LIMITS.unpackedBytes;
const IN_ZIP64 = 0xffffffff;
const METHOD = { stored: 0, deflate: 8, zstd: 93 };

export interface ZipEntry {
  method: number;
  crc: number;
  size: number;
  packed: number;
  offset: number;
}

const wide = (bytes: Buffer, at: number): number => Number(bytes.readBigUInt64LE(at));

function findDirectory(zip: Buffer): { start: number; count: number } {
  const end = zip.lastIndexOf('PK\x05\x06', undefined, 'latin1');
  if (end < 0) throw new Error('it has no list of entries');
  if (end >= 20 && zip.toString('latin1', end - 20, end - 16) === 'PK\x06\x07') {
    const end64 = wide(zip, end - 12);
    return { start: wide(zip, end64 + 48), count: wide(zip, end64 + 32) };
  }
  return { start: zip.readUInt32LE(end + 16), count: zip.readUInt16LE(end + 10) };
}

function widen(entry: ZipEntry, extra: Buffer): void {
  for (let at = 0; at + 4 <= extra.length; at += 4 + extra.readUInt16LE(at + 2)) {
    if (extra.readUInt16LE(at) !== 1) continue;
    const overflowed = (['size', 'packed', 'offset'] as const).filter((key) => entry[key] === IN_ZIP64);
    for (const [index, key] of overflowed.entries()) entry[key] = wide(extra, at + 4 + 8 * index);
  }
}

/** The entries by name. Of two with one name the later counts, which is how Inspect replaces a sample. */
export function zipEntries(zip: Buffer): Map<string, ZipEntry> {
  const entries = new Map<string, ZipEntry>();
  const { start, count } = findDirectory(zip);
  for (let index = 0, at = start; index < count; index++) {
    if (zip.toString('latin1', at, at + 4) !== 'PK\x01\x02') throw new Error('its list of entries is broken');
    const nameEnd = at + 46 + zip.readUInt16LE(at + 28);
    const extraEnd = nameEnd + zip.readUInt16LE(at + 30);
    const entry = {
      method: zip.readUInt16LE(at + 10),
      crc: zip.readUInt32LE(at + 16),
      packed: zip.readUInt32LE(at + 20),
      size: zip.readUInt32LE(at + 24),
      offset: zip.readUInt32LE(at + 42),
    };
    widen(entry, zip.subarray(nameEnd, extraEnd));
    entries.set(zip.toString('utf8', at + 46, nameEnd), entry);
    at = extraEnd + zip.readUInt16LE(at + 32);
  }
  return entries;
}

/** Refuses by the stated sizes, before any work. `unpack` then holds each entry to its stated size. */
export function checkSizes(entries: ZipEntry[], where: string): void {
  const total = entries.reduce((sum, { size }) => sum + size, 0);
  if (total <= MOST_IN_ALL && entries.every(({ size }) => size <= LIMITS.unpackedBytes)) return;
  throw new TercetError({
    code: 'unpacked-too-large',
    what: `Unpacked, the archive is over the limit of ${LIMITS.unpackedBytes / 2 ** 20} MiB for one entry, or ${MOST_IN_ALL / 2 ** 20} MiB for all.`,
    where,
    fix: 'Write a smaller log, for example one without images.',
  });
}

function unzstd(packed: Buffer, size: number): Buffer {
  const whole = Buffer.allocUnsafe(size);
  let length = 0;
  new Decompress((chunk) => {
    // This throws as soon as the entry outgrows its stated size.
    whole.set(chunk, length);
    length += chunk.length;
  }).push(packed, true);
  return whole.subarray(0, length);
}

export function unpack(zip: Buffer, { method, crc, size, packed, offset }: ZipEntry): Buffer {
  const start = offset + 30 + zip.readUInt16LE(offset + 26) + zip.readUInt16LE(offset + 28);
  let bytes = zip.subarray(start, start + packed);
  if (method === METHOD.deflate) bytes = inflateRawSync(bytes, { maxOutputLength: size + 1 });
  else if (method === METHOD.zstd) bytes = unzstd(bytes, size);
  else if (method !== METHOD.stored) throw new Error(`its compression method, ${method}, is unknown`);
  if (bytes.length !== size || crc32(bytes) !== crc) throw new Error('it does not match its checksum');
  return bytes;
}
