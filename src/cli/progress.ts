import type { Control, RunEvent, RunResult } from '../run/control.js';
import { watchForStrays } from './stray.js';
import { printable, tell } from './terminal.js';

const BAR = 24;
const REDRAW_MS = 100;
const LINE_MS = 10_000;
/** Off a terminal nobody can press Ctrl-C a second time. */
const GRACE_MS = 5000;

function duration(ms: number): string {
  const seconds = Math.ceil(ms / 1000);
  if (seconds < 90) return `${seconds} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

/** A bar on a terminal, and a plain line now and then elsewhere. */
export class Progress {
  readonly live = Boolean(process.stderr.isTTY) && process.env.TERM !== 'dumb';
  private readonly tasks = new Map<string, { from: number; since: number; shownAt: number }>();
  private drawn = false;

  clear(): void {
    if (this.drawn) process.stderr.write('\r\x1b[K');
    this.drawn = false;
  }

  show(name: string, done: number, total: number): void {
    const now = performance.now();
    const task = this.tasks.get(name) ?? { from: done, since: now, shownAt: Number.NEGATIVE_INFINITY };
    this.tasks.set(name, task);
    if (now - task.shownAt < (this.live ? REDRAW_MS : LINE_MS)) return;
    task.shownAt = now;
    const pace = (now - task.since) / (done - task.from);
    const left = done > task.from ? `, about ${duration(pace * (total - done))} left` : '';
    if (!this.live) {
      tell(`${name}: ${done === 0 ? `asking ${total} questions` : `${done} of ${total} answered${left}`}`);
      return;
    }
    const filled = Math.floor((BAR * done) / Math.max(total, 1));
    const line = `${printable(name)} ${'█'.repeat(filled)}${'░'.repeat(BAR - filled)} ${done}/${total}${left}`;
    process.stderr.write(`\r${line.slice(0, (process.stderr.columns || 80) - 1)}\x1b[K`);
    this.drawn = true;
  }
}

/** Runs work that shows its progress, and that Ctrl-C stops without losing the answers in flight. */
export async function watched<Result>(
  work: (control: Control) => Promise<Result>,
  onResult?: (result: RunResult) => void,
  isQuiet = false,
): Promise<Result> {
  const progress = new Progress();
  const [draining, aborting] = [new AbortController(), new AbortController()];
  const stop = (): void => {
    progress.clear();
    if (draining.signal.aborted) {
      aborting.abort();
      return;
    }
    draining.abort();
    tell(
      `Stopping once the calls in flight have ended.${progress.live ? ' Ctrl-C again gives them up.' : ''}`,
    );
    if (!progress.live) setTimeout(() => aborting.abort(), GRACE_MS).unref();
  };
  const onEvent = (event: RunEvent): void => {
    if (event.type === 'progress') {
      if (progress.live || !isQuiet) progress.show(`${event.study}/${event.task}`, event.done, event.total);
      return;
    }
    progress.clear();
    if (event.type === 'note') tell(`${event.study}/${event.text}`);
    else onResult?.(event.result);
  };
  process.on('SIGINT', stop).on('SIGTERM', stop);
  const unwatch = watchForStrays(stop);
  try {
    return await work({ draining: draining.signal, signal: aborting.signal, onEvent });
  } finally {
    progress.clear();
    unwatch();
    process.off('SIGINT', stop).off('SIGTERM', stop);
  }
}
