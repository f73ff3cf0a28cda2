import { Faults } from '../../report/faults.js';
import type { PagesThread } from '../../threads.js';
import { checkPage, type Truth } from './page.js';

const BATCH_CHARACTERS = 300_000;

export interface Page {
  path: string;
  text: string;
  /** The claims that it is the address of. */
  own: string[];
}

export interface Checked extends Pick<Faults, 'listed' | 'count'> {
  numbers: number;
  marks: number;
}

export async function checkPages(pages: Page[], truth: Truth): Promise<Checked> {
  const faults = new Faults();
  const seen = { numbers: 0, marks: 0 };
  for (const { path, text, own } of pages) {
    await faults.attempt(path, () => {
      const { shown, numbers, marks } = checkPage(path, text, truth, faults);
      seen.numbers += numbers;
      seen.marks += marks;
      for (const reference of own.filter((one) => !shown.has(one)))
        faults.add('unmarked-number', path, `The page of ${reference} does not show that claim.`);
    });
  }
  return { ...seen, listed: faults.listed, count: faults.count };
}

/** Shares pages out among threads. The batches are the same without any, and so are the results. */
export class PageBatches {
  private readonly results: Promise<Checked>[] = [];
  private pages: Page[] = [];
  private characters = 0;

  constructor(
    private readonly truth: Truth,
    private readonly threads: PagesThread[],
  ) {}

  /** It waits while each thread has a batch in hand and one to come. */
  async add(page: Page): Promise<void> {
    this.pages.push(page);
    this.characters += page.text.length;
    if (this.characters < BATCH_CHARACTERS) return;
    this.send();
    await this.results.at(-1 - 2 * this.threads.length);
  }

  finish(): Promise<Checked[]> {
    this.send();
    return Promise.all(this.results);
  }

  private send(): void {
    const { pages, results, threads, truth } = this;
    [this.pages, this.characters] = [[], 0];
    const thread = threads[results.length % threads.length];
    const result = (async () => (await thread?.run(pages)) ?? checkPages(pages, truth))();
    // An error is thrown where the result is awaited.
    result.catch(() => undefined);
    results.push(result);
  }
}
