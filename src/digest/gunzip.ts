/** Takes a file in pieces, and unpacks no more of it than is read. */
export type Gunzip = (pieces: Uint8Array[]) => AsyncIterable<Uint8Array>;

/** A browser unpacks at once all that it is handed. */
const SLICE_BYTES = 64 * 1024;

async function* portable(pieces: Uint8Array[]): AsyncGenerator<Uint8Array> {
  const slices: Uint8Array<ArrayBuffer>[] = [];
  for (const piece of pieces) {
    for (let at = 0; at < piece.length; at += SLICE_BYTES)
      slices.push(new Uint8Array(piece.subarray(at, at + SLICE_BYTES)));
  }
  const packed = new ReadableStream<BufferSource>({
    pull(stream) {
      const slice = slices.shift();
      if (slice) stream.enqueue(slice);
      else stream.close();
    },
  });
  const reader = packed.pipeThrough(new DecompressionStream('gzip')).getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
  } finally {
    await reader.cancel().catch(() => undefined);
  }
}

let engine: Gunzip = portable;

/** Node hands in its own streams, which take a third of the time. */
export function useGunzip(faster: Gunzip): void {
  engine = faster;
}

export const gunzip: Gunzip = (pieces) => engine(pieces);
