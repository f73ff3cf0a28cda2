import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The folder that tercet is installed in. */
export const PACKAGE_ROOT = fileURLToPath(new URL('../..', import.meta.url));

/** Where a package that another depends on lies, however the installer laid them out. */
export function packageFolder(name: string, from = PACKAGE_ROOT): string | undefined {
  const roots = createRequire(join(from, 'package.json')).resolve.paths(`${name}/`) ?? [];
  const folder = roots.map((root) => join(root, name)).find((one) => existsSync(join(one, 'package.json')));
  return folder && realpathSync(folder);
}

export function manifestIn(folder: string): { version: string; dependencies?: Record<string, string> } {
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

/** The installed versions of the packages that shape a site's bytes. */
export function shapingVersions(): Record<string, string> {
  return Object.fromEntries(
    SHAPING.map((name) => {
      const folder = packageFolder(name);
      return [name, folder ? manifestIn(folder).version : 'missing'];
    }),
  );
}
