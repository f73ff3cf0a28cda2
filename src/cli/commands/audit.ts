import { setFlagsFromString } from 'node:v8';
import { InvalidArgumentError } from 'commander';
import type { AuditOptions } from '../../audit/node/index.js';
import { DEFAULT_LIMITS } from '../../audit/node/limits.js';
import { type Declare, examples } from '../command.js';
import { EXIT, say } from '../terminal.js';

interface Flags
  extends Pick<AuditOptions, 'expect' | 'since' | 'signers' | 'authority' | 'private' | 'maxSeconds'> {
  rebuild?: boolean;
  json?: boolean;
  maxMb: number;
}

const addPath = (one: string, all: string[] = []): string[] => [...all, one];

function positive(text: string): number {
  if (Number(text) > 0) return Number(text);
  throw new InvalidArgumentError('Give a number above 0.');
}

async function run(site: string, { json, maxMb, rebuild, ...flags }: Flags): Promise<void> {
  const [{ audit }, { faultLines, listSections, stateConclusion }] = await Promise.all([
    import('../../audit/node/index.js'),
    import('../../audit/report/text.js'),
  ]);
  // Left alone, V8 lets garbage grow to several times the questions that an audit holds.
  setFlagsFromString('--heap-growing-percent=10');
  setFlagsFromString('--semi-space-growth-factor=1');
  const { Progress } = await import('../progress.js');
  const progress = new Progress();
  const options: AuditOptions = { ...flags, maxMegabytes: maxMb };
  if (progress.live) options.onProgress = (done, total) => progress.show('Checking files', done, total);
  if (rebuild)
    options.rebuild = async () => (await import('../../site/regenerate.js')).rebuildAside(site, options);
  const report = await audit(site, options).finally(() => progress.clear());
  process.exitCode = report.ok ? EXIT.done : EXIT.negative;
  if (json) return say(JSON.stringify(report, undefined, 2));
  for (const [heading, items] of listSections(report))
    say(`${heading}\n${items.map((item) => `  - ${item}\n`).join('')}`);
  for (const fault of report.faults) say(`fault: ${faultLines(fault).join('\n  ')}\n`);
  say(stateConclusion(report));
  if (report.ok) say(`Release hash: ${report.release}`);
}

export const auditCommand: Declare = (program) => {
  program
    .command('audit')
    .description('Recompute every number of a published site from its own files')
    .argument('[site]', "the site's folder or address", 'dist')
    .option('--expect <hash>', 'fail unless the site has this release hash')
    .option(
      '--since <older>',
      'show what changed since an older site or a saved ledger; can be repeated',
      addPath,
    )
    .option('--signers <file>', 'fail unless one of these allowed signers signed the site')
    .option('--authority <file>', 'verify timestamps against this root certificate; can be repeated', addPath)
    .option('--private <bundle>', 'check private grades with the folder that `export --private` wrote')
    .option('--rebuild', 'also build the site again, and compare every byte')
    .option('--json', 'print the report as JSON')
    .option('--max-mb <size>', 'give up after reading this much', positive, DEFAULT_LIMITS.maxMegabytes)
    .option('--max-seconds <time>', 'give up after this long', positive, DEFAULT_LIMITS.maxSeconds)
    .addHelpText(
      'after',
      examples(
        'tercet audit dist',
        'tercet audit https://example.org/evals/ --expect 3f9a1c07be52',
        'tercet audit https://example.org/evals/ --since saved/ledger.jsonl',
      ),
    )
    .action(run);
};
