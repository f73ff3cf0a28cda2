import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build, type Plugin } from 'esbuild';
import { PACKAGE_ROOT } from '../../release/packages.js';
import type { Release } from '../../schema/release.js';
import { hex } from '../charts/palette.js';
import type { Download } from '../model/types.js';
import type { Output } from './output.js';
import { themeCss } from './theme.js';

const STYLES = [
  ...['base', 'frame', 'finding', 'results', 'tables', 'wide-tables', 'explorer'].map(
    (name) => `styles/${name}.css`,
  ),
  'explorer/question.css',
  'styles/print.css',
];
const SCRIPTS = { page: 'scripts/page.ts', explorer: 'scripts/explorer.ts', audit: 'scripts/audit-page.ts' };

const resolvePath = (name: string): string => fileURLToPath(new URL(`../${name}`, import.meta.url));
// A checkout on Windows may have other line ends, and must still give the same site.
const read = (name: string): string => readFileSync(resolvePath(name), 'utf8').replaceAll('\r\n', '\n');

export function drawIcon(colour: string): string {
  const lines = [24, 18, 24].map(
    (width, line) => `<rect x="4" y="${6 + line * 8}" width="${width}" height="4"/>`,
  );
  return [
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32">',
    `<rect width="32" height="32" rx="4" fill="${hex('paper')}"/>`,
    `<g fill="${colour}">${lines.join('')}</g>`,
    '</svg>\n',
  ].join('');
}

/** The audit loads the reader of tokens only where it meets one, so only a site that has one needs the file. */
const tokensApart: Plugin = {
  name: 'tokens-apart',
  setup: ({ onResolve }) =>
    onResolve({ filter: /^\.\/token\.js$/ }, ({ path }) => ({ path, external: true })),
};

/** zod's messages in other languages would be a quarter of the audit's script. */
const inEnglish: Plugin = {
  name: 'in-english',
  setup: ({ onLoad }) =>
    onLoad({ filter: /zod[\\/]v4[\\/]locales[\\/]index\.js$/ }, () => ({ contents: '' })),
};

export async function bundleScript(path: string): Promise<string> {
  const { outputFiles } = await build({
    absWorkingDir: PACKAGE_ROOT,
    entryPoints: [path],
    bundle: true,
    plugins: [tokensApart, inEnglish],
    format: 'esm',
    loader: { '.wasm': 'binary' },
    target: 'es2022',
    write: false,
    // Minified, the bundle names no folder. The tsconfig.json of whoever installed tercet has no say.
    minify: true,
    tsconfigRaw: {},
    legalComments: 'none',
    logLevel: 'silent',
  });
  return outputFiles.map(({ text }) => text).join('');
}

/** Styles and scripts go to fixed names, outside Astro's bundler: some hosts hide its `_astro` folder. */
export async function writeAssets({ site, inputs }: Release, output: Output): Promise<Download> {
  output.write('assets/site.css', themeCss(site.accent) + STYLES.map(read).join('\n'));
  output.write('assets/icon.svg', drawIcon(site.accent ?? hex('correct_verified')));
  for (const [name, entry] of Object.entries(SCRIPTS))
    output.write(`assets/${name}.js`, await bundleScript(resolvePath(entry)));
  if (Object.keys(inputs).some((path) => path.endsWith('.tsr')))
    output.write('assets/token.js', await bundleScript(resolvePath('../audit/time/token.ts')));
  if (Object.keys(inputs).some((path) => /\/scorers\/\w+\.js\.txt$/.test(path)))
    output.write('assets/sandbox.js', await bundleScript(resolvePath('../sandbox/browser/worker.js')));
  return output.write('check.py', read('../audit/check.py'));
}
