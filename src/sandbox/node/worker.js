import { parentPort } from 'node:worker_threads';
import { serve } from '../engine.js';

parentPort?.on(
  'message',
  serve((result) => parentPort?.postMessage(result)),
);
