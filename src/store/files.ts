import {
  closeSync,
  existsSync,
  fsyncSync,
  mkdirSync,
  openSync,
  readSync,
  renameSync,
  rmSync,
  writeFileSync,
  writeSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { lineBatches, type Open } from '../digest/lines.js';
import { listParts, openJoined } from '../sealed/parts.js';
import './engines.js';

const CHUNK_BYTES = 256 * 1024;

export function* readChunks(path: string): Generator<Uint8Array> {
  const descriptor = openSync(path, 'r');
  try {
    for (;;) {
      const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
      const length = readSync(descriptor, chunk);
      if (length === 0) return;
      yield chunk.subarray(0, length);
    }
  } finally {
    closeSync(descriptor);
  }
}

/** A file of a study's, which may be stored in parts. */
export const readStored: Open = openJoined(existsSync, readChunks);
export const listStored = (path: string): string[] => listParts(path, existsSync);
export const isStored = (path: string): boolean => listStored(path).length > 0;

/** The lines of a file that may not have been made yet. */
export const storedLines = (path: string): AsyncGenerator<string[]> =>
  lineBatches(isStored(path) ? readStored(path) : []);

export const openIn =
  (folder: string): Open =>
  (path) =>
    readStored(join(folder, path));

export const errorCode = (error: unknown): string | undefined => (error as NodeJS.ErrnoException)?.code;

/** Gives the number of bytes. A single write may take only some of them. */
export function writeAll(descriptor: number, text: string): number {
  const bytes = Buffer.from(text);
  for (let done = 0; done < bytes.length; ) done += writeSync(descriptor, bytes, done);
  return bytes.length;
}

/** Makes what was written to a file, if it is there, outlast a power cut. */
export function syncFile(path: string): void {
  if (!existsSync(path)) return;
  const descriptor = openSync(path, 'r+');
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** A file that appears whole or not at all. */
export class DraftFile {
  private readonly draft: string;
  private descriptor: number | undefined;
  private held = '';
  private isOver = false;

  constructor(readonly path: string) {
    mkdirSync(dirname(path), { recursive: true });
    this.draft = `${path}.draft`;
    this.descriptor = openSync(this.draft, 'w');
  }

  write(text: string): void {
    this.held += text;
    if (this.held.length > CHUNK_BYTES) this.flush();
  }

  private flush(): void {
    if (this.descriptor !== undefined) writeAll(this.descriptor, this.held);
    this.held = '';
  }

  /** Takes no more text, and frees its descriptor. */
  finish(): void {
    if (this.descriptor === undefined) return;
    this.flush();
    fsyncSync(this.descriptor);
    closeSync(this.descriptor);
    this.descriptor = undefined;
  }

  commit(path = this.path): void {
    this.finish();
    renameSync(this.draft, path);
    this.isOver = true;
  }

  /** Does nothing after `commit`. */
  discard(): void {
    if (this.isOver) return;
    if (this.descriptor !== undefined) closeSync(this.descriptor);
    this.descriptor = undefined;
    this.isOver = true;
    rmSync(this.draft, { force: true });
  }
}

/** For a file that counts only once the ledger names it. */
export function writeBytes(path: string, bytes: Uint8Array): void {
  mkdirSync(dirname(path), { recursive: true });
  const descriptor = openSync(path, 'w');
  try {
    writeFileSync(descriptor, bytes);
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

export function writeWhole(path: string, parts: Iterable<string>): void {
  const file = new DraftFile(path);
  try {
    for (const part of typeof parts === 'string' ? [parts] : parts) file.write(part);
    file.commit();
  } finally {
    file.discard();
  }
}
