import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { ROOT } from '../support/needs.js';
import { workspace } from '../support/workspace.js';

/** Runs a script in namespaces of its own, where it may mount, or where not even root passes over permissions. */
const runApart = (flags, script, ...args) =>
  spawnSync('unshare', [flags, 'sh', '-c', script, 'sh', ...args], { encoding: 'utf8' });
const MOUNT = 'mount -t tmpfs -o ro none "$1/locked"';
const canMount = runApart('-rm', MOUNT, workspace({ 'locked/file': '' }).root).status === 0;

describe.skipIf(!canMount)('publishing to a folder that cannot be written', () => {
  it.each([
    ['a read-only disk', '-rm', MOUNT, 'its disk is read-only'],
    ['no permission', '-U', 'mkdir -m 555 "$1/locked/below"', 'you have no permission to write there'],
  ])('names the cause and the folder: %s', (_, flags, prepare, cause) => {
    const space = workspace({ 'locked/file': '' }).study('s', { arms: {} });
    const script = `${prepare} && cd "$1" && "$2" "$3" publish --out locked/below/dist`;
    const { status, stderr } = runApart(
      flags,
      script,
      space.root,
      process.execPath,
      join(ROOT, 'bin/tercet.js'),
    );
    expect(stderr).toContain(
      `error: The folder cannot be written: ${cause}.\n  in:  ${space.path('locked')}`,
    );
    expect(status).toBe(2);
  });
});
