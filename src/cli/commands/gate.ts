import { Option } from 'commander';
import { type Declare, examples } from '../command.js';
import { EXIT, say, warn } from '../terminal.js';

interface Flags {
  json?: boolean;
  markdown?: boolean;
  all?: boolean;
  brief?: boolean;
}

/** Rows that `gate` grades under a newer edition to say what would move. More would make it slow. */
const MOST_PREVIEWED = 10_000;

async function gate(named: string | undefined, { json, markdown, brief, all = false }: Flags): Promise<void> {
  const { studyIds } = await import('../../store/workspace.js');
  const { gateWorkspace } = await import('../../run/standing.js');
  const { gateBrief, gateMarkdown, gateText } = await import('../report/gate.js');
  const { warningTexts } = await import('../report/warnings.js');
  const { describeOlderEdition } = await import('../report/edition.js');
  const formatReport = markdown ? gateMarkdown : brief ? gateBrief : gateText;
  const studies = [];
  for (const id of studyIds('.', named)) {
    const gated = await gateWorkspace('.', id, markdown ? 'public' : 'author');
    if (!json) say(`${studies.length > 0 ? '\n' : ''}${formatReport(gated, all)}`);
    if (!markdown && !brief) for (const text of await warningTexts(gated)) warn(text);
    if (!markdown && !brief && !json)
      for (const line of await describeOlderEdition(gated, MOST_PREVIEWED)) say(line);
    studies.push(gated.report);
  }
  if (json) say(JSON.stringify({ studies }, null, 2));
  const passes = studies.every(({ published, arms }) => published && arms.every((arm) => arm.passes));
  process.exitCode = passes ? EXIT.done : EXIT.negative;
}

export const gateCommand: Declare = (program) => {
  program
    .command('gate')
    .summary('Say what publishes, what does not, and why')
    .description('Say what publishes, what does not, and why. It exits 1 when an arm does not pass.')
    .argument('[study]', 'one study (default: all)')
    .option('--json', 'every run and claim, withheld ones too')
    .addOption(new Option('--markdown', 'a summary for a CI job, without what is withheld').conflicts('json'))
    .option('--brief', 'one line for each arm')
    .option('--all', 'list the claims of groups, details and usage too')
    .addHelpText('after', examples('tercet gate', "tercet gate filings --json | jq '.studies[0].claims[0]'"))
    .action(gate);
};
