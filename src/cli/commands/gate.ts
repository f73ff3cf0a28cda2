import { Option } from 'commander';
import { type Declare, examples } from '../command.js';
import type { GateFlags } from '../gating.js';

async function gate(named: string | undefined, flags: GateFlags): Promise<void> {
  const { studyIds } = await import('../../store/workspace.js');
  const { gateAndReport } = await import('../gating.js');
  process.exitCode = await gateAndReport('.', studyIds('.', named), flags);
}

export const gateCommand: Declare = (program) => {
  const failOn = new Option(
    '--fail-on <what>',
    'exit 1 too when an arm is really worse than its previous series',
  );
  const markdown = new Option(
    '--markdown',
    'a comment for a pull request or a CI job, without what is withheld',
  );
  program
    .command('gate')
    .summary('Say what publishes, what does not, and why')
    .description('Say what publishes, what does not, and why. It exits 1 when an arm does not pass.')
    .argument('[study]', 'one study (default: all)')
    .addOption(failOn.choices(['worse']))
    .option('--json', 'every run and claim, withheld ones too')
    .addOption(markdown.conflicts('json'))
    .option('--brief', 'one line for each arm')
    .option('--all', 'list every run, claim and warning')
    .addHelpText(
      'after',
      examples(
        'tercet gate',
        'tercet gate --fail-on worse --markdown > comment.md',
        "tercet gate filings --json | jq '.studies[0].claims[0]'",
      ),
    )
    .action(gate);
};
