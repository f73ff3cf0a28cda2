// Plain JavaScript, because a new thread has no TypeScript loader.
import { readdirSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { transform } from '@astrojs/compiler';
import { build, stop } from 'esbuild';

const PAGES = fileURLToPath(new URL('../pages', import.meta.url));
const ERROR = 1;

/** @type {import('esbuild').Plugin} */
const astro = {
  name: 'astro',
  setup({ onLoad, onResolve }) {
    onResolve({ filter: /^[^./]/ }, ({ path }) => ({ path: import.meta.resolve(path), external: true }));
    onLoad({ filter: /\.astro$/ }, async ({ path }) => {
      // A checkout on Windows may have other line ends, and must still give the same site.
      const source = readFileSync(path, 'utf8').replaceAll('\r\n', '\n');
      const { code, diagnostics } = await transform(source, {
        compact: true,
        internalURL: 'astro/compiler-runtime',
        resultScopedSlot: true,
        // Without it, the compiler imports every module a second time, to find its path.
        resolvePath: (specifier) => specifier,
      });
      const errors = diagnostics.flatMap(({ severity, text }) => (severity === ERROR ? { text } : []));
      return { contents: code, loader: 'ts', errors };
    });
  },
};

/**
 * Gives the address of a module whose default export has each file of pages/, by its path there. It is what
 * `astro build` would compile, without Vite, which takes several times as long and must write beside the source.
 */
export async function compilePages() {
  const routes = readdirSync(PAGES, { recursive: true, encoding: 'utf8' })
    .filter((path) => /\.(astro|ts)$/.test(path))
    .map((path) => path.replaceAll('\\', '/'))
    .sort();
  const contents = [
    ...routes.map((route, at) => `import * as page${at} from ${JSON.stringify(`./${route}`)};`),
    `export default { ${routes.map((route, at) => `${JSON.stringify(route)}: page${at}`)} };`,
  ].join('\n');
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: PAGES },
    absWorkingDir: PAGES,
    bundle: true,
    format: 'esm',
    target: 'node20',
    plugins: [astro],
    footer: { js: '//# sourceURL=tercet-pages.js' },
    tsconfigRaw: {},
    write: false,
    logLevel: 'silent',
  }).finally(stop);
  return `data:text/javascript;base64,${Buffer.from(outputFiles[0]?.contents ?? []).toString('base64')}`;
}
