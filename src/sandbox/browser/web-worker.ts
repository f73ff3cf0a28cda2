import type { StartWorker } from '../sandbox.js';

/** `address` is that of `worker.js`, bundled. */
export const useWebWorker =
  (address: URL): StartWorker =>
  (hear) => {
    const worker = new Worker(address, { type: 'module' });
    worker.addEventListener('message', ({ data }) => hear(data));
    worker.addEventListener('error', () => hear({ unknown: 'could not be run in this browser' }));
    return { send: (job) => worker.postMessage(job), stop: () => worker.terminate() };
  };
