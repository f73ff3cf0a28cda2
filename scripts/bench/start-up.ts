import { measure, median, print, ROOT, TERCET } from './support/measure.js';

const COMMANDS = {
  'node -e 0': ['-e', '0'],
  'tercet --help': [TERCET, '--help'],
  'tercet gate filings': [TERCET, 'gate', 'filings'],
};

for (const [name, args] of Object.entries(COMMANDS))
  print(
    name,
    median(7, () => measure(args, ROOT)),
  );
