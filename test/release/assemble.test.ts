import { appendFileSync, mkdtempSync, rmSync } from 'node:fs';
import { beforeAll, describe, expect, it } from 'vitest';
import { resolveAddress } from '../../src/release/address.js';
import { assembleRelease } from '../../src/release/assemble.js';
import { prepareSite } from '../../src/site/model/site.js';
import { addStudy, arm, items } from '../site/showcase.js';
import { workspace } from '../support/workspace.js';

describe("a site's address", () => {
  it.each([
    [{}, '/', undefined],
    [{ base: '/lab/evals' }, '/lab/evals/', undefined],
    [{ base: 'lab/evals/' }, '/lab/evals/', undefined],
    [{ base: '' }, '/', undefined],
    [{ base: '/our évals' }, '/our%20%C3%A9vals/', undefined],
    [{ url: 'https://Example.org/evals' }, '/evals/', 'https://example.org/evals/'],
    [{ url: 'https://example.org/old/', base: '/new' }, '/new/', 'https://example.org/new/'],
  ])('reads %j', (given, base, url) => {
    expect(resolveAddress(given, '--url')).toEqual({ base, url });
  });

  it.each([
    [{ base: '/a/../b' }, 'bad-base'],
    [{ base: 'https://example.org/a' }, 'bad-base'],
    [{ url: 'example.org' }, 'bad-url'],
    [{ url: 'ftp://example.org' }, 'bad-url'],
    [{ url: 'https://me:secret@example.org' }, 'bad-url'],
  ])('refuses %j', (given, code) => {
    expect(() => resolveAddress(given, '--url')).toThrow(expect.objectContaining({ code }));
  });
});

describe('a mistake in what the author wrote', () => {
  const space = workspace();
  beforeAll(async () => {
    addStudy(space, 's', { arms: { good: arm(), broken: arm({ blankIn: 1 }) } }, items(4, 1));
    await space.run();
  });

  async function prepared(path, text) {
    space.write(path, text);
    const folder = mkdtempSync(space.path('release-'));
    try {
      await assembleRelease(space.root, folder, {});
      return await prepareSite(folder);
    } finally {
      rmSync(space.path(path));
    }
  }

  it.each([
    ['content/s/notes.md', 'One.\n\n{{good.correct}}', 'withheld-claim', /notes\.md, line 3/],
    ['content/s/notes.md', '{{broken-vs-good.invented}}', 'withheld-claim', /notes\.md, line 1/],
    ['content/s/notes.md', '{{good.inventd}}', 'unknown-claim', /notes\.md, line 1/],
    ['content/index.md', '\n{{other/good.invented}}', 'unknown-claim', /index\.md, line 2/],
    ['content/s/notes.md', '\n\n![](gone.png)', 'missing-file', /notes\.md, line 3/],
    ['content/s/notes.md', '![](questions.jsonl)', 'bad-file-type', /notes\.md, line 1/],
    ['content/site.yaml', 'title: A\nlogo: gone.svg', 'missing-file', /site\.yaml, line 2/],
    ['content/site.yaml', 'title: A\naccent: "red; }"', expect.any(String), /site\.yaml, line 2/],
    [
      'content/site.yaml',
      'links: [{label: A, url: "javascript:x()"}]',
      expect.any(String),
      /site\.yaml, line 1/,
    ],
  ])('stops the build: %s with %j', async (path, text, code, where) => {
    await expect(prepared(path, text)).rejects.toMatchObject({ code, where: expect.stringMatching(where) });
  });

  it('is only a warning where it is a typed figure, in prose saved as UTF-16', async () => {
    const { model, warnings } = await prepared(
      'content/s/notes.md',
      Buffer.from('\ufeffCafé: 40% of them.', 'utf16le'),
    );
    expect(model.studies[0].prose[0].html).toContain('Café');
    expect(warnings).toEqual([expect.stringContaining('content/s/notes.md, line 1: "40%"')]);
  });

  it('stops the build where a published file of questions was edited', async () => {
    const name = space.files('runs/s/questions').find((one) => !one.includes('commitments'));
    appendFileSync(space.path('runs/s/questions', name), '\n');
    await expect(prepared('content/index.md', '')).rejects.toMatchObject({ code: 'damaged-file' });
  });
});
