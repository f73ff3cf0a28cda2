import { Option } from 'commander';
import { type Declare, examples } from '../command.js';
import { repeated } from '../options.js';
import { EXIT, printable, say, tell, warn } from '../terminal.js';

const FORMATS = ['csv', 'jsonl', 'markdown', 'latex', 'every-eval-ever'] as const;

interface Flags {
  format: (typeof FORMATS)[number];
  out?: string;
  private?: boolean;
  developer?: string[];
  site?: string;
  at?: string;
  metrics?: string[];
}

async function exportPrivate(named: string | undefined, out = 'private-bundle'): Promise<void> {
  const { writePrivateBundle } = await import('../../release/private-bundle.js');
  const { studies, files } = await writePrivateBundle('.', out, named);
  say(`Wrote the ${files} private files of ${studies.join(', ')} to ${out}. Do not publish that folder.`);
  say(`Whoever you give it to runs: tercet audit SITE --private ${out}`);
}

/** A pipe may end in a terminal or a log too. In JSON an escape is the same data, and in CSV it is not. */
function print(text: string, format: Flags['format']): void {
  const safe = text.split('\r\n').map(printable).join('\r\n');
  process.stdout.write(safe);
  if (format === 'csv' && safe !== text)
    warn('Control characters are shown as \\uXXXX. A file written with --out keeps them as they are.');
}

async function exportResults(
  named: string | undefined,
  { format, out, site, at, metrics, developer = [] }: Flags,
): Promise<void> {
  const { chooseMetrics, readPublished, WRITERS, writeEveryEvalEver } = await import(
    '../../exchange/export/index.js'
  );
  const { writeWhole } = await import('../../store/files.js');
  const { faultLines } = await import('../../audit/report/text.js');
  const {
    studies: all,
    publisher,
    faults,
  } = await readPublished('.', { study: named, site, at, note: tell });
  if (all.length === 0) {
    for (const fault of faults.summarise().faults) tell(`fault: ${faultLines(fault).join('\n  ')}`);
    const advice = (site ?? at) === undefined ? ' `tercet gate` says what is lacking.' : '';
    tell(
      faults.count > 0
        ? "The site's files do not bear out what it says, so nothing was exported. `tercet audit` lists every fault."
        : `Nothing passes the gate, so nothing was exported.${advice}`,
    );
    process.exitCode = EXIT.negative;
    return;
  }
  const studies = metrics ? chooseMetrics(all, metrics, tell) : all;
  const pairs = developer.map((text): [string, string] => {
    const sign = text.lastIndexOf('=');
    return [text.slice(0, Math.max(0, sign)), text.slice(sign + 1)];
  });
  const submitter = { publisher, developers: new Map(pairs), note: tell };
  if (format === 'every-eval-ever' && out !== undefined) {
    for (const path of await writeEveryEvalEver(studies, submitter, out)) say(path);
    return;
  }
  const text = WRITERS[format](studies, submitter);
  if (out !== undefined) {
    writeWhole(out, text);
    tell(`Wrote ${out}.`);
  } else print(text, format);
}

export const exportCommand: Declare = (program) => {
  program
    .command('export')
    .summary('Write the published results as tables or data')
    .description(
      'Write the results that the gate publishes, with denominators, bands and hashes. What is withheld is left out.',
    )
    .argument('[study]', 'one study (default: all)')
    .addOption(new Option('--format <format>', 'what to write').choices(FORMATS).default('csv'))
    .option(
      '--metrics <ids>',
      'only these, such as correct,invented; a table then has one row for each arm',
      repeated,
    )
    .option('--site <dir or URL>', "work the results out from a published site's files, with no workspace")
    .option('--at <hash>', 'as they stood at the line of the ledger with this hash')
    .option(
      '--out <path>',
      'a file instead of standard output; for every-eval-ever a folder, which gets the rows too',
    )
    .option(
      '--developer <[model=]name>',
      'for every-eval-ever, who made a model whose id has no slash',
      repeated,
    )
    .addOption(
      new Option(
        '--private',
        'a folder of what a private study keeps off its site, for an auditor',
      ).conflicts(['format', 'metrics', 'site', 'at']),
    )
    .addHelpText(
      'after',
      examples(
        'tercet export filings --format latex --out results.tex',
        'tercet export --site https://example.org/evals/ --at 8c1f52d0a7e4 --format latex --metrics correct',
        'tercet export --format every-eval-ever --out submission',
        'tercet export --private --out private-bundle',
      ),
    )
    .action((named: string | undefined, flags: Flags) =>
      flags.private ? exportPrivate(named, flags.out) : exportResults(named, flags),
    );
};
