// The main job: run what lacks runs, gate, build the site and audit it.
import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { EXIT, say } from '../src/cli/terminal.js';

const TERCET = fileURLToPath(new URL('../bin/tercet.js', import.meta.url));

function step(...args: string[]): number {
  say(`\n$ tercet ${args.join(' ')}`);
  return spawnSync(process.execPath, [TERCET, ...args], { stdio: 'inherit' }).status ?? EXIT.unfinished;
}

// A void run or an arm that does not pass withholds only its own part of the site.
const ran = step('run');
if (ran === EXIT.badInput) process.exit(ran);
step('gate', '--brief');
process.exitCode = step('publish') || step('audit', 'dist') || ran;
if (process.exitCode === EXIT.done) say('\nThe site is in dist/. To look at it: npm run preview');
