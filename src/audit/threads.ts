import type { Checked, Page } from './site/pages/batches.js';
import type { Truth } from './site/pages/page.js';
import type { Job, Result } from './study/threads/job.js';

/** It does jobs in order. One that has failed gives nothing, and the main thread does its work. */
export interface Thread<Asked, Given> {
  run(job: Asked): Promise<Given | undefined>;
  stop(): void;
}

export type RulesThread = Thread<Job, Result[]>;
export type PagesThread = Thread<Page[], Checked>;

/** Each starts as many threads as are worth it for so much work, which may be none. */
export interface Threads {
  forRows(rows: number): RulesThread[];
  forPages(pages: number, truth: Truth): PagesThread[];
}
