import { spawn } from 'node:child_process';
import {
  copyFileSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { serialize } from 'node:v8';
import { PACKAGE_ROOT, packageFolder, readPackageManifest } from '../../release/packages.js';
import { errorCode } from '../../store/files.js';
import type { SiteModel } from '../model/types.js';

/** The pages' source, and the folders that it imports from. */
const STAGED = ['site', 'prose', 'claims', 'editions', 'ledger', 'sealed', 'schema', 'digest'];

function eachFile(from: string, to: string, place: (from: string, to: string) => void): void {
  mkdirSync(to, { recursive: true });
  for (const entry of readdirSync(from, { withFileTypes: true })) {
    const [source, target] = [join(from, entry.name), join(to, entry.name)];
    if (entry.isDirectory()) eachFile(source, target, place);
    else place(source, target);
  }
}

// A copy would keep the modes of a read-only install, and the line ends of a checkout on Windows.
const rewrite = (from: string, to: string): void =>
  writeFileSync(to, readFileSync(from, 'utf8').replaceAll('\r\n', '\n'));

function move(from: string, to: string): void {
  try {
    renameSync(from, to);
  } catch (error) {
    if (errorCode(error) !== 'EXDEV') throw error;
    copyFileSync(from, to);
  }
}

/** Astro's compiled pages import Astro's own dependencies by name, so those are linked beside tercet's. */
function linkPackages(root: string): void {
  const links = new Map<string, string>();
  for (const owner of [packageFolder('astro') ?? PACKAGE_ROOT, PACKAGE_ROOT]) {
    for (const name of Object.keys(readPackageManifest(owner).dependencies ?? {})) {
      const folder = packageFolder(name, owner);
      if (folder) links.set(name, folder);
    }
  }
  for (const [name, folder] of links) {
    const link = join(root, 'node_modules', name);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(folder, link, 'junction');
  }
}

function stage(): string {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'tercet-site-')));
  for (const name of STAGED) eachFile(join(PACKAGE_ROOT, 'src', name), join(root, 'src', name), rewrite);
  writeFileSync(join(root, 'package.json'), '{ "type": "module" }');
  writeFileSync(join(root, 'tsconfig.json'), '{}');
  linkPackages(root);
  return root;
}

export interface PageBuilder {
  /** Renders every page into a folder. */
  render(model: SiteModel, folder: string): Promise<void>;
  close(): Promise<void>;
}

/**
 * Starts Astro in a temporary root, since it writes beside its source and tercet may be installed read-only.
 * It has a process of its own, so it compiles the pages on one core while their data is made on another.
 */
export function startBuilder(): PageBuilder {
  const root = stage();
  const child = spawn(process.execPath, ['--max-semi-space-size=32', join(root, 'src/site/build/child.js')], {
    cwd: root,
    env: { ...process.env, NODE_ENV: 'production', ASTRO_TELEMETRY_DISABLED: '1', NO_COLOR: '1' },
  });
  let said = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream.on('data', (chunk) => {
      said += chunk;
    });
  }
  // If Astro has stopped, its exit says why.
  child.stdin.on('error', () => {});
  const exit = new Promise<unknown>((resolve) => {
    child.on('error', resolve).on('close', (code, signal) => resolve(signal ?? code));
  });
  return {
    async render(model, folder) {
      child.stdin.end(serialize(model));
      const status = await exit;
      if (status !== 0)
        throw new Error(`Astro could not build the pages (${status}).\n${said.slice(0, 2000)}`);
      eachFile(join(root, 'pages'), folder, move);
    },
    async close() {
      child.kill('SIGKILL');
      await exit;
      rmSync(root, { recursive: true, force: true, maxRetries: 3 });
    },
  };
}
