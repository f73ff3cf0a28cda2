// Compiling each source file as it loads costs about a second, so the command line is bundled once for each
// state of the source and kept in the user's cache. The package itself needs no build step and is never written to.
import { createHash } from 'node:crypto';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  utimesSync,
} from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';

const ROOT = fileURLToPath(new URL('..', import.meta.url));
const ENTRIES = ['cli/main', 'audit/node/rules-thread', 'audit/node/pages-thread'];
/** Every command loads these, and each is many small files. */
const BUNDLED = /^(zod|yaml|commander|@noble\/hashes)(\/|$)/;
const KEEP_MS = 7 * 24 * 3600 * 1000;

function sourceKey() {
  const sources = readdirSync(join(ROOT, 'src'), { recursive: true }).map((name) => `src/${name}`);
  const hash = createHash('sha256').update(ROOT);
  for (const name of ['package.json', 'bin/compiled.js', ...sources.sort()]) {
    const { size, ctimeMs } = statSync(join(ROOT, name));
    hash.update(`\n${name} ${size} ${ctimeMs}`);
  }
  // Other packages are named by their paths, which change when they are installed again.
  return hash
    .update(import.meta.resolve('esbuild'))
    .digest('hex')
    .slice(0, 20);
}

/** @type {import('esbuild').Plugin} */
const inPlace = {
  name: 'in-place',
  setup(build) {
    build.onResolve({ filter: /^[^./]/ }, ({ path, kind, importer }) =>
      // A bundled CommonJS package has no named exports for import() to find.
      kind === 'entry-point' ||
      (BUNDLED.test(path) && kind !== 'dynamic-import') ||
      !importer.startsWith(join(ROOT, 'src'))
        ? undefined
        : { path: import.meta.resolve(path), external: true },
    );
    // Each file still finds its neighbours where they are installed.
    build.onLoad({ filter: /\.ts$/ }, ({ path }) => ({
      loader: 'ts',
      contents: readFileSync(path, 'utf8').replaceAll('import.meta.url', () =>
        JSON.stringify(pathToFileURL(path)),
      ),
    }));
  },
};

/** @param {string} cache @param {string} folder */
async function compile(cache, folder) {
  mkdirSync(cache, { recursive: true, mode: 0o700 });
  const draft = mkdtempSync(join(cache, 'draft-'));
  try {
    const { build, stop } = await import('esbuild');
    await build({
      entryPoints: ENTRIES.map((name) => join(ROOT, 'src', `${name}.ts`)),
      entryNames: '[name]',
      outdir: draft,
      outExtension: { '.js': '.mjs' },
      bundle: true,
      splitting: true,
      format: 'esm',
      platform: 'node',
      target: 'node20',
      tsconfigRaw: {},
      define: { 'process.env.TERCET_COMPILED': '"1"' },
      banner: {
        js: "import { createRequire as __require_ } from 'node:module'; const require = __require_(import.meta.url);",
      },
      plugins: [inPlace],
      logLevel: 'silent',
    }).finally(stop);
    if (!existsSync(folder)) renameSync(draft, folder);
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
  for (const name of readdirSync(cache)) {
    const unused = Date.now() - statSync(join(cache, name)).mtimeMs > KEEP_MS;
    if (unused) rmSync(join(cache, name), { recursive: true, force: true });
  }
}

/** The address of the bundled command line, or undefined where it cannot be made or kept. */
export async function compiledMain() {
  try {
    const cache = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'tercet');
    const folder = join(cache, sourceKey());
    const main = join(folder, 'main.mjs');
    if (!existsSync(main)) await compile(cache, folder);
    utimesSync(folder, new Date(), new Date());
    return existsSync(main) ? pathToFileURL(main).href : undefined;
  } catch {
    return undefined;
  }
}
