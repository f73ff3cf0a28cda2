import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { digestChunks } from '../digest/lines.js';
import { sha256 } from '../digest/sha256.js';
import type { History } from '../ledger/history.js';
import { mapTokens, tokenPath } from '../ledger/timestamps.js';
import { TercetError } from '../schema/error.js';
import { isStored, readStored, writeBytes } from '../store/files.js';

/** The two sides of a conflict, and the commits that they came from, in case it was marked as resolved. */
const SIDES = [':2', ':3', 'HEAD', 'MERGE_HEAD', 'REBASE_HEAD'];

/** A file as git has it in a commit or a stage. Empty where git has none. */
export const readFromGit = (folder: string, path: string, revision: string): Buffer =>
  spawnSync('git', ['cat-file', 'blob', `${revision}:./${path}`], { cwd: folder, maxBuffer: 2 ** 31 - 1 })
    .stdout ?? Buffer.alloc(0);

/** The version of a file that has this hash, on disk or on either branch. */
function findVersion(runsDir: string, path: string, hash: string): Uint8Array | undefined {
  const own = existsSync(join(runsDir, path)) ? readFileSync(join(runsDir, path)) : undefined;
  if (own && sha256(own) === hash) return own;
  for (const side of SIDES) {
    const bytes = readFromGit(runsDir, path, side);
    if (sha256(bytes) === hash) return bytes;
  }
  return undefined;
}

const holds = async (path: string, hash: string): Promise<boolean> =>
  isStored(path) && (await digestChunks(readStored(path))).sha256 === hash;

/** Tokens and amendments are named by a line's number, so both branches may have written one path. */
export async function settleFiles(
  { ledger, runs }: History,
  runsDir: string,
  runsWhere: string,
): Promise<void> {
  const tokens = mapTokens(ledger.lines);
  const twins = [...tokens].filter(([path, stamp]) => path !== tokenPath(stamp));
  for (const [path, stamp] of twins) {
    if (await holds(join(runsDir, path), stamp.token.sha256)) continue;
    const bytes = findVersion(runsDir, tokenPath(stamp), stamp.token.sha256);
    if (!bytes) {
      throw new TercetError({
        code: 'damaged-file',
        what: 'Both branches have a timestamp of this name, and git gave only one of them.',
        where: `${runsWhere}/${tokenPath(stamp)}`,
        fix: `Copy the other branch's file to ${runsWhere}/${path}, then run \`tercet merge\` again.`,
      });
    }
    writeBytes(join(runsDir, path), bytes);
  }
  for (const [, stamp] of twins) rmSync(join(runsDir, tokenPath(stamp)), { force: true });

  for (const { folder, files = {} } of [...runs.values()].flatMap(({ assessments }) => assessments)) {
    for (const [name, { sha256: hash }] of Object.entries(files)) {
      const path = `${folder}/${name}`;
      // One that neither branch has whole is the gate's to report.
      const bytes = (await holds(join(runsDir, path), hash)) ? undefined : findVersion(runsDir, path, hash);
      if (bytes) writeBytes(join(runsDir, path), bytes);
    }
  }
}
