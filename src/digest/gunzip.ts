/** Takes a file in slices, and unpacks no more of it than is read. */
export type Gunzip = (slices: Uint8Array<ArrayBuffer>[]) => AsyncIterable<Uint8Array>;

async function* portable(slices: Uint8Array<ArrayBuffer>[]): AsyncGenerator<Uint8Array> {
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

export const gunzip: Gunzip = (slices) => engine(slices);
