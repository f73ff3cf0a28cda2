import { on } from 'node:events';
import { Worker } from 'node:worker_threads';
import { requireSitePath } from '../../audit/files/site-files.js';
import type { Output } from '../files/output.js';
import type { SiteModel } from '../model/types.js';

export interface PageBuilder {
  /** Renders every page. */
  render(model: SiteModel, output: Output): Promise<void>;
  close(): Promise<void>;
}

/** Astro has a thread of its own, so it compiles the pages on one core while their data is made on another. */
export function startBuilder(): PageBuilder {
  const worker = new Worker(new URL('./thread.js', import.meta.url), { execArgv: [] });
  // It holds an error of the thread's until `render` reads it.
  const messages: AsyncIterable<[path: string, text: string][]> = on(worker, 'message');
  return {
    async render(model, output) {
      worker.postMessage(model);
      for await (const [page] of messages) {
        if (!page) return;
        requireSitePath(page[0]);
        output.write(...page);
      }
    },
    close: async () => void (await worker.terminate()),
  };
}
