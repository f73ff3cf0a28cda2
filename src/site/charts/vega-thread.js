// Draws each Vega-Lite spec that it is sent, in order. Plain JavaScript, because a new thread has no TypeScript loader.
import { on } from 'node:events';
import { parentPort } from 'node:worker_threads';
import { parse, resetSVGDefIds, View } from 'vega';
import { compile } from 'vega-lite';

const port = /** @type {import('node:worker_threads').MessagePort} */ (parentPort);
for await (const [spec] of on(port, 'message')) {
  resetSVGDefIds();
  const view = new View(parse(compile(spec).spec), { renderer: 'none' });
  port.postMessage(await view.toSVG());
  view.finalize();
}
