// Lets `npm start` and `npm test` work in a fresh clone. It runs before any dependency is there.
// With --to-run, a fresh clone gets only what tercet needs. The tools to test, lint and type it are half the download.
import { spawnSync } from 'node:child_process';
import { statSync } from 'node:fs';

/** @param {string} path */
const changedAt = (path) => statSync(new URL(path, import.meta.url), { throwIfNoEntry: false })?.mtimeMs ?? 0;

const hasTools = changedAt('../node_modules/vitest') > 0;
const wantsTools = hasTools || !process.argv.includes('--to-run');
const isStale = changedAt('../node_modules/.package-lock.json') < changedAt('../npm-shrinkwrap.json');

if (isStale || wantsTools !== hasTools) {
  const command = `npm ci --${wantsTools ? 'include' : 'omit'}=dev`;
  console.error(`Installing dependencies with ${command} …`);
  // No dependency needs its install script, and they take time.
  const { status } = spawnSync(`${command} --no-audit --no-fund --ignore-scripts`, {
    shell: true,
    stdio: 'inherit',
  });
  process.exitCode = status ?? 1;
}
