import { execFileSync, spawnSync } from 'node:child_process';
import { chmodSync, existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { findOrigin } from '../../src/release/origin.js';
import { answers, csv } from '../exchange/sources.js';
import { importing } from '../exchange/support.js';
import { lacks, ROOT } from '../support/needs.js';
import { workspace } from '../support/workspace.js';

const WORKFLOW = '.github/workflows/publish.yml';
const space = importing({
  'one.csv': csv(answers(0)),
  'bin/tercet': `#!/bin/sh\nexec node '${join(ROOT, 'bin/tercet.js')}' "$@"\n`,
});
chmodSync(space.path('bin/tercet'), 0o755);
const made = await space.tercet('init', '--github');
const steps = parse(space.read(WORKFLOW)).jobs.build.steps;

/** Runs a step as GitHub's runner does, for a site under /evals. */
function step(name) {
  const env = {
    ...process.env,
    PATH: space.path('bin') + delimiter + process.env.PATH,
    GITHUB_STEP_SUMMARY: space.path('summary.md'),
    BASE_URL: 'https://lab.example/evals',
  };
  return spawnSync('bash', ['-e', '-c', steps.find((one) => one.name === name).run], { cwd: space.root, env })
    .status;
}

describe('init --github', () => {
  it.skipIf(lacks('actionlint'))('writes a workflow that actionlint accepts', () => {
    expect(spawnSync('actionlint', [WORKFLOW], { cwd: space.root, encoding: 'utf8' })).toMatchObject({
      status: 0,
      stdout: '',
    });
  });

  it('installs tercet from an address or a file of the workspace, and never by its name', () => {
    expect(made.code).toBe(0);
    const { run } = steps.find(({ name }) => name === 'Install tercet');
    const [, source] = /^(?:git clone|cat) '(.+?)'/m.exec(run);
    expect(source.startsWith('https://') || existsSync(space.path(source))).toBe(true);
    expect(run).toMatch(/\nnpm ci --omit=dev\nnpm install --global \.\n$/);
  });

  it('deploys nothing before there are runs, and what passes when another study does not', async () => {
    expect([step('Gate'), step('Publish')]).toEqual([0, 1]);
    await space.run();
    await space.import(['one.csv'], { arm: 'mine' });
    expect([step('Gate'), step('Publish'), step('Audit')]).toEqual([0, 0, 0]);
    expect(space.read('summary.md')).toMatch(/quickstart publishes[\s\S]*\| mine \| does not pass/);
    expect(space.read('dist/index.html')).toContain('"/evals/');
    expect(space.read('dist/sitemap.xml')).toContain('https://lab.example/evals/quickstart/');
  });

  it('stops at the gate when a study cannot be read', () => {
    space.write('content/broken/study.yaml', 'title: [');
    expect(step('Gate')).toBe(1);
  });

  it("leaves the user's own workflow alone", async () => {
    const own = workspace({ [WORKFLOW]: 'name: Mine\n' });
    await own.tercet('init', '--github');
    expect(own.read(WORKFLOW)).toBe('name: Mine\n');
  });
});

describe('where a copy of tercet came from', () => {
  it.each([
    ['git+ssh://git@git.example/lab/tercet.git#1a2b', 'git+https://git.example/lab/tercet.git#1a2b'],
    ['https://ada:token@files.example/tercet-0.1.0.tgz', 'https://files.example/tercet-0.1.0.tgz'],
    ['git+file:///srv/tercet#1a2b', undefined],
    ['file:../tercet-0.1.0.tgz', undefined],
    ["https://files.example/a';b.tgz", undefined],
  ])('takes %s, as npm recorded it, to be %s', (resolved, expected) => {
    const lock = JSON.stringify({ packages: { 'node_modules/tercet': { resolved } } });
    expect(
      findOrigin(workspace({ 'node_modules/.package-lock.json': lock }).path('node_modules/tercet')),
    ).toBe(expected);
  });

  it("is a clone's origin only while that has the very same code", () => {
    const clone = workspace({ 'package.json': '{}' });
    const git = (...args) =>
      execFileSync('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.org', ...args], {
        cwd: clone.root,
        encoding: 'utf8',
      }).trim();
    git('init', '--quiet');
    git('remote', 'add', 'origin', 'git@git.example:lab/tercet.git');
    git('add', '.');
    git('commit', '--quiet', '--message', 'Begin');
    expect(findOrigin(clone.root)).toBeUndefined();
    git('update-ref', 'refs/remotes/origin/main', 'HEAD');
    expect(findOrigin(clone.root)).toBe(`git+https://git.example/lab/tercet.git#${git('rev-parse', 'HEAD')}`);
    clone.write('package.json', '{ }');
    expect(findOrigin(clone.root)).toBeUndefined();
  });
});
