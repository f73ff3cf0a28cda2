// The main job: run what lacks runs, gate, build the site and audit it.
import { main } from '../src/cli/main.js';
import { EXIT, say } from '../src/cli/terminal.js';

async function step(...args: string[]): Promise<number> {
  say(`\n$ tercet ${args.join(' ')}`);
  return main(args);
}

// A void run or an arm that does not pass withholds only its own part of the site.
const ran = await step('run');
if (ran === EXIT.badInput) process.exit(ran);
await step('gate', '--brief');
process.exitCode = (await step('publish')) || (await step('audit', 'dist')) || ran;
if (process.exitCode === EXIT.done) say('\nThe site is in dist/. To look at it: npm run preview');
