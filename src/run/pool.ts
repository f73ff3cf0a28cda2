import { type Asking, Unfinished } from '../arms/index.js';
import { type Control, INTERRUPTED, makeSignals } from './control.js';

/** Questions in a row whose retries ran out, after which the endpoint is taken to be down. */
const MOST_FAILURES = 3;

export interface Job<Item> {
  items: Item[];
  concurrency: number;
  control: Control;
  /** Asked before each item. False ends the job with no fault. */
  wanted?(): boolean;
  work(item: Item, signals: Pick<Asking, 'signal' | 'draining'>): Promise<void>;
}

/** Works through the items. It throws only once nothing is in flight, so no paid answer is dropped. */
export async function workThrough<Item>({
  items,
  concurrency,
  control,
  wanted,
  work,
}: Job<Item>): Promise<void> {
  const signals = makeSignals(control);
  let next = 0;
  let done = 0;
  let failures = 0;
  let fault: { error: unknown; final: boolean } | undefined;

  async function worker(): Promise<void> {
    while (next < items.length && !signals.draining.aborted && (wanted?.() ?? true)) {
      try {
        await work(items[next++] as Item, signals);
        done++;
        failures = 0;
      } catch (error) {
        // After a stop, the others give up their waits. That is not the cause.
        if (error instanceof Unfinished && signals.draining.aborted) continue;
        const final = !(error instanceof Unfinished) || error.fatal;
        if (!fault || (final && !fault.final)) fault = { error, final };
        if (final || ++failures >= MOST_FAILURES) signals.drain();
      }
    }
  }

  await Promise.all(Array.from({ length: Math.min(concurrency, items.length) }, worker));
  signals.dispose();
  const stopped = control.draining?.aborted || control.signal?.aborted;
  if (stopped && done < items.length) throw new Unfinished(INTERRUPTED, true);
  if (fault) throw fault.error;
}
