import { execFile } from 'node:child_process';
import { delimiter } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { ROOT } from '../support/needs.js';
import { workspace } from '../support/workspace.js';
import { EXAMPLE_OUTPUT, TSC, USER_FILES } from './examples.js';

const TIMEOUT = 1_500_000;
const ADDRESS = 'https://lab.example/evals';

/** Runs shell commands in a folder outside the checkout, with a global npm prefix of its own. A failure throws. */
function shellIn(space, prefix = workspace().root) {
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(?:npm_|NODE_(?:ENV|PATH|OPTIONS)|VITEST)/.test(name),
  );
  const env = {
    ...Object.fromEntries(inherited),
    npm_config_registry: process.env.npm_config_registry,
    npm_config_prefix: prefix,
    npm_config_audit: 'false',
    npm_config_fund: 'false',
    npm_config_prefer_offline: 'true',
    PATH: [`${prefix}/bin`, space.path('node_modules/.bin'), process.env.PATH].join(delimiter),
  };
  return async (command) =>
    (await promisify(execFile)('bash', ['-e', '-c', command], { cwd: space.root, env })).stdout;
}

// Each test installs every dependency, which takes minutes.
describe.skipIf(!process.env.TERCET_TEST_ALL).concurrent('the installed package', () => {
  it('works in a project, from a tarball: the commands, the API and its types', {
    timeout: TIMEOUT,
  }, async () => {
    const project = workspace({ ...USER_FILES, 'package.json': '{ "private": true }' });
    const shell = shellIn(project);
    await shell(`npm install "./$(npm pack --silent '${ROOT}')"`);
    await shell('tercet init; tercet run');
    expect(await shell('node release.mjs')).toMatch(EXAMPLE_OUTPUT);
    expect(await shell(`node '${TSC}'`)).toBe('');
  });

  it("works globally, from a git address, and its workflow's steps work on another machine", {
    timeout: TIMEOUT,
  }, async () => {
    const space = workspace();
    const shell = shellIn(space);
    await shell(`npm install --global 'git+${pathToFileURL(ROOT).href.replace(/\/$/, '')}'`);
    await shell('cd "$(npm root --global)/tercet"; npm ci --omit=dev; test ! -e node_modules/vitest');
    await shell(`tercet init --github; tercet run; tercet publish --url ${ADDRESS}/`);
    const release = space.read('dist/release-hash.txt');

    const runner = shellIn(space);
    const temporary = workspace().root;
    await runner('rm -r dist');
    for (const { run } of parse(space.read('.github/workflows/publish.yml')).jobs.build.steps) {
      if (run)
        await runner(`GITHUB_STEP_SUMMARY=summary.md RUNNER_TEMP='${temporary}' BASE_URL=${ADDRESS}\n${run}`);
    }
    expect(space.read('summary.md')).toContain('quickstart publishes');
    expect(space.read('dist/release-hash.txt')).toBe(release);
  });
});
