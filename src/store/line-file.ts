import { closeSync, existsSync, fstatSync, fsyncSync, ftruncateSync, openSync, readSync } from 'node:fs';
import { TercetError } from '../schema/error.js';
import { writeAll } from './files.js';

/** The length of a file up to its last line break. */
function wholeLines(descriptor: number): number {
  const block = Buffer.allocUnsafe(64 * 1024);
  for (let end = fstatSync(descriptor).size; end > 0; end -= block.length) {
    const from = Math.max(0, end - block.length);
    const at = block.subarray(0, readSync(descriptor, block, 0, end - from, from)).lastIndexOf('\n');
    if (at >= 0) return from + at + 1;
  }
  return 0;
}

/**
 * A file that only grows, by whole lines. Each line reaches the system before `append` returns, so a kill
 * loses none. Opening it drops a last line that a crash tore. It is made by its first line.
 */
export class LineFile {
  private descriptor: number | undefined;
  protected bytes = 0;

  constructor(readonly path: string) {
    if (existsSync(path)) this.open();
  }

  private open(): number {
    // Windows cannot cut a file that is open for appending.
    if (existsSync(this.path)) {
      const mending = openSync(this.path, 'r+');
      this.bytes = wholeLines(mending);
      if (this.bytes < fstatSync(mending).size) ftruncateSync(mending, this.bytes);
      closeSync(mending);
    }
    this.descriptor = openSync(this.path, 'a');
    return this.descriptor;
  }

  append(line: string): void {
    const descriptor = this.descriptor ?? this.open();
    try {
      this.bytes += writeAll(descriptor, `${line}\n`);
    } catch (error) {
      // The next append opens it again, which cuts off the part that was written.
      this.close();
      throw error;
    }
  }

  /** Makes the lines outlast a power cut, and makes sure that nobody else wrote any. */
  sync(): void {
    if (this.descriptor === undefined) return;
    fsyncSync(this.descriptor);
    if (fstatSync(this.descriptor).size !== this.bytes) throw changedMeanwhile(this.path);
  }

  close(): void {
    if (this.descriptor !== undefined) closeSync(this.descriptor);
    this.descriptor = undefined;
  }
}

export function changedMeanwhile(where: string): TercetError {
  return new TercetError({
    code: 'busy',
    what: 'Another program changed this file while tercet was writing it.',
    where,
    fix: 'Let the other program finish, then run the command again.',
  });
}
