// Prints the newest commit whose code has a site's `tercet-source` hash: npx tsx scripts/find-commit.ts HASH
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { hashSource } from '../src/release/packages.js';

const wanted = process.argv[2];
const scratch = mkdtempSync(join(tmpdir(), 'tercet-commits-'));
// With an index and a work tree of its own, git leaves the clone as it is.
const env = { ...process.env, GIT_INDEX_FILE: join(scratch, 'index'), GIT_WORK_TREE: scratch };
const git = (...args: string[]): string => execFileSync('git', args, { env, encoding: 'utf8' }).trim();

function hasWantedSource(commit: string): boolean {
  git('read-tree', '--reset', '-u', commit);
  mkdirSync(join(scratch, 'src'), { recursive: true });
  return hashSource(scratch) === wanted;
}

try {
  const found = git('rev-list', '--all').split('\n').find(hasWantedSource);
  if (found) console.log(found);
  else
    console.error(
      `No commit here has the source ${wanted}. Ask the publisher for the code that built the site.`,
    );
  process.exitCode = found ? 0 : 1;
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
