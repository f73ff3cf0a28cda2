import { crc32, inflateRawSync } from 'node:zlib';
import { Decompress } from 'fzstd';
import { type Entry, fromBufferPromise } from 'yauzl';

const METHOD = { stored: 0, deflate: 8, zstd: 93 };

export interface ZipEntry {
  /** As the archive states it, so that a limit can be checked before any work. */
  size: number;
  /** Never gives more than `size` bytes. */
  unpack(): Buffer;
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

// yauzl itself knows no zstd, and checks no checksum.
function unpack(zip: Buffer, entry: Entry): Buffer {
  const { compressionMethod: method, uncompressedSize: size, relativeOffsetOfLocalHeader: offset } = entry;
  const start = offset + 30 + zip.readUInt16LE(offset + 26) + zip.readUInt16LE(offset + 28);
  let bytes = zip.subarray(start, start + entry.compressedSize);
  if (method === METHOD.deflate) bytes = inflateRawSync(bytes, { maxOutputLength: size + 1 });
  else if (method === METHOD.zstd) bytes = unzstd(bytes, size);
  else if (method !== METHOD.stored) throw new Error(`its compression method, ${method}, is unknown`);
  if (bytes.length !== size || crc32(bytes) !== entry.crc32)
    throw new Error('it does not match its checksum');
  return bytes;
}

/** The entries by name. Of two with one name the later counts, which is how Inspect replaces a sample. */
export async function readZip(bytes: Buffer): Promise<Map<string, ZipEntry>> {
  const end = bytes.lastIndexOf('PK\x05\x06', undefined, 'latin1');
  if (end < 0) throw new Error('it has no list of entries');
  // Some downloads add bytes after the archive, which yauzl would refuse.
  const zip = bytes.subarray(0, end + 22 + bytes.readUInt16LE(end + 20));
  const archive = await fromBufferPromise(zip, { decodeStrings: false, validateEntrySizes: false });
  const entries = new Map<string, ZipEntry>();
  for await (const entry of archive.eachEntry()) {
    entries.set(entry.fileNameRaw.toString(), {
      size: entry.uncompressedSize,
      unpack: () => unpack(zip, entry),
    });
  }
  return entries;
}
