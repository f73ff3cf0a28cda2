import { closeSync, mkdirSync, openSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { RELEASE_FILE } from '../../schema/release.js';
import { isInput } from '../files/release.js';
import { HASH_FILE, SUMS_FILE } from '../files/release-hash.js';
import { isSitePath, type SiteFiles } from '../files/site-files.js';

const isNeeded = (path: string): boolean =>
  isSitePath(path) && (isInput(path) || [RELEASE_FILE, SUMS_FILE, HASH_FILE].includes(path));

/** Keeps a site's inputs in a folder as an audit reads them. */
export class Spool {
  /** The first failure to write. It stops the keeping, and never the reading. */
  error: unknown;
  private readonly kept = new Set<string>();
  private drafts = 0;

  /** Without a folder, nothing is kept. */
  constructor(private readonly findFolder: () => string | undefined) {}

  private attempt<Result>(write: () => Result): Result | undefined {
    try {
      return this.error ? undefined : write();
    } catch (error) {
      this.error = error;
      return undefined;
    }
  }

  private async *keep(site: SiteFiles, path: string, folder: string): AsyncGenerator<Uint8Array> {
    // A reader may stop early, and two may read one file at once.
    const draft = join(folder, `draft-${this.drafts++}`);
    const file = this.attempt(() => openSync(draft, 'w'));
    if (file === undefined) return yield* site.open(path);
    try {
      for await (const chunk of site.open(path)) {
        this.attempt(() => writeFileSync(file, chunk));
        yield chunk;
      }
    } finally {
      closeSync(file);
    }
    this.attempt(() => mkdirSync(dirname(join(folder, path)), { recursive: true }));
    this.attempt(() => renameSync(draft, join(folder, path)));
    this.kept.add(path);
  }

  watch(site: SiteFiles): SiteFiles {
    const open: SiteFiles['open'] = (path) => {
      const folder = isNeeded(path) && !this.kept.has(path) ? this.attempt(this.findFolder) : undefined;
      return folder ? this.keep(site, path, folder) : site.open(path);
    };
    return { ...site, open };
  }
}
