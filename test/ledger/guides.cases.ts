import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { followGuide } from '../support/guide.js';
import { lacks, ROOT } from '../support/needs.js';
import { claimOf, served } from '../support/scripted.js';
import { reworded, workspace } from '../support/workspace.js';
import { openRepository } from './support.js';

/** The walk-through's study, once it has run. */
async function walkThrough() {
  const server = await served(
    (_, { prompt }) => `${/express|gift/.test(prompt) ? 'I cannot tell.' : '30'}${reworded()}`,
    { delayMs: 60 },
  );
  const space = workspace({ '.gitignore': 'bin\ndist\n', '.env': 'OPENAI_API_KEY=a-key-for-tests\n' });
  const page = readFileSync(join(ROOT, 'docs/walkthrough.md'), 'utf8');
  for (const [, path, text] of page.matchAll(/^`(content\/\S+)`\n\n```\w+\n(.*?)```/gms))
    space.write(path, text.replace('https://api.openai.com/v1', server.url));
  await space.run();
  server.calls.length = 0;
  return { server, space };
}

describe.skipIf(process.platform === 'win32')('the guide', () => {
  it.skipIf(lacks('git'))(
    'for a team has two branches add an arm, merge, publish and pass the audit',
    async () => {
      const { server, space } = await walkThrough();
      const git = openRepository(space);
      git('add', '-A');
      git('commit', '-qm', 'The first arm');
      const { stdout } = await followGuide('docs/guides/team.md', server, space);
      expect(stdout).toContain('support: two branches of the ledger were merged');
      const [{ claims }] = JSON.parse(space.read('dist/claims.json')).studies;
      expect(claims.filter(({ id }) => /^\w+\.correct$/.test(id)).map(({ arm }) => arm)).toEqual([
        'assistant',
        'large',
        'small',
      ]);
      expect([server.calls.length, await space.run()]).toEqual([2 * 3 * 6, []]);
    },
  );

  it('to a second release changes the prompt, adds a question and mends a reference', async () => {
    const { server, space } = await walkThrough();
    const { stdout } = await followGuide('docs/guides/second-release.md', server, space);
    expect([server.calls.length, stdout.match(/rows? moved/g).length >= 9]).toEqual([3 * 6 + 3, true]);
    expect(claimOf(await space.gate('support'), 'assistant-vs-assistant@1.invented').questions).toBe(2);
  });
});
