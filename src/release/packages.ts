import { existsSync, readdirSync, readFileSync, realpathSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { createHasher, short } from '../digest/sha256.js';

/** The folder that tercet is installed in. */
export const PACKAGE_ROOT = fileURLToPath(new URL('../..', import.meta.url));

export const SHRINKWRAP = 'npm-shrinkwrap.json';

/** Where a package that another depends on lies, however the installer laid them out. */
function packageFolder(name: string, from = PACKAGE_ROOT): string | undefined {
  const roots = createRequire(join(from, 'package.json')).resolve.paths(`${name}/`) ?? [];
  const folder = roots.map((root) => join(root, name)).find((one) => existsSync(join(one, 'package.json')));
  return folder && realpathSync(folder);
}

export function readPackageManifest(folder: string): {
  version: string;
  dependencies?: Record<string, string>;
  files?: string[];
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

/** Tells apart copies of tercet that have one version number, whether or not they know their commits. */
export function hashSource(root: string): string {
  const read = (path: string): string => readFileSync(join(root, path), 'utf8').replaceAll('\r\n', '\n');
  const names = readdirSync(join(root, 'src'), { recursive: true, encoding: 'utf8' }).map((name) =>
    name.replaceAll('\\', '/'),
  );
  const hasher = createHasher();
  for (const name of names.filter((one) => /\.(ts|js|astro|css|py)$/.test(one)).sort())
    hasher.update(`${name}\n${read(`src/${name}`)}`);
  // Older commits have none, and scripts/find-commit.ts hashes those too.
  if (existsSync(join(root, SHRINKWRAP))) hasher.update(read(SHRINKWRAP));
  return short(hasher.hex());
}

/** The packages that tercet loads, at any depth, in versions that its shrinkwrap does not have. */
export function findUnlocked(root: string): Record<string, string> {
  const lock: { packages: Record<string, { version: string }> } = JSON.parse(
    readFileSync(join(root, SHRINKWRAP), 'utf8'),
  );
  const locked = new Set(
    Object.entries(lock.packages).map(
      ([path, { version }]) => `${path.split('node_modules/').at(-1)}@${version}`,
    ),
  );
  const unlocked = new Map<string, Set<string>>();
  // The loop also meets the folders that it adds. Optional packages depend on the machine, so they are left out.
  const folders = new Map([[root, readPackageManifest(root)]]);
  for (const [owner, { dependencies = {} }] of folders) {
    for (const name of Object.keys(dependencies)) {
      const folder = packageFolder(name, owner);
      if (!folder || folders.has(folder)) continue;
      const manifest = readPackageManifest(folder);
      folders.set(folder, manifest);
      if (!locked.has(`${name}@${manifest.version}`))
        unlocked.set(name, new Set(unlocked.get(name)).add(manifest.version));
    }
  }
  const names = [...unlocked.keys()].sort();
  return Object.fromEntries(names.map((name) => [name, [...(unlocked.get(name) ?? [])].sort().join(', ')]));
}

let ownUnlocked: Record<string, string> | undefined;

/** Those of this tercet. Finding them reads some hundreds of files, so it is done once. */
export function getOwnUnlocked(): Record<string, string> {
  ownUnlocked ??= findUnlocked(PACKAGE_ROOT);
  return ownUnlocked;
}

/** The installed versions of the code that shapes a site's bytes. Any that is not listed is as in the shrinkwrap. */
export function shapingVersions(): Record<string, string> {
  const versions = SHAPING.map((name) => {
    const folder = packageFolder(name);
    return [name, folder ? readPackageManifest(folder).version : 'missing'];
  });
  return { 'tercet-source': hashSource(PACKAGE_ROOT), ...Object.fromEntries(versions), ...getOwnUnlocked() };
}
