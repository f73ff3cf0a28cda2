import { existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { get } from 'node:http';
import { join } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { audit } from '../../src/audit/node/index.js';
import { Drafts } from '../../src/site/draft.js';
import { workspace } from '../support/workspace.js';
import { addStudy, arm, items, VOID_MARK } from './showcase.js';

const LOG = [1, 2, 3].map((n) => ({ question: `Item ${n}?`, reference: `${n}`, response: `${n % 3}` }));

it('shows one imported run as a draft, on loopback alone, and leaves nothing behind', async () => {
  const space = workspace({ 'log.jsonl': LOG.map((row) => JSON.stringify(row)).join('\n') });
  expect(await space.tercet('import', 'log.jsonl', '--study', 'once', '--arm', 'model')).toMatchObject({
    stderr: expect.not.stringContaining('error'),
  });
  addStudy(space, 'void', { arms: { broken: arm({ blankIn: 1, mark: VOID_MARK }) } }, items(2));
  await space.run({}, 'void');
  mkdirSync(space.path('tmp'));
  const listDrafts = () => readdirSync(space.path('tmp')).filter((name) => name.startsWith('tercet-draft-'));

  const { child, done } = space.start(['preview', '--draft', '--port', '0'], { TMPDIR: space.path('tmp') });
  onTestFinished(() => child.kill());
  let said = '';
  child.stdout.on('data', (chunk) => {
    said += chunk;
  });
  await vi.waitUntil(() => /http:\S+\n/.test(said) || child.exitCode !== null, { timeout: 300_000 });
  expect(said).toMatch(/once: shown.*It has 1 clean run, and needs 3\..*void: nothing to show/s);
  const [url] = /http:\/\/127\.0\.0\.1:\S+/.exec(said);

  const page = await (await fetch(`${url}once/claims/model.correct/`)).text();
  expect(page).toMatch(/It has 1 clean run, and needs 3\..*2 answers, in 2 of 3 questions/s);
  const home = space.path('tmp', listDrafts()[0]);
  const texts = readdirSync(home, { recursive: true })
    .filter((path) => /\.(html|jsonl|csv)$/.test(path))
    .map((path) => [path, readFileSync(join(home, path), 'utf8')]);
  const pages = texts.filter(([path]) => path.endsWith('.html'));
  expect(pages.length).toBeGreaterThan(10);
  expect(pages.filter(([, text]) => !/<title[^>]*>Draft: .*Draft: not published/s.test(text))).toEqual([]);
  expect(texts.filter(([, text]) => text.includes(VOID_MARK))).toEqual([]);

  await expect(
    audit(url).then(
      ({ ok }) => ok,
      () => false,
    ),
  ).resolves.toBe(false);
  const asStranger = await new Promise((resolve) => get(url, { headers: { host: 'example.org' } }, resolve));
  expect(asStranger.resume().statusCode).toBe(403);

  child.kill('SIGINT');
  expect((await done).code).toBe(0);
  expect([listDrafts(), existsSync(space.path('dist'))]).toEqual([[], false]);
}, 600_000);

it('refuses a draft of a workspace with no clean run', async () => {
  const space = addStudy(workspace(), 'unrun', { arms: { one: arm() } }, items(2));
  const drafts = new Drafts();
  onTestFinished(() => drafts.discard());
  await expect(drafts.build(space.root)).rejects.toMatchObject({ code: 'nothing-to-draft' });
});
