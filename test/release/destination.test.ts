import { existsSync, mkdirSync, readdirSync, renameSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { replaceFolder } from '../../src/release/destination.js';
import { workspace } from '../support/workspace.js';

const OLD = {
  'site/release.json': '{}',
  'site/index.html': 'old',
  'site/SHA256SUMS': ['index.html', 'release.json'].map((path) => `${'0'.repeat(64)}  ${path}\n`).join(''),
};
const fresh = async (folder) => {
  writeFileSync(join(folder, 'index.html'), 'new');
  return true;
};

describe('the folder that a site goes to', () => {
  it('is replaced whole, keeps its git history, and leaves nothing beside it', async () => {
    const space = workspace({ ...OLD, 'site/.git/HEAD': 'ref' });
    await replaceFolder(space.path('site'), true, fresh);
    expect(space.files('.')).toEqual(['site/.git/HEAD', 'site/index.html']);
    expect(space.read('site/index.html')).toBe('new');
  });

  it.each([
    ['fails', () => Promise.reject(new Error('no'))],
    ['finds nothing to publish', async () => false],
  ])('stays as it was when the build %s', async (_, build) => {
    const space = workspace(OLD);
    await replaceFolder(space.path('site'), true, build).catch(() => {});
    expect(space.read('site/index.html')).toBe('old');
    expect(readdirSync(space.root)).toEqual(['site']);
  });

  it.each([
    ["someone's files", { 'site/thesis.tex': 'x' }],
    ["someone's files and their hashes", { 'site/SHA256SUMS': 'x', 'site/data.bin': 'x' }],
    ['a site and a file that someone added', { ...OLD, 'site/thesis.tex': 'x' }],
    ['a file', { site: 'x' }],
  ])('is never replaced when it is %s', async (_, files) => {
    const space = workspace(files);
    await expect(replaceFolder(space.path('site'), true, fresh)).rejects.toMatchObject({
      code: 'foreign-folder',
    });
    expect(space.files('.')).toEqual(Object.keys(files).sort());
  });

  it('is followed where it is a link', async () => {
    const space = workspace(OLD);
    symlinkSync('site', space.path('link'));
    await replaceFolder(space.path('link'), true, fresh);
    expect(space.read('site/index.html')).toBe('new');
  });

  it('gets the old site back after a kill between the two renames', async () => {
    const space = workspace(OLD);
    let scratch;
    await replaceFolder(space.path('site'), true, async (folder) => {
      scratch = dirname(folder);
      return false;
    });
    mkdirSync(scratch);
    renameSync(space.path('site'), join(scratch, 'old'));
    await replaceFolder(space.path('site'), true, async () => false);
    expect(space.read('site/index.html')).toBe('old');
    expect(existsSync(scratch)).toBe(false);
  });

  it('is built by one publish at a time', async () => {
    const space = workspace();
    await replaceFolder(space.path('site'), true, async (folder) => {
      await expect(replaceFolder(space.path('site'), true, fresh)).rejects.toMatchObject({ code: 'busy' });
      return fresh(folder);
    });
    expect(space.read('site/index.html')).toBe('new');
  });
});
