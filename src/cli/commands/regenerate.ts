import { TercetError } from '../../schema/error.js';
import { type Declare, examples } from '../command.js';
import { addLimits, type LimitFlags } from '../limits.js';
import { EXIT, say, tell } from '../terminal.js';
import { tuneForBuild } from '../tuning.js';
import { shownPath } from './publish.js';

const LISTED = 10;

interface Flags extends LimitFlags {
  out: string;
}

async function rebuild(site: string, { maxMb, ...flags }: Flags): Promise<void> {
  const options = { ...flags, maxMegabytes: maxMb };
  const { regenerate } = await import('../../site/regenerate.js');
  tuneForBuild();
  const { CLAIMS_FILE } = await import('../../schema/release.js');
  const { nameDataFile } = await import('../../schema/data-parts.js');
  const { folder, release, differing, versions, install } = await regenerate(site, options);
  say(`Rebuilt the site in ${shownPath(folder)}`);
  say(`Release ${release}`);
  if (versions.length > 0) say(`It was published with other versions: ${versions.join('; ')}.`);
  if (differing.length === 0)
    return say("Every file has the hash that the site's SHA256SUMS lists: the same, byte for byte.");

  const sameClaims = !differing.map(nameDataFile).includes(CLAIMS_FILE);
  const claims = sameClaims ? 'are the same' : 'differ too';
  say(`Files that differ from the published ones: ${differing.length}. The claims ${claims}.`);
  if (install && sameClaims) return say(`The same bytes need the tercet that built the site. ${install}`);
  for (const path of differing.slice(0, LISTED)) say(`  ${path}`);
  if (differing.length > LISTED) say('  …');
  say('The published files are not what their own inputs give. `tercet audit` checks their numbers.');
  process.exitCode = EXIT.negative;
}

export const regenerateCommand: Declare = (program) => {
  const command = program
    .command('regenerate')
    .summary('Rebuild a published site from its own files')
    .description(
      'Rebuild a site from its published files alone, with no model and no workspace, and compare the two.',
    )
    .argument('<site>', "the site's folder or address")
    .requiredOption('--out <dir>', 'a new or empty folder, or one that tercet made');
  addLimits(command)
    .addHelpText('after', examples('tercet regenerate https://example.org/evals/ --out copy'))
    .action((site: string, options: Flags) =>
      rebuild(site, options).catch((error) => {
        // A site whose files fail their hashes is a finding about the site, and no mistake of the user's.
        if (!(error instanceof TercetError) || error.code !== 'damaged-site') throw error;
        tell(`The site cannot be rebuilt. ${error.where}: ${error.message}\n  fix: ${error.fix}`);
        process.exitCode = EXIT.negative;
      }),
    );
};
