import { existsSync } from 'node:fs';
import { InvalidArgumentError, Option } from 'commander';
import type { ImportOptions } from '../../exchange/import/options.js';
import { type Declare, examples } from '../command.js';
import { addBetter, parseRanges } from '../score-options.js';
import { tell } from '../terminal.js';

type Columns = NonNullable<ImportOptions['columns']>;
type Flags = Omit<ImportOptions, 'waive' | 'note' | 'columns' | 'range'> &
  Columns & { waive?: string[]; range?: string[] };

function number(text: string): number {
  if (text.trim() !== '' && Number.isFinite(Number(text))) return Number(text);
  throw new InvalidArgumentError('Give a number, such as 0.5.');
}

async function importResults(files: string[], flags: Flags): Promise<void> {
  const { importFiles } = await import('../../exchange/import/index.js');
  const { parseWaivers } = await import('../../run/waive.js');
  const { reportImport } = await import('../report/import.js');
  const { id, question, reference, context, answerable, response, choices, ...rest } = flags;
  const named = Object.entries({ id, question, reference, context, answerable, response, choices });
  const isNewWorkspace = !existsSync('content');
  const notes = new Set<string>();
  const { range, files: more = [] } = flags.range ? parseRanges(flags.range) : {};
  const imported = await importFiles('.', [...files, ...more], {
    ...rest,
    range,
    waive: parseWaivers(flags.waive),
    columns: Object.fromEntries(named.filter(([, column]) => column !== undefined)),
    note: (text) => notes.add(text),
  });
  if (isNewWorkspace) (await import('../scaffold.js')).prepareForGit('.');
  for (const note of notes) tell(`note: ${note}`);
  process.exitCode = await reportImport(imported);
}

export const importCommand: Declare = (program) => {
  program
    .command('import')
    .summary("Seal another tool's results as runs")
    .description(
      'Seal the results of Inspect, promptfoo, lm-evaluation-harness, HELM or your own harness as runs, ' +
        'and write the study if there is none. A file that is already imported is not counted again.',
    )
    .argument('[files...]', 'logs, results, or folders of them; CSV or JSON Lines of answers')
    .requiredOption('--study <id>', 'the study to write, or to add to')
    .option('--arm <name>', "the arm of these runs (default: the model's name)")
    .option('--waive <checks...>', 'publish without these checks, where the source cannot support them')
    .option('--reason <text>', 'why, for the ledger, with --waive or --regrade')
    .option('--regrade', "use tercet's grader, and list the rows where the source's differs")
    .option('--scorer <name>', "which of the source's scorers, metrics, filters or columns counts")
    .option('--threshold <score>', 'the least score that counts as right', number)
    .option(
      '--score <name>',
      'keep this scorer, metric or column as a score; repeat it for more',
      (name: string, earlier: string[] = []) => [...earlier, name],
    )
    .optionsGroup('For a new study or arm:')
    .option(
      '--range <ends...>',
      'the least and greatest score, as 1,5, or as NAME=1,5 for one of several (default: 0,1)',
    )
    .option('--better <way>', 'lower, or NAME=lower, where a low score is the good one', addBetter)
    .option('--group-by <label>', 'give results by this column or metadata key too')
    .addOption(
      new Option('--access <access>', 'what the arm had').choices(['closed-book', 'context', 'tools']),
    )
    .option('--deterministic', 'its runs may have the same answers')
    .option('--min-ms-per-row <ms>', 'the time floor (default: 50)', number)
    .optionsGroup('Columns of a plain file, where the guess is wrong:')
    .option('--response <column>', 'the reply')
    .option('--arm-column <column>', 'the arm, in a table of many')
    .option('--run-column <column>', 'the run, trial or epoch, in a table of many')
    .option('--question <column>', 'the question')
    .option('--reference <column>', 'the right answer')
    .option('--context <column>', 'the record')
    .option('--answerable <column>', 'yes or no')
    .option('--id <column>', "the question's id")
    .option('--choices <columns...>', 'the options: one column that lists them, or a column for each')
    .optionsGroup('Where a plain file can be read in two ways:')
    .addOption(
      new Option('--decimal-mark <mark>', 'in times, tokens and references').choices(['comma', 'point']),
    )
    .addOption(
      new Option('--reference-as <way>', 'how a reference names an option').choices([
        'letter',
        'text',
        'from-0',
        'from-1',
      ]),
    )
    .addOption(
      new Option('--response-as <way>', 'how a reply that is a number does').choices([
        'text',
        'from-0',
        'from-1',
      ]),
    )
    .addOption(
      new Option('--reply-lists <way>', 'a list is a reply for each run, or one reply').choices([
        'runs',
        'text',
      ]),
    )
    .option('--reference-after <mark>', 'keep only what follows this mark in a reference, such as ####')
    .addHelpText(
      'after',
      examples(
        'tercet import logs/ --study popularity --waive registered no-leak grader-probes',
        'tercet import run1.csv run2.csv run3.csv --study filings --arm baseline',
        'tercet import helm/narrative_qa --study stories --score f1_score',
        'tercet import ratings.csv --study chat --score rating --range 1,5 --arm-column model --run-column trial',
      ),
    )
    .action(importResults);
};
