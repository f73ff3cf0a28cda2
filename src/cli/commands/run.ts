import { Option } from 'commander';
import { TercetError } from '../../schema/error.js';
import { type Declare, examples } from '../command.js';
import { amount, repeated, wholeNumber } from '../options.js';
import type { RunFlags } from '../running.js';
import { saveMemory } from '../tuning.js';

async function run(named: string | undefined, flags: RunFlags): Promise<void> {
  if (flags.newSeries && !flags.reason?.trim()) {
    throw new TercetError({
      code: 'no-reason',
      what: 'A new series is shown on the site, and needs a reason.',
      fix: 'Add --reason TEXT, such as --reason "The provider changed its model".',
    });
  }
  saveMemory();
  const { withStudies } = await import('../../run/session.js');
  const { runAndReport, tryAndReport } = await import('../running.js');
  const { limit } = flags;
  process.exitCode = await withStudies('.', named, (plans) =>
    limit === undefined ? runAndReport(plans, flags) : tryAndReport(plans, limit, flags),
  );
}

export const runCommand: Declare = (program) => {
  program
    .command('run')
    .summary('Run, grade, check and seal')
    .description(
      "Bring each arm up to the study's number of clean runs. " +
        'An unfinished run is continued, and no answered question is asked again.',
    )
    .argument('[study]', 'one study (default: all)')
    .option('--arm <id>', 'only this arm; may be repeated', repeated)
    .addOption(
      new Option('--limit <n>', 'a trial: ask n questions, print what the grader saw, and make no run')
        .argParser(wholeNumber)
        .conflicts('newSeries'),
    )
    .option('--max-cost <amount>', "stop before spending more than this, at the study's prices", amount)
    .option('--keep-going', 'try on after a void run, up to three void runs for each arm')
    .option('--quiet', 'print no line for a clean run, and leave the warnings about results to `gate`')
    .option('--no-early-stop', 'finish a run that is already certain to be void')
    .option('--new-series', 'supersede the runs so far, as when a provider changed its model')
    .addOption(
      new Option(
        '--extend',
        'where questions were only added, keep the answers so far and ask the new ones',
      ).conflicts(['newSeries', 'limit']),
    )
    .option('--waive <checks...>', 'publish without these checks, where a run holds no evidence for them')
    .option('--reason <text>', 'why; the ledger records it and the site shows it')
    .addHelpText(
      'after',
      examples(
        'tercet run',
        'tercet run filings --arm grounded --limit 5',
        'tercet run filings --extend',
        'tercet run filings --new-series --reason "The provider changed its model"',
      ),
    )
    .action(run);
};
