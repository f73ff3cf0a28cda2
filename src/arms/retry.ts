import { setMaxListeners } from 'node:events';
import type { Problem } from '../schema/error.js';
import { Limiter, Pace, pause } from './limiter.js';
import { type Asking, Unfinished } from './responder.js';

export const RETRIES = 5;
const FIRST_WAIT_MS = 250;
const LONGEST_WAIT_MS = 8000;
const LONGEST_RETRY_AFTER_MS = 120_000;
const FREE_RETRIES = 50;
/** A rate limit that names no wait is waited on for this long, since most count by the minute. */
const RATE_LIMIT_MS = 70_000;
/** Unless `retries` is set. A call that was too slow three times needs more time, and each try may be billed. */
const MOST_TIMEOUTS = 3;
/** This many questions that ran out of retries, with no success between, mean that all would. */
const HOPELESS = 3;

/** A call that failed. Its message holds no secret. */
export interface Fault {
  /**
   * `passing` and `rate-limit` are retried. `down` is too, but stops the run when retries run out.
   * `fatal` stops it at once, and `final` becomes the row's error.
   */
  kind: 'passing' | 'rate-limit' | 'down' | 'fatal' | 'final';
  message: string;
  status?: number;
  /** The wait that the other side asked for. */
  waitMs?: number;
  /** The other side took the call and gave no whole reply, so it may be billed. */
  lost?: 'timeout' | 'cut';
  /** What to tell the user if the run stops for this. */
  advice?: Pick<Problem, 'code' | 'fix'>;
  /** More for the user, which is never stored. */
  detail?: string;
}

/** `began` is set by a call that had to wait its turn, as `performance.now()`. */
export type Tried<T> = ({ value: T; fault?: undefined } | { fault: Fault }) & { began?: number };
export type Timed<T> = Tried<T> & { at: string; ms: number };

export interface Patience {
  retries?: number;
  requestsPerMinute?: number;
}

/** What one question's failures have come to. */
interface Tally {
  /** Retries. */
  spent: number;
  timeouts: number;
  /** Waited for rate limits that named no wait. */
  limitedMs: number;
  /** The arm's successes when the question first failed. */
  successes: number;
}

export function interrupted(): Unfinished {
  return new Unfinished({
    code: 'interrupted',
    what: 'The run stopped before this question had an answer.',
    fix: 'Run again to continue.',
  });
}

const ADVICE = {
  other: {
    code: 'retries-ran-out',
    fix: 'Run again to continue. If it keeps failing, raise `retries` or lower `concurrency`.',
  },
  timeout: {
    code: 'timed-out',
    fix: 'Raise `timeoutSeconds`, and set `stream: true` so that nothing on the way drops a silent call. Then run again.',
  },
  limited: {
    code: 'retries-ran-out',
    fix: "Run again later, and check the account's daily limits. `requestsPerMinute` and `tokensPerMinute` keep a run under its rate.",
  },
};

function chooseAdvice({ advice, lost, kind }: Fault): Pick<Problem, 'code' | 'fix'> {
  return advice ?? ADVICE[lost === 'timeout' ? 'timeout' : kind === 'rate-limit' ? 'limited' : 'other'];
}

/** A stop for money, where more money alone would buy the same time-out. */
function withCause(stop: Unfinished, fault: Fault): Unfinished {
  const fix = fault.lost === 'timeout' ? chooseAdvice(fault).fix : stop.fix;
  return new Unfinished({ code: stop.code, what: `${stop.message} ${fault.message}`, fix }, true);
}

const isUnnamedLimit = ({ kind, waitMs }: Fault): boolean => kind === 'rate-limit' && waitMs === undefined;

/** Retries the transport failures of one arm's calls, and records each. */
export class Retrier {
  private readonly limiter = new Limiter();
  private readonly pace?: Pace;
  private readonly retries: number;
  private readonly mostTimeouts: number;
  private readonly seen = new WeakSet<AbortSignal>();
  private successes = 0;
  private exhausted = 0;

  constructor(
    { retries, requestsPerMinute }: Patience,
    private readonly where: string,
    private readonly subject = (id: string): string => `Question ${JSON.stringify(id)}`,
  ) {
    this.retries = retries ?? RETRIES;
    this.mostTimeouts = retries === undefined ? MOST_TIMEOUTS : Number.POSITIVE_INFINITY;
    if (requestsPerMinute) this.pace = new Pace(requestsPerMinute);
  }

  /** Gives a value or a `final` fault, and throws Unfinished for any other end. */
  async run<T>(
    id: string,
    asking: Asking,
    call: (failures: number) => Promise<Tried<T>>,
    delayMs?: () => number,
  ): Promise<Timed<T>> {
    const { draining, signal } = asking;
    if (!this.seen.has(draining)) {
      this.seen.add(draining);
      setMaxListeners(0, draining, signal);
    }
    let tally: Tally | undefined;
    for (let failures = 0; ; failures++) {
      const successesBefore = this.successes;
      const ticket = await this.limiter.enter();
      let tried: Tried<T> | undefined;
      let began: number;
      try {
        if (delayMs) await pause(delayMs(), draining);
        if (this.pace) await pause(this.pace.book(1), draining);
        if (draining.aborted || signal.aborted) throw interrupted();
        began = performance.now();
        tried = await call(failures);
      } finally {
        const limited = tried?.fault?.kind === 'rate-limit';
        this.limiter.leave(ticket, limited ? 'rate-limit' : tried && !tried.fault ? 'success' : 'other');
      }
      const ms = Math.round((performance.now() - (tried.began ?? began)) * 100) / 100;
      const at = new Date(Date.now() - ms).toISOString();
      const { fault } = tried;
      if (!fault) {
        this.successes++;
        this.exhausted = 0;
        return { value: tried.value, at, ms };
      }
      if (signal.aborted) throw interrupted();
      if (fault.kind === 'final') return { fault, at, ms };

      tally ??= { spent: 0, timeouts: 0, limitedMs: 0, successes: this.successes };
      if (fault.lost === 'timeout') tally.timeouts++;
      // A rate limit that lets other calls through is a queue, not a failure.
      const isQueue = fault.kind === 'rate-limit' && this.successes > successesBefore && this.retries > 0;
      if (!isQueue || failures >= FREE_RETRIES) tally.spent++;
      const unpaid = fault.lost && asking.bookLost?.();
      const stop = unpaid ? withCause(unpaid, fault) : this.reasonToStop(fault, id, tally);
      const backOff = Math.min(FIRST_WAIT_MS * 2 ** failures, LONGEST_WAIT_MS) * (1 - Math.random() / 2);
      const waitMs = Math.round(
        fault.waitMs === undefined ? backOff : fault.waitMs * (1 + Math.random() / 10),
      );
      asking.attempt({
        id,
        at,
        ms,
        status: fault.status,
        error: fault.message,
        waitMs: stop ? undefined : waitMs,
      });
      if (stop) throw stop;
      if (isUnnamedLimit(fault)) tally.limitedMs += waitMs;
      const successesNow = this.successes;
      await pause(waitMs, draining);
      if (fault.kind === 'rate-limit' && !isQueue && this.successes > successesNow && failures < FREE_RETRIES)
        tally.spent--;
    }
  }

  private reasonToStop(fault: Fault, id: string, tally: Tally): Unfinished | undefined {
    const { where } = this;
    const message = fault.detail ? `${fault.message} ${fault.detail}` : fault.message;
    const advice = chooseAdvice(fault);
    if (fault.kind === 'fatal') return new Unfinished({ ...advice, what: message, where }, true);
    if ((fault.waitMs ?? 0) > LONGEST_RETRY_AFTER_MS) {
      const what = `The server asks for a wait of ${Math.ceil((fault.waitMs ?? 0) / 60_000)} minutes. ${message}`;
      return new Unfinished({ code: 'long-wait', what, where, fix: 'Run again after that.' }, true);
    }
    // What has never worked is more likely set up wrong than out for a moment.
    const allowed = fault.kind === 'down' && this.successes === 0 ? Math.min(this.retries, 3) : this.retries;
    if (tally.spent <= allowed && tally.timeouts < this.mostTimeouts) return undefined;
    // Whoever lowers `retries` wants to hear soon.
    const waitsOut = isUnnamedLimit(fault) && this.retries >= RETRIES;
    if (waitsOut && tally.limitedMs < RATE_LIMIT_MS) return undefined;
    const isShut = fault.kind === 'down' || (waitsOut && this.successes === tally.successes);
    const fatal = ++this.exhausted >= HOPELESS || isShut;
    const what = fault.kind === 'down' ? message : `${this.subject(id)} failed on every try. ${message}`;
    return new Unfinished({ ...advice, what, where }, fatal);
  }
}
