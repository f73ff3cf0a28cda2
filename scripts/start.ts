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
  /** Empty unless they were held back. */
  stdout: string;
  stderr: string;
}

type Stream = 'inherit' | 'pipe';

async function launch(args: string[], out: Stream = 'inherit', err: Stream = 'inherit'): Promise<Ended> {
  const child = spawn(process.execPath, [TERCET, ...args], { stdio: ['inherit', out, err] });
  const [stdout, stderr, [status]] = await Promise.all([
    child.stdout ? text(child.stdout) : '',
    child.stderr ? text(child.stderr) : '',
    once(child, 'close'),
  ]);
  return { status: status ?? EXIT.unfinished, stdout: stdout.trimEnd(), stderr };
}

/** Of a step whose output was held back, it shows only the last paragraph, unless the step fails. */
async function step(args: string[], begin = () => launch(args)): Promise<number> {
  say(`\n$ tercet ${args.join(' ')}`);
  const { status, stdout, stderr } = await begin();
  process.stderr.write(stderr);
  if (stdout) say(status === EXIT.done ? stdout.split('\n\n').at(-1) : stdout);
  return status;
}

// A void run or an arm that does not pass withholds only its own part of the site.
const ran = await step(isVerbose ? ['run'] : ['run', '--quiet']);
if (ran === EXIT.badInput) process.exit(ran);
// `gate` only reads, so it need not hold up the site.
const early = isVerbose ? undefined : launch(['publish'], 'pipe', 'pipe');
await step(['gate', isVerbose ? '--all' : '--brief']);
const audit = ['audit', 'dist'];
process.exitCode =
  (await step(['publish'], () => early ?? launch(['publish']))) ||
  (await step(audit, () => launch(audit, isVerbose ? 'inherit' : 'pipe'))) ||
  ran;
if (process.exitCode === EXIT.done) {
  say('\nThe site is in dist/. To look at it: npm run preview');
  if (!isVerbose)
    say('For every run and warning, and what the audit leaves unchecked: npm start -- --verbose');
}
