export class TimedOut extends Error {}

const waitingOn = new WeakMap<AbortSignal, Set<(error: Error) => void>>();

/** Calls `cancel` when the signal aborts, until the returned function is called. */
export function onAbort(signal: AbortSignal, cancel: (error: Error) => void): () => void {
  let waiting = waitingOn.get(signal);
  if (!waiting) {
    // One listener serves all of a signal's calls, since adding one for each is slow.
    const all = new Set<(error: Error) => void>();
    signal.addEventListener('abort', () => {
      for (const each of all) each(new Error('aborted'));
    });
    waitingOn.set(signal, all);
    waiting = all;
  }
  waiting.add(cancel);
  return () => waiting.delete(cancel);
}

interface Deadline {
  readonly signal: AbortSignal;
}

const DEADLINE = Symbol('deadline');
// One getter serves all calls. V8 keeps a new one, and all that it can reach, until the next full collection.
const SIGNAL: PropertyDescriptor = {
  enumerable: true,
  configurable: true,
  get(this: { [DEADLINE]: Deadline }) {
    return this[DEADLINE].signal;
  },
};

/** Gives `helpers` the deadline's signal, which is costly and so made only for code that asks for it. */
export function lendSignal<Helpers extends object>(helpers: Helpers, deadline: Deadline): Helpers & Deadline {
  Object.defineProperty(helpers, DEADLINE, { value: deadline });
  return Object.defineProperty(helpers, 'signal', SIGNAL) as Helpers & Deadline;
}

/** Waits for the user's code, but no longer than the limit or the signal, whether or not the code heeds them. */
export function withDeadline<T>(
  ms: number,
  signal: AbortSignal,
  work: (deadline: Deadline) => T | Promise<T>,
): Promise<T> {
  return new Promise((resolve, reject) => {
    const controller = new AbortController();
    const cancel = (error: Error): void => {
      settle();
      reject(error);
      controller.abort(error);
    };
    const timer = setTimeout(() => cancel(new TimedOut(`No answer in ${ms / 1000} s.`)), ms);
    const forget = onAbort(signal, cancel);
    const settle = (): void => {
      clearTimeout(timer);
      forget();
    };
    (async () => work(controller))().then(resolve, reject).finally(settle);
  });
}
