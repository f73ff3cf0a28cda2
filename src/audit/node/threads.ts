import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import type { Result, StartThreads, Thread } from '../study/threads/job.js';

/** A thread spends a second or two on compiling the rules, which fewer rows do not repay. */
const LEAST_ROWS_EACH = 12_000;
/** One thread reads and checks every row, and keeps no more than this many busy. */
const MOST_THREADS = 8;
/** A smaller stack than the main thread's, so that no answer can be graded here which that one could not grade. */
const LIMITS = { stackSizeMb: 0.9, maxYoungGenerationSizeMb: 6, maxOldGenerationSizeMb: 256 };

const locateEntry = (): URL =>
  process.env.TERCET_COMPILED
    ? new URL(import.meta.resolve('./rules-thread.mjs'))
    : new URL('./rules-thread-loader.js', import.meta.url);

export function startRulesThread(): Thread {
  const worker = new Worker(locateEntry(), { execArgv: [], resourceLimits: LIMITS });
  const waiting: ((results: Result[]) => void)[] = [];
  let isOver = false;
  worker.on('message', (results: Result[]) => waiting.shift()?.(results));
  // The main thread then does the work, and meets any error that is the rules' own.
  worker.on('error', () => undefined);
  worker.on('exit', () => {
    isOver = true;
    for (const resolve of waiting.splice(0)) resolve([]);
  });
  return {
    run: (job) =>
      new Promise((resolve) => {
        if (isOver) return resolve([]);
        waiting.push(resolve);
        worker.postMessage(job);
      }),
    stop: () => void worker.terminate(),
  };
}

export const startThreads: StartThreads = (rows) => {
  const count = Math.min(availableParallelism(), MOST_THREADS, Math.floor(rows / LEAST_ROWS_EACH));
  try {
    return count < 2 ? [] : Array.from({ length: count }, startRulesThread);
  } catch {
    // Node's permission model may forbid threads.
    return [];
  }
};
