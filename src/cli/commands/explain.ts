import { InvalidArgumentError } from 'commander';
import { type Declare, examples } from '../command.js';
import { EXIT, say, table, tell } from '../terminal.js';

const ROWS_SHOWN = 50;

function rowCount(text: string): number {
  if (text === 'all') return Number.POSITIVE_INFINITY;
  if (/^\d+$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Give a whole number, or "all".');
}

async function run(
  target: string,
  { site, at, json, rows }: { site?: string; at?: string; json?: boolean; rows?: number },
): Promise<void> {
  const [{ explain }, { buildBlocks }, { faultLines }] = await Promise.all([
    import('../../release/explain.js'),
    import('../../audit/explain/text.js'),
    import('../../audit/report/text.js'),
  ]);
  const explained = await explain(target, { site, at, rows: rows ?? (json ? undefined : ROWS_SHOWN) });
  const { from, explanation, faults, notes = [] } = explained;
  process.exitCode = faults.length > 0 ? EXIT.negative : EXIT.done;
  if (json) return say(JSON.stringify(explained, undefined, 2));
  if (site === undefined)
    tell(from === 'runs' ? 'From runs/, since no site here has it.' : `From the site in ${from}/.`);
  for (const note of notes) tell(note);
  for (const block of explanation ? buildBlocks(explanation) : []) {
    if (block.length > 0) say(typeof block === 'string' ? block : table(block));
  }
  for (const fault of faults) say(`\nfault: ${faultLines(fault).join('\n  ')}`);
  if (faults.length > 0)
    say("\nThe site's files do not bear out what it says. `tercet audit` lists every fault.");
}

export const explainCommand: Declare = (program) => {
  program
    .command('explain')
    .description('Show the formula and rows behind a claim, or the run behind a hash')
    .argument('<hash or claim>', 'a claim or a run, as ID or STUDY/ID, or the first characters of a hash')
    .option('--site <dir or URL>', 'the published site (default: dist/, and then the runs of this workspace)')
    .option('--at <hash>', 'as it stood at the line of the ledger with this hash')
    .option(
      '--rows <count>',
      `how many questions to list, or "all" (default: ${ROWS_SHOWN}; all with --json)`,
      rowCount,
    )
    .option('--json', 'print it as JSON')
    .addHelpText(
      'after',
      examples(
        'tercet explain baseline.invented',
        'tercet explain baseline.correct --at 8c1f52d0a7e4',
        'tercet explain 3f9a1c07be52 --site https://example.org/evals/',
      ),
    )
    .action(run);
};
