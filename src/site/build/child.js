// Runs Astro in the staged root. The pages' data arrives on standard input while Astro compiles them.
import { rmSync } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { deserialize, setFlagsFromString } from 'node:v8';
import { astroConfig, MODEL } from './config.js';

const root = process.cwd();
const parent = process.ppid;

function leave() {
  process.chdir('..');
  rmSync(root, { recursive: true, force: true, maxRetries: 3 });
  process.exit(1);
}
// A publish that was killed cannot clear its stage.
setInterval(() => process.ppid === parent || leave(), 500).unref();
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, leave);
Object.assign(globalThis, { [MODEL]: buffer(process.stdin).then(deserialize).catch(leave) });

// Most of this process's code runs once, and V8 would spend a quarter of its time on optimising it.
for (const flag of ['wasm-tier-up', 'wasm-dynamic-tiering', 'turbo-inlining'])
  setFlagsFromString(`--no-${flag}`);

const { build } = await import('astro');
// Links get their base from the release, so the files are laid out the same under any base.
await build({ ...astroConfig({ outDir: './pages', base: '/' }), root, configFile: false, logLevel: 'error' });
process.exit(0);
