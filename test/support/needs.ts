import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

/** Other people's data, read in place and never copied. */
export const DATA = process.env.TERCET_DATA ?? join(ROOT, '..', 'shared', 'data');

// `.ci/run` sets this, so that a missing tool fails there instead of skipping.
const REQUIRED = Boolean(process.env.TERCET_TEST_ALL);

/** For `describe.skipIf(lacksData)`. */
export const lacksData = !REQUIRED && !existsSync(DATA);

export function findProgram(...names) {
  for (const name of names) {
    const found = spawnSync('sh', ['-c', 'command -v "$0"', name], { encoding: 'utf8' });
    if (found.status === 0) return found.stdout.trim();
  }
  return undefined;
}

/** For `describe.skipIf(lacks('nginx'))`; any one of the names will do. */
export function lacks(...names) {
  return !REQUIRED && findProgram(...names) === undefined;
}
