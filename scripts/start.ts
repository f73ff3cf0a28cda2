// The main job: run what lacks runs, gate, build the site and audit it. `npm start -- --verbose` prints all of it.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { EXIT, say } from '../src/cli/terminal.js';

const TERCET = fileURLToPath(new URL('../bin/tercet.js', import.meta.url));
const isVerbose = process.argv.includes('--verbose');

interface Ended {
  status: number;
  /** Empty unless it was held back. */
  stdout: string;
}

async function launch(args: string[], isHeld: boolean): Promise<Ended> {
  const child = spawn(process.execPath, [TERCET, ...args], {
    stdio: ['inherit', isHeld ? 'pipe' : 'inherit', 'inherit'],
  });
  const [stdout, [status]] = await Promise.all([
    child.stdout ? text(child.stdout) : '',
    once(child, 'close'),
  ]);
  return { status: status ?? EXIT.unfinished, stdout: stdout.trimEnd() };
}

/** Of a step whose output was held back, it shows only the last paragraph, unless the step fails. */
async function step(args: string[], ending?: Promise<Ended>): Promise<number> {
  say(`\n$ tercet ${args.join(' ')}`);
  const { status, stdout } = await (ending ?? launch(args, false));
  if (stdout) say(status === EXIT.done && !isVerbose ? stdout.split('\n\n').at(-1) : stdout);
  return status;
}

// A void run or an arm that does not pass withholds only its own part of the site.
const ran = await step(isVerbose ? ['run'] : ['run', '--quiet']);
if (ran === EXIT.badInput) process.exit(ran);
// `gate` only reads, so it need not hold up the site.
const publishing = launch(['publish'], true);
await step(['gate', isVerbose ? '--all' : '--brief']);
const audit = ['audit', 'dist'];
process.exitCode = (await step(['publish'], publishing)) || (await step(audit, launch(audit, true))) || ran;
if (process.exitCode === EXIT.done) {
  say('\nThe site is in dist/. To look at it: npm run preview');
  if (!isVerbose)
    say('For every run and warning, and what the audit leaves unchecked: npm start -- --verbose');
}
