import { main } from '../src/cli/main.js';

process.exitCode = await main(['publish', ...process.argv.slice(2)]);
