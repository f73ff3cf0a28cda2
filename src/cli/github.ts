import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, posix, resolve } from 'node:path';
import { COMMIT_FILE, findCommit, findOrigin, formatCommit, git } from '../release/origin.js';
import { PACKAGE_ROOT, readPackageManifest } from '../release/packages.js';
import { TercetError } from '../schema/error.js';
import { VERSION } from '../schema/version.js';

const WORKFLOW = '.github/workflows/publish.yml';
const VENDOR = 'vendor';

function workflow(install: string[]): string {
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
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 22
          package-manager-cache: false
      - name: Install tercet
        # tercet is in no public registry: a package of that name there is someone else's.
        run: |
          ${install.join('\n          ')}
      - name: Gate
        # Exit code 1 means that an arm does not pass. The site then says what is withheld.
        run: |
          tercet gate --markdown >> "$GITHUB_STEP_SUMMARY" || test $? -eq 1
      - id: pages
        uses: actions/configure-pages@v6
      - name: Publish
        env:
          BASE_URL: \${{ steps.pages.outputs.base_url }}
        run: tercet publish --url "$BASE_URL/"
      - name: Audit
        run: tercet audit dist
      - uses: actions/upload-pages-artifact@v5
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
        uses: actions/deploy-pages@v5
`;
}

/** Packs this very copy into the workspace, for a runner that could not fetch it. */
function vendor(root: string): string {
  const archive = posix.join(VENDOR, `tercet-${VERSION}.tgz`);
  mkdirSync(join(root, VENDOR), { recursive: true });
  // npm would leave the commit behind, so it packs a copy in which that is written down.
  const copy = mkdtempSync(join(tmpdir(), 'tercet-pack-'));
  for (const name of [
    'package.json',
    'README.md',
    'LICENSE',
    ...(readPackageManifest(PACKAGE_ROOT).files ?? []),
  ])
    cpSync(join(PACKAGE_ROOT, name), join(copy, name), { recursive: true });
  writeFileSync(join(copy, COMMIT_FILE), formatCommit(findCommit(PACKAGE_ROOT)));
  const { status, stderr, error } = spawnSync('npm pack --ignore-scripts', {
    cwd: copy,
    env: { ...process.env, npm_config_pack_destination: resolve(root, VENDOR) },
    shell: true,
    encoding: 'utf8',
  });
  rmSync(copy, { recursive: true, force: true });
  if (status === 0) return archive;
  throw new TercetError({
    code: 'pack-failed',
    what: `npm could not pack tercet for the workflow: ${(error?.message ?? stderr).trim().split('\n')[0]}`,
    where: archive,
    fix: 'Make sure that npm is on the PATH, then run the command again.',
  });
}

/** Commands that put a git address, a tarball's address or a tarball into a folder, and go there. */
function fetchTercet(source: string): string[] {
  const folder = '"$RUNNER_TEMP/tercet"';
  const [, address, commit] = /^git\+(.+)#(.+)$/.exec(source) ?? [];
  if (address) return [`git clone '${address}' ${folder}`, `cd ${folder}`, `git checkout '${commit}'`];
  const read = source.startsWith('https:') ? 'curl -fsSL' : 'cat';
  return [
    `mkdir ${folder}`,
    `${read} '${source}' | tar -xz --strip-components 1 -C ${folder}`,
    `cd ${folder}`,
  ];
}

/** Writes the workflow, unless there is one. Gives the files that it wrote, and what the user must know. */
export function writeWorkflow(root: string): { files: string[]; notes: string[] } {
  const path = join(root, WORKFLOW);
  if (existsSync(path)) return { files: [], notes: [`${WORKFLOW} exists, and was left as it is.`] };
  const files = [WORKFLOW];
  const notes = ['Commit runs/ too, push, and set Pages > Source to "GitHub Actions" in the settings.'];
  // Given an address or a tarball, `npm install` ignores the shrinkwrap in it.
  const install = ['npm ci --omit=dev', 'npm install --global .'];
  if (realpathSync(root) !== realpathSync(PACKAGE_ROOT)) {
    const origin = findOrigin(PACKAGE_ROOT);
    const archive = origin ? undefined : vendor(root);
    install.unshift(...fetchTercet(origin ?? `./${archive}`));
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
