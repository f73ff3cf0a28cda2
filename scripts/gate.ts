import { main } from '../src/cli/main.js';

process.exitCode = await main(['gate', ...process.argv.slice(2)]);
