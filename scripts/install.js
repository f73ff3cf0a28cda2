// Lets `npm start` and `npm test` work in a fresh clone. It runs before any dependency is there.
import { spawnSync } from 'node:child_process';
import { statSync } from 'node:fs';

/** @param {string} path */
const changedAt = (path) => statSync(new URL(path, import.meta.url), { throwIfNoEntry: false })?.mtimeMs ?? 0;

if (changedAt('../node_modules/.package-lock.json') < changedAt('../npm-shrinkwrap.json')) {
  console.error('Installing dependencies with npm ci …');
  // No dependency needs its install script, and they take time.
  const { status } = spawnSync('npm ci --include=dev --no-audit --no-fund --ignore-scripts', {
    shell: true,
    stdio: 'inherit',
  });
  process.exitCode = status ?? 1;
}
