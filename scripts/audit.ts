import { main } from '../src/cli/main.js';

process.exitCode = await main(['audit', ...process.argv.slice(2)]);
