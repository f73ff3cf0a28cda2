import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { describeInstallation } from '../../src/audit/report/installation.js';
import { findCommit, formatCommit } from '../../src/release/origin.js';
import { findUnlocked, hashSource } from '../../src/release/packages.js';
import { ROOT } from '../support/needs.js';
import { workspace } from '../support/workspace.js';

const HASH = '1a2b3c4d5e'.repeat(4);

/** A repository with one commit, and tercet's own means of naming it. */
function makeClone(files = {}) {
  const clone = workspace({ 'package.json': '{}', 'src/a.ts': 'one', ...files });
  for (const name of ['COMMIT', '.gitattributes']) cpSync(join(ROOT, name), clone.path(name));
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.org', ...args], {
      cwd: clone.root,
      encoding: 'utf8',
    }).trim();
  const commitAll = () => {
    git('add', '.');
    git('commit', '--quiet', '--message', 'Change');
    return git('rev-parse', 'HEAD');
  };
  git('init', '--quiet');
  return { clone, git, commitAll, commit: commitAll() };
}

describe('the commit of a copy of tercet', () => {
  it("is a clone's, and is marked when the code differs but not when a study does", () => {
    const { clone, commit } = makeClone();
    clone.write('content/mine/study.yaml', 'title: Mine');
    expect(findCommit(clone.root)).toEqual({ commit });
    clone.write('src/new.ts', 'two');
    expect(findCommit(clone.root)).toEqual({ commit, modified: true });
  });

  it('is never that of a repository around it', () => {
    const { clone } = makeClone({ 'vendor/tercet/package.json': '{}' });
    expect(findCommit(clone.path('vendor/tercet'))).toEqual({ commit: null });
    clone.write('vendor/tercet/.git/stray', '');
    expect(findCommit(clone.path('vendor/tercet'))).toEqual({ commit: null });
  });

  it('goes with an archive that git made', () => {
    const { git, commit } = makeClone();
    const copy = workspace();
    git('archive', '--output', copy.path('tercet.tar'), 'HEAD');
    execFileSync('tar', ['-xf', 'tercet.tar'], { cwd: copy.root });
    expect(findCommit(copy.root)).toEqual({ commit });
  });

  it.each([{ commit: HASH }, { commit: HASH, modified: true as const }, { commit: null }])(
    'goes with a copy that tercet packed, as %j',
    (commit) => expect(findCommit(workspace({ COMMIT: formatCommit(commit) }).root)).toEqual(commit),
  );

  it.each([
    [`git+https://ada:token@git.example/tercet.git#${HASH}`, HASH],
    [`git+file:///srv/tercet#${HASH}`, HASH],
    [`https://files.example/tercet.tgz#${HASH}`, null],
    ['file:../tercet-0.1.0.tgz', null],
  ])('of a dependency that npm took from %s is %s', (resolved, commit) => {
    const lock = JSON.stringify({ packages: { 'node_modules/tercet': { resolved } } });
    const project = workspace({ 'node_modules/.package-lock.json': lock });
    expect(findCommit(project.path('node_modules/tercet'))).toEqual({ commit });
  });

  it('can be found from the hash of its source', () => {
    const { clone, git, commit, commitAll } = makeClone({ 'npm-shrinkwrap.json': 'one' });
    const source = hashSource(clone.root);
    clone.write('npm-shrinkwrap.json', 'two');
    commitAll();
    const find = (hash) =>
      spawnSync(join(ROOT, 'node_modules/.bin/tsx'), [join(ROOT, 'scripts/find-commit.ts'), hash], {
        cwd: clone.root,
        encoding: 'utf8',
      });
    expect(find(source)).toMatchObject({ status: 0, stdout: `${commit}\n` });
    expect(find('0'.repeat(12))).toMatchObject({ status: 1, stdout: '' });
    expect(git('status', '--porcelain')).toBe('');
  });
});

it('finds a package, at any depth, whose version is not that of the shrinkwrap', () => {
  const manifest = (version, dependencies = {}) => JSON.stringify({ version, dependencies });
  const locked = { 'node_modules/a': { version: '1.0.0' }, 'node_modules/@b/c': { version: '2.0.0' } };
  const copy = workspace({
    'package.json': manifest('0.1.0', { a: '1.0.0' }),
    'npm-shrinkwrap.json': JSON.stringify({ packages: locked }),
    'node_modules/a/package.json': manifest('1.0.0', { '@b/c': '^2' }),
    'node_modules/@b/c/package.json': manifest('2.0.0', { a: '^1' }),
  });
  expect(findUnlocked(copy.root)).toEqual({});
  copy.write('node_modules/a/node_modules/@b/c/package.json', manifest('2.1.0'));
  expect(findUnlocked(copy.root)).toEqual({ '@b/c': '2.1.0' });
});

describe('the commands that install the tercet of a site', () => {
  const listCommands = (release, source = 'abcdef012345') =>
    describeInstallation({ ...release, dependencies: { 'tercet-source': source } }).commands.join('\n');

  it('check out its commit, and keep to the shrinkwrap', () => {
    expect(listCommands({ commit: HASH })).toBe(
      `git checkout ${HASH}\nnpm ci --omit=dev\nnpm install --global .`,
    );
  });

  it('know the release that named no commit', () => {
    expect(listCommands({}, '4860aaa4d6be')).toContain('git checkout a7dd40f');
  });

  it.each([{ commit: null }, { commit: HASH, modified: true }])(
    'look for the source, given %j',
    (release) => {
      expect(listCommands(release)).toContain('find-commit.ts abcdef012345');
      expect(listCommands(release)).not.toContain(HASH);
    },
  );

  it('take nothing from the site but a hash', () => {
    expect(listCommands({ commit: null }, 'abcdef012345; echo')).toBe('');
  });
});
