import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { dirname, join, posix, resolve } from 'node:path';
import { asRecord, asString, parseJson } from '../digest/json.js';
import { PACKAGE_ROOT } from '../release/packages.js';
import { TercetError } from '../schema/error.js';
import { VERSION } from '../schema/version.js';

const WORKFLOW = '.github/workflows/publish.yml';
const VENDOR = 'vendor';

function workflow(install: string): string {
  return `# Publishes the committed runs to GitHub Pages. It calls no model and needs no key.
# Once, in the repository's settings, set Pages > Source to "GitHub Actions".
name: Publish

on:
  push:
  workflow_dispatch:

permissions:
  contents: read

env:
  # The folder that holds content/ and runs/, from the root of the repository.
  WORKSPACE: .

jobs:
  build:
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pages: read
    defaults:
      run:
        working-directory: \${{ env.WORKSPACE }}
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - name: Install tercet
        # tercet is in no public registry: a package of that name there is someone else's.
        run: |
          ${install}
      - name: Gate
        # Exit code 1 means that an arm does not pass. The site then says what is withheld.
        run: |
          tercet gate --markdown >> "$GITHUB_STEP_SUMMARY" || test $? -eq 1
      - id: pages
        uses: actions/configure-pages@v5
      - name: Publish
        env:
          BASE_PATH: \${{ steps.pages.outputs.base_path }}
        run: tercet publish --base "$BASE_PATH/"
      - name: Audit
        run: tercet audit dist
      - uses: actions/upload-pages-artifact@v3
        with:
          path: \${{ env.WORKSPACE }}/dist

  deploy:
    if: github.ref_name == github.event.repository.default_branch
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    concurrency: pages
    environment:
      name: github-pages
      url: \${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
`;
}

function git(folder: string, ...args: string[]): string | undefined {
  const { status, stdout } = spawnSync('git', ['-C', folder, ...args], { encoding: 'utf8' });
  return status === 0 ? stdout.trim() : undefined;
}

/** An address that a runner can fetch, without credentials. Undefined for a place on this machine. */
function reachable(address: string | undefined): string | undefined {
  const asHttps = address?.replace(/^(?:git\+)?(?:ssh:\/\/)?git@([\w.-]+)[:/]/, 'git+https://$1/');
  const bare = asHttps?.replace(/(?<=:\/\/)[^/]*@/, '');
  const isRemote = /^(?:git\+)?https:\/\/(?!localhost|127\.)[\w.:/~%+#-]+$/.test(bare ?? '');
  return isRemote ? bare : undefined;
}

/** Where this copy came from: the address that npm recorded, or the origin of a clone that is pushed. */
export function findOrigin(folder: string): string | undefined {
  if (existsSync(join(folder, '.git'))) {
    const unchanged = git(folder, 'status', '--porcelain', '--', 'bin', 'api', 'src', 'package.json') === '';
    const pushed = git(folder, 'branch', '--remotes', '--contains', 'HEAD', '--list', 'origin/*');
    const origin = reachable(git(folder, 'remote', 'get-url', 'origin'))?.replace(/^(?:git\+)?/, 'git+');
    return unchanged && pushed && origin ? `${origin}#${git(folder, 'rev-parse', 'HEAD')}` : undefined;
  }
  const lock = join(dirname(folder), '.package-lock.json');
  const installed = asRecord(asRecord(existsSync(lock) && parseJson(readFileSync(lock, 'utf8'))).packages);
  return reachable(asString(asRecord(installed['node_modules/tercet']).resolved));
}

/** Packs this very copy into the workspace, for a runner that could not fetch it. */
function vendor(root: string): string {
  const archive = posix.join(VENDOR, `tercet-${VERSION}.tgz`);
  mkdirSync(join(root, VENDOR), { recursive: true });
  const { status, stderr, error } = spawnSync('npm pack --ignore-scripts', {
    cwd: PACKAGE_ROOT,
    env: { ...process.env, npm_config_pack_destination: resolve(root, VENDOR) },
    shell: true,
    encoding: 'utf8',
  });
  if (status === 0) return archive;
  throw new TercetError({
    code: 'pack-failed',
    what: `npm could not pack tercet for the workflow: ${(error?.message ?? stderr).trim().split('\n')[0]}`,
    where: archive,
    fix: 'Make sure that npm is on the PATH, then run the command again.',
  });
}

/** Writes the workflow, unless there is one. Gives the files that it wrote, and what the user must know. */
export function writeWorkflow(root: string): { files: string[]; notes: string[] } {
  const path = join(root, WORKFLOW);
  if (existsSync(path)) return { files: [], notes: [`${WORKFLOW} exists, and was left as it is.`] };
  const files = [WORKFLOW];
  const notes = ['Commit runs/ too, push, and set Pages > Source to "GitHub Actions" in the settings.'];
  let install = 'npm ci && npm install --global .';
  if (realpathSync(root) !== realpathSync(PACKAGE_ROOT)) {
    const origin = findOrigin(PACKAGE_ROOT);
    const archive = origin ? undefined : vendor(root);
    install = `npm install --global '${origin ?? `./${archive}`}'`;
    if (archive) {
      files.push(archive);
      notes.push(`The workflow installs this copy of tercet from ${archive}, so commit that file.`);
    }
  }
  const below = git(root, 'rev-parse', '--show-prefix');
  if (below) {
    notes.push(
      `GitHub reads workflows only at a repository's root. Move it there, and set its WORKSPACE to ${below}`,
    );
  }
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, workflow(install));
  return { files, notes };
}
