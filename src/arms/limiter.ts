import { setTimeout as sleep } from 'node:timers/promises';

/** Waits, or returns early when the signal aborts. */
export async function pause(ms: number, signal: AbortSignal): Promise<void> {
  // A timer may fire a little early, and a server that named a time holds us to it.
  if (ms > 0) await sleep(Math.ceil(ms) + 1, undefined, { signal }).catch(() => undefined);
}

/** Bounds the calls in flight: halves the bound under a rate limit, and raises it with each success. */
export class Limiter {
  limit = Number.POSITIVE_INFINITY;
  private active = 0;
  private epoch = 0;
  private readonly waiting: ((epoch: number) => void)[] = [];

  /** Gives a ticket for `leave`. */
  enter(): number | Promise<number> {
    if (this.active + 1 > this.limit) return new Promise((admit) => this.waiting.push(admit));
    this.active++;
    return this.epoch;
  }

  leave(ticket: number, outcome: 'success' | 'rate-limit' | 'other'): void {
    if (outcome === 'success') {
      this.limit += Math.max(1 / this.limit, 0.05);
    } else if (outcome === 'rate-limit' && ticket === this.epoch) {
      // The calls that were in flight together are one sign, not many.
      this.epoch++;
      this.limit = Math.max(1, Math.min(this.limit, this.active) / 2);
    }
    this.active--;
    while (this.waiting.length > 0 && this.active + 1 <= this.limit) {
      this.active++;
      this.waiting.shift()?.(this.epoch);
    }
  }
}

/** Spreads an allowance evenly over the minute, since servers also count over shorter spans. */
export class Pace {
  private free = 0;

  constructor(private readonly perMinute: number) {}

  /** Books an amount, and gives the milliseconds to wait before using it. */
  book(amount: number, now = performance.now()): number {
    const start = Math.max(this.free, now);
    this.free = start + (amount * 60_000) / this.perMinute;
    return start - now;
  }

  /** Corrects a booking once the true amount is known. */
  correct(difference: number): void {
    this.free += (difference * 60_000) / this.perMinute;
  }
}
