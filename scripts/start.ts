// The main job: run what lacks runs, gate, build the site and audit it. `npm start -- --verbose` prints all of it.
import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { EXIT, say } from '../src/cli/terminal.js';

const TERCET = fileURLToPath(new URL('../bin/tercet.js', import.meta.url));
const isVerbose = process.argv.includes('--verbose');

/** A step that sums up shows only its last paragraph, unless it fails. */
function step(args: string[], { sumsUp = false } = {}): number {
  say(`\n$ tercet ${args.join(' ')}`);
  const { status, stdout } = spawnSync(process.execPath, [TERCET, ...args], {
    stdio: ['inherit', sumsUp && !isVerbose ? 'pipe' : 'inherit', 'inherit'],
    encoding: 'utf8',
  });
  if (stdout) say(status === EXIT.done ? stdout.trimEnd().split('\n\n').at(-1) : stdout.trimEnd());
  return status ?? EXIT.unfinished;
}

// A void run or an arm that does not pass withholds only its own part of the site.
const ran = step(isVerbose ? ['run'] : ['run', '--quiet']);
if (ran === EXIT.badInput) process.exit(ran);
step(['gate', isVerbose ? '--all' : '--brief']);
process.exitCode = step(['publish'], { sumsUp: true }) || step(['audit', 'dist'], { sumsUp: true }) || ran;
if (process.exitCode === EXIT.done) {
  say('\nThe site is in dist/. To look at it: npm run preview');
  if (!isVerbose)
    say('For every run and warning, and what the audit leaves unchecked: npm start -- --verbose');
}
