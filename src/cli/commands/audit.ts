import type { FullAuditOptions } from '../../site/audit.js';
import { type Declare, examples } from '../command.js';
import { addLimits, type LimitFlags } from '../limits.js';
import { EXIT, say } from '../terminal.js';
import { tuneForAudit } from '../tuning.js';

interface Flags extends Omit<FullAuditOptions, 'maxSeconds'>, LimitFlags {
  json?: boolean;
}

const addPath = (one: string, all: string[] = []): string[] => [...all, one];

async function run(site: string, { json, maxMb, ...flags }: Flags): Promise<void> {
  const [{ auditAndRebuild, wantsRebuild }, { adviseRebuild, faultLines, listSections, stateConclusion }] =
    await Promise.all([import('../../site/audit.js'), import('../../audit/report/text.js')]);
  tuneForAudit(wantsRebuild(flags));
  const { Progress } = await import('../progress.js');
  const progress = new Progress();
  const options: FullAuditOptions = { ...flags, maxMegabytes: maxMb };
  if (progress.live) options.onProgress = (done, total) => progress.show('Checking files', done, total);
  const report = await auditAndRebuild(site, options).finally(() => progress.clear());
  // Without a fault, only a rebuild that was asked for and not done keeps it from passing: it cannot tell.
  process.exitCode = report.ok ? EXIT.done : report.faultCount > 0 ? EXIT.negative : EXIT.badInput;
  if (json) return say(JSON.stringify(report, undefined, 2));
  for (const [heading, items] of listSections(report))
    say(`${heading}\n${items.map((item) => `  - ${item}\n`).join('')}`);
  for (const fault of report.faults) say(`fault: ${faultLines(fault).join('\n  ')}\n`);
  say(stateConclusion(report));
  for (const line of adviseRebuild(report)) say(line);
  if (report.faultCount === 0 && report.release) say(`Release hash: ${report.release}`);
}

export const auditCommand: Declare = (program) => {
  const command = program
    .command('audit')
    .description('Recompute every number of a published site from its own files, and rebuild its pages')
    .argument('[site]', "the site's folder or address", 'dist')
    .option('--study <id>', 'audit one study, and fetch only what it needs')
    .option('--expect <hash>', 'fail unless the site has this release hash')
    .option(
      '--since <older>',
      'show what changed since an older site or a saved ledger; can be repeated',
      addPath,
    )
    .option('--signers <file>', 'fail unless one of these allowed signers signed the site')
    .option('--authority <file>', 'verify timestamps against this root certificate; can be repeated', addPath)
    .option('--private <bundle>', 'check private grades with the folder that `export --private` wrote')
    .option('--rebuild', 'do not pass unless the site was built again and every byte compared')
    .option('--no-rebuild', 'check the numbers, and leave the pages unchecked')
    .option('--json', 'print the report as JSON');
  addLimits(command)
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
