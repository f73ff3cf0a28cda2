import { parentPort, workerData } from 'node:worker_threads';
import { checkPages, type Page } from '../site/pages/batches.js';

parentPort?.on('message', async (pages: Page[]) =>
  parentPort?.postMessage(await checkPages(pages, workerData.truth)),
);
