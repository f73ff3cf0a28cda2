import { setMaxListeners } from 'node:events';
import type { Asking } from '../arms/index.js';
import type { CheckResult } from '../schema/check.js';
import type { Problem } from '../schema/error.js';
import type { Outcome } from '../schema/outcome.js';
import type { Budget } from './budget.js';

export interface RunResult {
  study: string;
  id: string;
  status: 'clean' | 'void' | 'unfinished';
  answered: number;
  /** Once it is sealed. */
  sha256?: string;
  checks?: CheckResult[];
  counts?: Partial<Record<Outcome, number>>;
  /** Why it is unfinished. */
  problem?: Problem;
}

export type RunEvent =
  | { type: 'progress'; study: string; task: string; done: number; total: number }
  | { type: 'note'; study: string; text: string }
  | { type: 'result'; result: RunResult };

/** How a caller watches, limits and stops work. */
export interface Control {
  /** Start no further call, and keep the answers of those in flight. */
  draining?: AbortSignal;
  /** Give up the calls in flight too. */
  signal?: AbortSignal;
  /** What arms and judges may spend. */
  budget?: Budget;
  onEvent?(event: RunEvent): void;
}

export const INTERRUPTED: Problem = {
  code: 'interrupted',
  what: 'It was asked to stop.',
  fix: 'Run the command again to continue. No answered question is asked twice.',
};

/** Signals for one piece of work, which stop with the caller's or on their own. */
export function makeSignals(control: Control): Pick<Asking, 'signal' | 'draining'> & {
  drain(): void;
  dispose(): void;
} {
  const [hard, soft] = [new AbortController(), new AbortController()];
  // Every call in flight listens to these.
  setMaxListeners(0, hard.signal, soft.signal);
  const drain = (): void => soft.abort();
  const abort = (): void => {
    soft.abort();
    hard.abort();
  };
  if (control.signal?.aborted) abort();
  if (control.draining?.aborted) drain();
  control.signal?.addEventListener('abort', abort);
  control.draining?.addEventListener('abort', drain);
  const dispose = (): void => {
    control.signal?.removeEventListener('abort', abort);
    control.draining?.removeEventListener('abort', drain);
  };
  return { signal: hard.signal, draining: soft.signal, drain, dispose };
}
