import { existsSync, readFileSync, renameSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { constants, gzip } from 'node:zlib';
import { namePart, PART_BYTES } from '../sealed/parts.js';
import { DraftFile, listStored, writeBytes } from './files.js';
import { LineFile } from './line-file.js';

/** A run with fewer rows, and no file in parts, keeps plain files that any tool reads. */
export const LARGE_RUN_ROWS = 1500;
/** Filtering passes over the short matches that hashes and salts give by chance, which cost more than they save. */
const GZIP = { level: 7, strategy: constants.Z_FILTERED, chunkSize: 1 << 20 };

/** One rename, so a kill finds the lines under one name or the other. */
function endPart(path: string): void {
  if (!existsSync(path)) return;
  if (statSync(path).size === 0) rmSync(path);
  else renameSync(path, namePart(path, listStored(path).length));
}

/** A LineFile that becomes the next part whenever it has grown large. */
export class PartedLineFile extends LineFile {
  override append(line: string): void {
    if (this.bytes >= PART_BYTES) {
      this.sync();
      this.close();
      endPart(this.path);
      this.bytes = 0;
    }
    super.append(line);
  }
}

/** A file of lines that appears whole or not at all, and in parts if it is large. */
export class PartedDraft {
  private readonly drafts: DraftFile[];
  private bytes = 0;

  constructor(private readonly path: string) {
    this.drafts = [new DraftFile(path)];
  }

  write(line: string): void {
    if (this.bytes >= PART_BYTES) {
      this.drafts.at(-1)?.finish();
      this.drafts.push(new DraftFile(namePart(this.path, this.drafts.length + 1)));
      this.bytes = 0;
    }
    this.drafts.at(-1)?.write(`${line}\n`);
    this.bytes += Buffer.byteLength(line) + 1;
  }

  commit(): void {
    const [first, ...later] = this.drafts;
    removeStored(this.path);
    for (const draft of later) draft.commit();
    // Readers look for the first part, so it comes last.
    first?.commit(later.length > 0 ? namePart(this.path, 1) : this.path);
  }

  discard(): void {
    for (const draft of this.drafts) draft.discard();
  }
}

/** From the end, so that a kill leaves no part that a later file could take for its own. */
export function removeStored(path: string): void {
  for (const part of listStored(path).reverse()) {
    rmSync(part.replace(/\.gz$/, ''), { force: true });
    rmSync(part, { force: true });
  }
}

async function compress(path: string): Promise<void> {
  endPart(path);
  for (const part of listStored(path)) {
    const plain = part.replace(/\.gz$/, '');
    if (part === plain) {
      writeBytes(`${plain}.draft`, await promisify(gzip)(readFileSync(plain), GZIP));
      renameSync(`${plain}.draft`, `${plain}.gz`);
    }
    rmSync(plain, { force: true });
  }
}

/** Compresses the files of a large run, or of its amendment, just before the ledger names them. */
export async function packRun(folder: string, names: string[], rows: number): Promise<void> {
  const paths = names.map((name) => join(folder, name));
  const isLarge =
    rows >= LARGE_RUN_ROWS || paths.some((path) => listStored(path).some((part) => part !== path));
  if (isLarge) await Promise.all(paths.map(compress));
}
