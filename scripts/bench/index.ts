// `npm run bench` runs the usual benchmarks. `npm run bench -- NAME [options]` runs one of this folder's.
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const USUAL = ['instant', 'steady', 'scale', 'start-up', 'scorer', 'storage', 'site-size', 'audit'];
const names = readdirSync(new URL('.', import.meta.url))
  .flatMap((file) => /^(.*)\.ts$/.exec(file)?.[1] ?? [])
  .filter((name) => name !== 'index');

const [named, ...options] = process.argv.slice(2);
if (named !== undefined && !names.includes(named)) {
  console.error(`There is no benchmark "${named}". Use one of: ${names.join(', ')}.`);
  process.exit(2);
}
for (const name of named ? [named] : USUAL) {
  console.log(`\n# ${name}`);
  const script = fileURLToPath(new URL(`${name}.ts`, import.meta.url));
  const { status } = spawnSync(process.execPath, [...process.execArgv, script, ...options], {
    stdio: 'inherit',
  });
  if (status !== 0) process.exitCode = 1;
}
