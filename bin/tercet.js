#!/usr/bin/env node
import { register } from 'tsx/esm/api';

// A closed pipe, as after `| head`, is no fault.
process.stdout.on('error', (/** @type {NodeJS.ErrnoException} */ error) => {
  if (error.code !== 'EPIPE') throw error;
  process.exit();
});

// The workspace's own tsconfig.json must not change how tercet is compiled.
register({ tsconfig: false });
const { main } = await import('../src/cli/main.js');
process.exitCode = await main(process.argv.slice(2));

// A user's module may hold a timer or a connection open for ever.
if (process.argv[2] === 'run') process.stderr.write('', () => process.stdout.write('', () => process.exit()));
