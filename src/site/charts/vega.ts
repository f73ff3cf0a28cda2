import { Worker } from 'node:worker_threads';

type Render = (spec: Record<string, unknown>) => Promise<string>;

let running: Render | undefined;

function start(): Render {
  const worker = new Worker(new URL('./vega-thread.js', import.meta.url), { execArgv: [] });
  const waiting: { resolve(svg: string): void; reject(error: unknown): void }[] = [];
  worker.on('message', (svg: string) => {
    waiting.shift()?.resolve(svg);
    if (waiting.length === 0) worker.unref();
  });
  worker.on('error', (error) => {
    running = undefined;
    for (const { reject } of waiting.splice(0)) reject(error);
  });
  return (spec) =>
    new Promise((resolve, reject) => {
      waiting.push({ resolve, reject });
      worker.ref();
      worker.postMessage(spec);
    });
}

/** Gives a Vega-Lite spec's SVG. Vega has a thread of its own, so it draws while the rows are read. */
export const renderSpec: Render = (spec) => {
  running ??= start();
  return running(spec);
};
