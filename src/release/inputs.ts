import { closeSync, mkdirSync, openSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { type Chunks, type FileDigest, hashing } from '../digest/lines.js';

/** The files that a site is made from, hashed as they are written to its folder. */
export class Inputs {
  private readonly digests = new Map<string, FileDigest>();

  constructor(readonly folder: string) {}

  async add(path: string, content: Chunks | string): Promise<FileDigest> {
    const known = this.digests.get(path);
    if (known) return known;
    const target = join(this.folder, path);
    mkdirSync(dirname(target), { recursive: true });
    const source = hashing(typeof content === 'string' ? [Buffer.from(content)] : content);
    const file = openSync(target, 'w');
    try {
      for await (const chunk of source.chunks) writeFileSync(file, chunk);
    } finally {
      closeSync(file);
    }
    const digest = source.digest();
    this.digests.set(path, digest);
    return digest;
  }

  has(path: string): boolean {
    return this.digests.has(path);
  }

  list(): Record<string, FileDigest> {
    return Object.fromEntries([...this.digests].sort(([a], [b]) => (a < b ? -1 : 1)));
  }
}
