import { relative } from 'node:path';
import type { Published, PublishOptions } from '../../site/publish.js';
import { type Declare, examples } from '../command.js';
import { EXIT, say, warn } from '../terminal.js';
import { tuneForBuild } from '../tuning.js';

/** A folder as a user would type it. */
export function shownPath(folder: string): string {
  const path = relative('.', folder);
  return path.startsWith('..') ? folder : path;
}

export function reportPublished({ studies, warnings, site }: Published): void {
  for (const warning of warnings) warn(warning);
  for (const { id, published, reasons, withheld } of studies) {
    const partly = withheld ? ', with accuracy and differences withheld' : '';
    say(`${id}: ${published ? `published${partly}` : 'not published'}`);
    for (const reason of reasons) say(`  ${reason}`);
  }
  if (!site) {
    say('\nNo arm passes the gate, so nothing was published. `tercet gate` says what the runs lack.');
    return;
  }
  say(`\nWrote ${site.files + 1} files to ${shownPath(site.folder)}`);
  say(`Release ${site.release}`);
}

async function sayNextSteps({ studies }: Published): Promise<void> {
  const { gateWorkspace } = await import('../../run/standing.js');
  const { nextStep } = await import('../report/gate.js');
  for (const { id } of studies) {
    const next = nextStep(await gateWorkspace('.', id, 'public'));
    if (next) say(`${id}: ${next}`);
  }
}

export const publishCommand: Declare = (program) => {
  program
    .command('publish')
    .summary('Gate, then build the site from what passes')
    .description('Gate every study, build the site from what passes, and put it in place of the old one.')
    .option('--out <dir>', 'a new or empty folder, or one that tercet made (default: dist)')
    .option('--base <path>', 'the path that the site is served under, such as /evals/')
    .option('--url <address>', "the site's whole address, for citations, metadata and the sitemap")
    .option('--sign <key>', 'sign SHA256SUMS with this private SSH key')
    .addHelpText(
      'after',
      examples('tercet publish', 'tercet publish --url https://example.org/evals/ --sign ~/.ssh/id_ed25519'),
    )
    .action(async (options: PublishOptions) => {
      const { publish } = await import('../../site/publish.js');
      tuneForBuild();
      const published = await publish(options);
      reportPublished(published);
      if (published.site) return;
      await sayNextSteps(published);
      process.exitCode = EXIT.negative;
    });
};
