import { createHasher } from './sha256.js';

export interface FileDigest {
  sha256: string;
  bytes: number;
}

/** A file's bytes, in pieces, so that no step needs a whole run in memory. */
export type Chunks = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

/** Opens a file by its path below some folder. Reading a missing file throws. */
export type Open = (path: string) => Chunks;

const LINE_BREAK = 0x0a;
/** For whole lines. A decoder that never streams is several times as quick. */
const WHOLE = new TextDecoder('utf-8', { ignoreBOM: true });

/** Lines in batches: awaiting each line alone would cost more than parsing it. */
export async function* lineBatches(chunks: Chunks): AsyncGenerator<string[]> {
  const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
  let rest = '';
  for await (const chunk of chunks) {
    const [first, last] = [chunk.indexOf(LINE_BREAK), chunk.lastIndexOf(LINE_BREAK)];
    rest += decoder.decode(first < 0 ? chunk : chunk.subarray(0, first), { stream: first < 0 });
    if (first < 0) continue;
    const lines = WHOLE.decode(chunk.subarray(first, last)).split('\n');
    lines[0] = rest;
    rest = decoder.decode(chunk.subarray(last + 1), { stream: true });
    yield lines;
  }
  rest += decoder.decode();
  if (rest) yield [rest];
}

/** Passes the bytes on, and hashes them on the way. Ask for the digest once, after the last chunk. */
export function hashing(chunks: Chunks): { chunks: Chunks; digest(): FileDigest } {
  const hasher = createHasher();
  let bytes = 0;
  async function* pass(): AsyncGenerator<Uint8Array> {
    for await (const chunk of chunks) {
      hasher.update(chunk);
      bytes += chunk.length;
      yield chunk;
    }
  }
  return { chunks: pass(), digest: () => ({ sha256: hasher.hex(), bytes }) };
}

export async function digestChunks(chunks: Chunks): Promise<FileDigest> {
  const file = hashing(chunks);
  for await (const _ of file.chunks);
  return file.digest();
}

export async function readText(chunks: Chunks): Promise<string> {
  const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
  let text = '';
  for await (const chunk of chunks) text += decoder.decode(chunk, { stream: true });
  return text + decoder.decode();
}
