#!/usr/bin/env node
import { compiledMain } from './compiled.js';

// A closed pipe, as after `| head`, is no fault.
process.stdout.on('error', (/** @type {NodeJS.ErrnoException} */ error) => {
  if (error.code !== 'EPIPE') throw error;
  process.exit();
});

const compiled = process.env.TERCET_DEBUG ? undefined : await compiledMain();
// The workspace's own tsconfig.json must not change how tercet is compiled.
if (!compiled) (await import('tsx/esm/api')).register({ tsconfig: false });
const { main } = await import(compiled ?? '../src/cli/main.js');
process.exitCode = await main(process.argv.slice(2));

// A user's module may hold a timer or a connection open for ever.
if (process.argv[2] === 'run') process.stderr.write('', () => process.stdout.write('', () => process.exit()));
