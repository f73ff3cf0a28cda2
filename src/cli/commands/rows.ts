import { once } from 'node:events';
import type { RowsOptions } from '../../release/rows.js';
import { type Declare, examples } from '../command.js';
import { say } from '../terminal.js';

async function run(study: string, id: string, options: RowsOptions & { request?: boolean }): Promise<void> {
  const { readRows } = await import('../../release/rows.js');
  for await (const row of readRows(study, id, options)) {
    const values = options.request ? [...(row.turns ?? []), row].map(({ request }) => request) : [row];
    for (const value of values) say(JSON.stringify(value));
    if (process.stdout.writableNeedDrain) await once(process.stdout, 'drain');
  }
}

export const rowsCommand: Declare = (program) => {
  program
    .command('rows')
    .description("Print a run's requests and replies as JSON Lines, exactly as they were sent and received")
    .argument('<study>')
    .argument('<run>', 'such as baseline-1')
    .option('--id <question>', 'only the row of this question')
    .option('--request', 'only the body of each request')
    .option('--site <dir or URL>', 'read a published site, and not this workspace')
    .addHelpText(
      'after',
      examples(
        'tercet rows support baseline-1 | jq .reply',
        'tercet rows support baseline-1 --id q17 --request',
      ),
    )
    .action(run);
};
