import { Worker } from 'node:worker_threads';
import type { StartWorker } from '../sandbox.js';

export const startThread: StartWorker = (hear) => {
  const worker = new Worker(new URL('./worker.js', import.meta.url), { execArgv: [], env: {} });
  worker.on('message', hear);
  worker.on('error', (error: Error) => hear({ unknown: `could not be run: ${error.message}` }));
  return {
    send: (job) => worker.postMessage(job),
    stop() {
      worker.off('message', hear);
      void worker.terminate();
    },
  };
};
