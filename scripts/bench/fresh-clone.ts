// `npm start` in a fresh clone of the last commit, with its install, and the size of the site that it builds:
//   npm run bench -- fresh-clone [--beside CHECKOUT] [--rounds 1]
import { execFileSync, execSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { weighFolder } from '../../src/release/host-limits.js';
import { ROOT, scratch } from './support/measure.js';

interface Start {
  installing: number;
  seconds: number;
  files: number;
  bytes: number;
}

function start(checkout: string): Start {
  const cwd = mkdtempSync(join(scratch, 'clone-'));
  execFileSync('git', ['clone', '--quiet', resolve(checkout), cwd], { stdio: 'ignore' });
  const time = (command: string): number => {
    const began = performance.now();
    execSync(command, {
      cwd,
      stdio: 'pipe',
      env: { ...process.env, XDG_CACHE_HOME: join(cwd, 'node_modules/.cache') },
    });
    return (performance.now() - began) / 1000;
  };
  const installing = time('npm run prestart');
  const seconds = installing + time('npm start');
  const { files, bytes } = weighFolder(join(cwd, 'dist'));
  rmSync(cwd, { recursive: true });
  return { installing, seconds, files, bytes };
}

const { beside, rounds } = parseArgs({
  options: { beside: { type: 'string' }, rounds: { type: 'string', default: '1' } },
}).values;
for (let round = 0; round < Number(rounds); round++) {
  const [ours, theirs] = [start(ROOT), beside ? start(beside) : undefined];
  for (const [name, one] of Object.entries({ tercet: ours, 'the other checkout': theirs })) {
    if (!one) continue;
    const times = `${one.seconds.toFixed(1)} s, of which ${one.installing.toFixed(1)} s to install`;
    console.log(`${name.padEnd(20)}${times}; ${one.files} files, ${(one.bytes / 1e6).toFixed(1)} MB`);
  }
  if (theirs)
    console.log(`tercet takes ${(ours.seconds / theirs.seconds).toFixed(2)} times the other's time`);
}
