// Compiles the pages while their data is made, then sends back each one as [path, text], and null after the last.
import { once } from 'node:events';
import { parentPort } from 'node:worker_threads';
import { compilePages } from './compile.js';
import { MODEL } from './model-key.js';

/**
 * Where `astro build` puts a page: `[study]/ledger.astro` gives filings/ledger/index.html.
 * @param {string} route @param {Record<string, string | undefined>} params
 */
function locatePage(route, params) {
  const pattern = route
    .replace(/\.ts$/, '')
    .replace(/^404\.astro$/, '404.html')
    .replace(/(\/?index)?\.astro$/, '/index.html');
  const path = pattern.replace(/\[(?:\.\.\.)?(\w+)\]/g, (_, name) => params[name] ?? '');
  return path.split('/').filter(Boolean).join('/');
}

const port = /** @type {import('node:worker_threads').MessagePort} */ (parentPort);
Object.assign(globalThis, { [MODEL]: once(port, 'message').then(([model]) => model) });

const [address, { experimental_AstroContainer }] = await Promise.all([
  compilePages(),
  import('astro/container'),
]);
const container = await experimental_AstroContainer.create();
const { default: pages } = await import(address);
for (const [route, page] of Object.entries(pages)) {
  for (const { params, props } of page.getStaticPaths?.() ?? [{ params: {} }]) {
    const text = page.GET
      ? await page.GET().text()
      : await container.renderToString(page.default, { props, partial: false });
    port.postMessage([locatePage(route, params), text]);
  }
}
port.postMessage(null);
