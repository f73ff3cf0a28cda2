import { existsSync, readdirSync, readFileSync, realpathSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { createHasher, short } from '../digest/sha256.js';

/** The folder that tercet is installed in. */
export const PACKAGE_ROOT = fileURLToPath(new URL('../..', import.meta.url));

/** Where a package that another depends on lies, however the installer laid them out. */
export function packageFolder(name: string, from = PACKAGE_ROOT): string | undefined {
  const roots = createRequire(join(from, 'package.json')).resolve.paths(`${name}/`) ?? [];
  const folder = roots.map((root) => join(root, name)).find((one) => existsSync(join(one, 'package.json')));
  return folder && realpathSync(folder);
}

export function readPackageManifest(folder: string): {
  version: string;
  dependencies?: Record<string, string>;
} {
  return JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
}

const SHAPING = [
  '@noble/hashes',
  'astro',
  'esbuild',
  'parse5',
  'rehype-raw',
  'rehype-sanitize',
  'rehype-stringify',
  'remark-gfm',
  'remark-parse',
  'remark-rehype',
  'vega',
  'vega-lite',
  'zod',
];

/** Two installs from git can have one version number and different code. */
function sourceHash(): string {
  const folder = join(PACKAGE_ROOT, 'src');
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((name) =>
    name.replaceAll('\\', '/'),
  );
  const hasher = createHasher();
  for (const name of names.filter((one) => /\.(ts|js|astro|css|py)$/.test(one)).sort()) {
    hasher.update(`${name}\n${readFileSync(join(folder, name), 'utf8').replaceAll('\r\n', '\n')}`);
  }
  return short(hasher.hex());
}

/** The installed versions of the code that shapes a site's bytes. */
export function shapingVersions(): Record<string, string> {
  const versions = SHAPING.map((name) => {
    const folder = packageFolder(name);
    return [name, folder ? readPackageManifest(folder).version : 'missing'];
  });
  return { 'tercet-source': sourceHash(), ...Object.fromEntries(versions) };
}
