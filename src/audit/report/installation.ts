import type { Release } from '../../schema/release.js';

/** How to get the tercet that built a site. */
export interface Installation {
  /** What is known of that tercet, and where to run the commands. */
  lead: string;
  commands: string[];
}

/** Releases whose sites name no commit, by the hash of their source. */
const RELEASED = new Map([['4860aaa4d6be', 'a7dd40f19b278a95ddb2f40442f6fe04bdc4b92a']]);

const WHERE = 'in a fresh clone of tercet from a source that you trust';

/** A site is a stranger's, so nothing of it but a hash goes into a command, and it never chooses the address. */
export function describeInstallation({ commit, modified, dependencies }: Release): Installation {
  const source = /^[0-9a-f]{12}$/.exec(dependencies['tercet-source'] ?? '')?.[0];
  const exact = (modified ? undefined : commit) ?? RELEASED.get(source ?? '');
  // Only `npm ci` keeps to the lock file.
  const install = ['npm ci --omit=dev', 'npm install --global .'];
  if (exact)
    return { lead: `To install it, run this ${WHERE}:`, commands: [`git checkout ${exact}`, ...install] };
  if (!source) return { lead: 'The site does not say which that is. Ask its publisher.', commands: [] };
  const known = commit ? `It had changes on top of commit ${commit}.` : 'It did not know its commit.';
  return {
    lead: `${known} To find a commit with the same code and install that, run this ${WHERE}:`,
    commands: [
      'npm ci',
      `commit=$(npx tsx scripts/find-commit.ts ${source}) && git checkout "$commit"`,
      ...install,
    ],
  };
}

/** The same, as text for a terminal. */
export function adviseInstallation(release: Release): string {
  const { lead, commands } = describeInstallation(release);
  return [lead, ...commands].join('\n    ');
}
