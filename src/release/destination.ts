import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
} from 'node:fs';
import { basename, dirname, join, resolve, sep } from 'node:path';
import { HASH_FILE, SIGNATURE_FILE, SUMS_FILE } from '../audit/files/release-hash.js';
import { sha256, short } from '../digest/sha256.js';
import { TercetError } from '../schema/error.js';
import { RELEASE_FILE } from '../schema/release.js';
import { errorCode } from '../store/files.js';
import { lock } from '../store/lock.js';

/** A clone of the branch that a host serves keeps its history. */
const KEPT = '.git';
const HARMLESS = [KEPT, SUMS_FILE, SIGNATURE_FILE, '.DS_Store', 'Thumbs.db'];

const remove = (path: string): void => rmSync(path, { recursive: true, force: true });

/** Why replacing this would lose something that tercet did not make. */
function foreign(out: string, strict: boolean): string | undefined {
  if (!existsSync(out)) return undefined;
  if (!statSync(out).isDirectory()) return 'it is a file';
  if (`${realpathSync('.')}${sep}`.startsWith(`${out}${sep}`)) return 'it is, or holds, the current folder';
  const names = readdirSync(out);
  const held = names.filter((name) => !HARMLESS.includes(name));
  const marks = [RELEASE_FILE, HASH_FILE, SUMS_FILE].filter((name) => names.includes(name));
  if (marks.length < 2)
    return held.length > 0 || marks.length > 0
      ? 'it holds files, and is no site that tercet made'
      : undefined;
  if (!strict) return undefined;
  const sums = names.includes(SUMS_FILE) ? readFileSync(join(out, SUMS_FILE), 'utf8') : '';
  const own = new Set(sums.split('\n').map((line) => line.slice(66).split('/')[0]));
  const added = held.find((name) => !own.has(name));
  return added && `it holds ${added}, which tercet did not put there`;
}

function swap(fresh: string, out: string, aside: string): void {
  if (existsSync(out)) renameSync(out, aside);
  renameSync(fresh, out);
}

/** Puts right what a swap left half done, and clears the scratch folder. */
function settle(scratch: string, out: string): void {
  const aside = join(scratch, 'old');
  if (existsSync(aside) && !existsSync(out)) renameSync(aside, out);
  if (existsSync(join(aside, KEPT))) renameSync(join(aside, KEPT), join(out, KEPT));
  remove(scratch);
}

/**
 * Lets `build` fill a fresh folder beside `given`, then renames it into place. Where `build` throws or gives
 * false, or the process is killed, the old site stays whole. Without `strict`, files added to an old site go too.
 */
export async function replaceFolder(
  given: string,
  strict: boolean,
  build: (folder: string) => Promise<boolean>,
): Promise<void> {
  const out = existsSync(given) ? realpathSync(given) : resolve(given);
  const refuse = (why: string): TercetError =>
    new TercetError({
      code: 'foreign-folder',
      what: `The site cannot replace this folder: ${why}.`,
      where: given,
      fix: 'Give --out a new or empty folder, or move those files away first.',
    });
  const requireOwn = (): void => {
    const why = foreign(out, strict);
    if (why) throw refuse(why);
  };
  requireOwn();
  mkdirSync(dirname(out), { recursive: true });
  const unlock = await lock(dirname(out), basename(out));
  const scratch = join(dirname(out), `.dist-${short(sha256(basename(out)))}`);
  try {
    settle(scratch, out);
    const fresh = join(scratch, 'new');
    mkdirSync(fresh, { recursive: true });
    if (!(await build(fresh))) return;
    requireOwn();
    swap(fresh, out, join(scratch, 'old'));
  } catch (error) {
    const mounted = errorCode(error) === 'EBUSY' || errorCode(error) === 'EXDEV';
    throw mounted ? refuse('it is in use or a mount point, so it cannot be renamed') : error;
  } finally {
    settle(scratch, out);
    await unlock();
  }
}
