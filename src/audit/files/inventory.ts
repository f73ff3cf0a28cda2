import { digestChunks, type FileDigest, hashing, readText } from '../../digest/lines.js';
import type { Faults } from '../report/faults.js';
import { CHANGED_LINE_ENDS, differsInLineEnds } from './line-ends.js';
import { SUMS_FILE } from './release-hash.js';
import { isSitePath, missing, type SiteFiles, softMissing } from './site-files.js';

export type Progress = (done: number, total: number, path: string) => void;

const SUM_LINE = /^([0-9a-f]{64}) {2}(?:\.\/)?(.+)$/;

export function parseSums(text: string, faults: Faults): Map<string, string> {
  const sums = new Map<string, string>();
  if (text.includes('\r\n')) faults.add('line-ends', SUMS_FILE, CHANGED_LINE_ENDS);
  const lines = text.split(/\r?\n/);
  if (lines.at(-1) === '') lines.pop();
  for (const [index, line] of lines.entries()) {
    const [, hash, path = ''] = SUM_LINE.exec(line) ?? [];
    const where = `${SUMS_FILE}, line ${index + 1}`;
    const values = { expected: 'a hash, two spaces and a path', found: line };
    if (!hash) faults.add('damaged-file', where, 'The line cannot be read.', values);
    else if (!isSitePath(path)) faults.add('bad-path', where, 'The path is not one inside the site.', values);
    else if (sums.has(path)) faults.add('damaged-file', where, `${path} is listed twice.`);
    else sums.set(path, hash);
  }
  return sums;
}

/** A site's files, each held to SHA256SUMS every time that it is read. So a host cannot serve two versions. */
export class Inventory {
  /** Of the files that were read to their end. */
  readonly digests = new Map<string, FileDigest>();

  constructor(
    readonly site: SiteFiles,
    readonly sums: ReadonlyMap<string, string>,
    readonly faults: Faults,
    private readonly options: { progress?: Progress; listedIn?: string } = {},
  ) {}

  async *open(path: string): AsyncGenerator<Uint8Array> {
    const { progress, listedIn = SUMS_FILE } = this.options;
    const expected = this.sums.get(path);
    if (!expected) throw missing(path, ` from ${listedIn}`);
    const file = hashing(this.site.open(path));
    yield* file.chunks;
    const digest = file.digest();
    const changed = digest.sha256 !== expected;
    if (changed && path !== 'index.html' && digest.sha256 === (await this.site.fallback?.())) {
      throw softMissing(path);
    }
    if (changed && (await differsInLineEnds(this.site.open(path), expected))) {
      this.faults.add('line-ends', path, CHANGED_LINE_ENDS);
    } else if (changed) {
      const values = { expected, found: digest.sha256 };
      this.faults.add('changed-file', path, `The file does not match its hash in ${listedIn}.`, values);
    }
    this.digests.set(path, digest);
    progress?.(this.digests.size, this.sums.size, path);
  }

  text(path: string): Promise<string> {
    return readText(this.open(path));
  }

  async digest(path: string): Promise<FileDigest> {
    return this.digests.get(path) ?? digestChunks(this.open(path));
  }

  /** Runs a step for each path, several at once where the site is far away. */
  async each(paths: Iterable<string>, step: (path: string) => Promise<unknown>): Promise<void> {
    const queue = [...paths].reverse();
    const work = async (): Promise<void> => {
      try {
        while (queue.length > 0) {
          const path = queue.pop() ?? '';
          await this.faults.attempt(path, () => step(path));
        }
      } finally {
        queue.length = 0;
      }
    };
    await Promise.all(Array.from({ length: this.site.width }, work));
  }
}
