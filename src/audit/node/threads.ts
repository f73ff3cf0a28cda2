import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import type { Truth } from '../site/pages/page.js';
import type { PagesThread, RulesThread, Thread, Threads } from '../threads.js';

/** A thread spends a second or two on compiling its code, which less work does not repay. */
const LEAST_EACH = { rows: 12_000, pages: 1000 };
/** One thread reads every file, and keeps no more than this many busy. */
const MOST_THREADS = 8;
/** A smaller stack than the main thread's, so that no answer can be graded here which that one could not grade. */
const LIMITS = { stackSizeMb: 0.9, maxOldGenerationSizeMb: 256 };

/** A page's tree lives longer than what is read in an answer, and must not outlive the young heap. */
const YOUNG_MB = { 'rules-thread': 6, 'pages-thread': 24 };

type Entry = keyof typeof YOUNG_MB;

const locate = (entry: Entry): URL =>
  process.env.TERCET_COMPILED
    ? new URL(import.meta.resolve(`./${entry}.mjs`))
    : new URL('./thread-loader.js', import.meta.url);

function startThread<Asked, Given>(workerData: { entry: Entry; truth?: Truth }): Thread<Asked, Given> {
  const resourceLimits = { ...LIMITS, maxYoungGenerationSizeMb: YOUNG_MB[workerData.entry] };
  const worker = new Worker(locate(workerData.entry), { execArgv: [], resourceLimits, workerData });
  const waiting: ((given: Given | undefined) => void)[] = [];
  let isOver = false;
  worker.on('message', (given: Given) => waiting.shift()?.(given));
  // The main thread then does the work, and meets any error that is the work's own.
  worker.on('error', () => undefined);
  worker.on('exit', () => {
    isOver = true;
    for (const resolve of waiting.splice(0)) resolve(undefined);
  });
  return {
    run: (job) =>
      new Promise((resolve) => {
        if (isOver) return resolve(undefined);
        waiting.push(resolve);
        worker.postMessage(job);
      }),
    stop: () => void worker.terminate(),
  };
}

export const startRulesThread = (): RulesThread => startThread({ entry: 'rules-thread' });
export const startPagesThread = (truth: Truth): PagesThread => startThread({ entry: 'pages-thread', truth });

function startSome<One>(worthIt: number, start: () => One): One[] {
  const count = Math.min(availableParallelism(), MOST_THREADS, Math.floor(worthIt));
  try {
    return count < 2 ? [] : Array.from({ length: count }, start);
  } catch {
    // Node's permission model may forbid threads.
    return [];
  }
}

export const threads: Threads = {
  forRows: (rows) => startSome(rows / LEAST_EACH.rows, startRulesThread),
  forPages: (pages, truth) => startSome(pages / LEAST_EACH.pages, () => startPagesThread(truth)),
};
