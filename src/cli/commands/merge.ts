import { type Declare, examples } from '../command.js';
import { say } from '../terminal.js';

async function merge(named: string | undefined): Promise<void> {
  const { mergeStudies } = await import('../../run/merge.js');
  const paths: string[] = [];
  for await (const { id, files, ledger } of mergeStudies('.', named)) {
    for (const file of files)
      say(`${id}: kept the arms, comparisons and expectations of both branches in ${file}.`);
    const runs = ledger?.branches.map((own) => own.join(', ') || 'no run');
    if (runs)
      say(
        `${id}: merged the ledger${runs.length > 1 ? `, with ${runs.join(' from one branch, and ')} from the other` : ''}.`,
      );
    paths.push(...files, ...(ledger ? [ledger.where] : []));
  }
  if (paths.length === 0) return say('Nothing to merge: no ledger or study.yaml has a conflict.');
  say(`Next: \`git add ${paths.join(' ')}\`, then \`git commit\` or \`git rebase --continue\`.`);
}

export const mergeCommand: Declare = (program) => {
  program
    .command('merge')
    .summary('Resolve a git conflict in a ledger')
    .description(
      'Join the ledgers of two git branches that ran different arms, and keep the arms of both in study.yaml. ' +
        'Run it when `git merge` or `git rebase` stops. No arm is called, and no run or hash changes.',
    )
    .argument('[study]', 'one study (default: all)')
    .addHelpText('after', examples('tercet merge', 'tercet merge filings'))
    .action(merge);
};
