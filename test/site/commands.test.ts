import { readdirSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { expect, it, onTestFinished } from 'vitest';
import { gateWorkspace } from '../../src/run/standing.js';
import { explored } from '../../src/site/model/sample.js';
import { workspace } from '../support/workspace.js';
import { siteIn } from './built.js';
import { brokenLinks } from './hosting.cases.js';
import { addStudy, addTwelve, arm, items } from './showcase.js';

it('exits 1 and leaves dist/ as it was when no arm passes', async () => {
  const space = workspace({ 'dist/release.json': '{}', 'dist/SHA256SUMS': '' });
  await addStudy(space, 's', { arms: { a: arm({ blankIn: 1 }) } }, items(2)).run();
  const { code, stdout } = await space.tercet('publish');
  expect([code, stdout]).toEqual([1, expect.stringContaining('a: It has 0 clean runs')]);
  expect(space.files('dist')).toEqual(['SHA256SUMS', 'release.json']);
  expect(readdirSync(space.root).sort()).toEqual(['content', 'dist', 'runs']);
});

it('exits 2 rather than publish over the workspace, or preview nothing', async () => {
  const space = addStudy(workspace(), 's', { arms: { a: arm() } }, items(2));
  for (const args of [['publish', '--out', '.'], ['publish', '--out', 'content'], ['preview']]) {
    expect(await space.tercet(...args)).toMatchObject({ code: 2, stderr: expect.stringContaining('fix:') });
  }
  expect(space.files('content')).toHaveLength(3);
});

it('samples a large study for the explorer, and keeps its one invented answer', async () => {
  const space = addStudy(workspace(), 's', { arms: { a: arm({ right: 1, invents: 1 }) } }, items(300, 1));
  await space.run();
  const gated = await gateWorkspace(space.root, 's', 'public');
  const sample = explored(gated, { questions: 2000, answers: 90 });
  expect(sample).toHaveLength(30);
  expect(sample).toContain(299);
  expect(explored(gated)).toHaveLength(300);
});

it('previews twelve arms from the root, and rebuilds when prose is mended', async () => {
  const space = workspace();
  await addTwelve(space);
  const { child, done } = space.start(['preview', '--watch', '--port', '0']);
  onTestFinished(() => child.kill());
  let said = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream.on('data', (chunk) => {
      said += chunk;
    });
  }
  const until = async (pattern) => {
    while (!pattern.test(said) && child.exitCode === null) await sleep(200);
    return pattern.exec(said)?.[0];
  };
  const url = await until(/http:\S+(?=\n)/);
  const page = async () => (await fetch(`${url}twelve/`)).text();
  const site = siteIn(space);
  expect(gzipSync(await page()).length + gzipSync(site.read('assets/site.css')).length).toBeLessThan(100_000);
  expect(site.words('twelve/')).toContain(
    '138 / 138 answers were invented 46 unanswerable questions × 3 runs.',
  );
  expect(brokenLinks(site, '/')).toEqual([]);
  expect(site.has('sitemap.xml')).toBe(false);

  space.write('content/twelve/notes.md', 'Mended: {{nobody.invented}}');
  expect(await until(/notes\.md, line 1/)).toBeDefined();
  expect(await page()).not.toContain('Mended');
  space.write('content/twelve/notes.md', 'Mended: {{system-1.invented}}');
  await until(/notes\.md, line 1.*Release/s);
  expect(await page()).toContain('Mended: <a data-claim="twelve/system-1.invented"');
  child.kill('SIGINT');
  expect((await done).code).toBe(0);
}, 600_000);
