import { main } from '../src/cli/main.js';

process.exitCode = await main(['run', ...process.argv.slice(2)]);
