import { sameValue } from '../digest/canonical.js';
import type { LedgerLine } from '../schema/ledger.js';
import type { Expectation } from '../schema/method.js';
import { isLater, listTimestamps, type Timestamp } from './timestamps.js';

/** The lines between two timestamps, where some should have been stamped at once and were not. */
export interface Gap {
  from: number;
  to: number;
  runs: string[];
  /** The timestamp that covers them at last. */
  until?: Timestamp;
}

const isDue = (line: LedgerLine): boolean =>
  line.type === 'method' ? line.amendment !== undefined : ['start', 'seal', 'draw'].includes(line.type);

/**
 * The method since which an expectation has stood, and no rival for its claim was withdrawn. Going back further
 * would let an author state many, withdraw them, and keep or bring back the one that came true.
 */
export function findStatement(
  lines: readonly LedgerLine[],
  expectation: Expectation,
): LedgerLine | undefined {
  const methods = lines.filter((line) => line.type === 'method');
  const stated = methods.map(({ method }) =>
    method.expectations.filter((one) => sameValue({ ...one, rows: expectation.rows }, expectation)),
  );
  const present = stated.at(-1) ?? [];
  if (!present.some(({ rows }) => rows === expectation.rows)) return undefined;
  const stands = (list: Expectation[]): boolean =>
    list.some(({ rows }) => rows === expectation.rows) &&
    list.every(({ rows }) => present.some((one) => one.rows === rows));
  return methods[stated.findLastIndex((list) => !stands(list)) + 1];
}

/** What a ledger's timestamps show, once their tokens are verified. Its own dates never add to that. */
export class Chronology {
  readonly timestamps: Timestamp[];

  constructor(private readonly lines: readonly LedgerLine[]) {
    this.timestamps = listTimestamps(lines);
  }

  /** The line was written no later than this timestamp. */
  findCover(line: LedgerLine | undefined): Timestamp | undefined {
    return line && this.timestamps.find(({ seq }) => seq > line.seq);
  }

  /** For the present method and each arm's present settings, so that an old timestamp cannot vouch for newer ones. */
  findRegistration(): Timestamp | undefined {
    return this.findCover(this.lines.findLast(({ type }) => type === 'method' || type === 'series'));
  }

  /** For every seal. */
  findSealing(): Timestamp | undefined {
    return this.findCover(this.lines.findLast(({ type }) => type === 'seal'));
  }

  /** The cover of a run's start or seal. */
  findRunCover(run: string, type: 'start' | 'seal'): Timestamp | undefined {
    return this.findCover(this.lines.find((line) => line.type === type && line.run === run));
  }

  /** A timestamp that holds the expectation, and was made before the ledger knew any answer of its arm. */
  findProof({ arm, against, outcome, rows }: Expectation): Timestamp | undefined {
    const stated = findStatement(this.lines, { arm, against, outcome, rows });
    const cover = this.findCover(stated);
    const calls = this.lines.filter(
      (line) => (line.type === 'start' || line.type === 'trial') && line.arm === arm,
    );
    // An imported run's answers are older than its lines.
    if (!stated || !cover || calls.some((line) => line.type === 'start' && line.source)) return undefined;
    const isAfter = (line: LedgerLine): boolean =>
      line.seq > cover.seq || (line.type === 'start' && line.seq > stated.seq && this.isPrompt(line));
    return calls.every(isAfter) ? cover : undefined;
  }

  /** It was stamped within the allowance and, if it starts a run that tercet made, before that run stopped. */
  private isPrompt(line: LedgerLine): boolean {
    const cover = this.findCover(line);
    if (!cover || isLater(cover.time, line.at)) return false;
    if (line.type !== 'start' || line.source) return true;
    return !this.lines.slice(line.seq, cover.seq).some((other) => 'run' in other && other.run === line.run);
  }

  listGaps(): Gap[] {
    return [...this.timestamps, undefined].flatMap((until, index) => {
      const from = (this.timestamps[index - 1]?.seq ?? 0) + 1;
      const to = until ? until.seq - 1 : this.lines.length;
      const missed = this.lines.slice(from - 1, to).filter((line) => isDue(line) && !this.isPrompt(line));
      const runs = [...new Set(missed.flatMap((line) => ('run' in line ? line.run : [])))];
      return missed.length > 0 ? { from, to, runs, until } : [];
    });
  }
}

/** A bound must not be shown as earlier than it is, so a fraction of a second is rounded up. */
export function formatBound({ time }: Pick<Timestamp, 'time'>): string {
  const whole = new Date(Math.ceil(Date.parse(time) / 1000) * 1000).toISOString();
  return `${whole.slice(0, 10)} ${whole.slice(11, 19)} UTC`;
}

const MOST_RUNS_NAMED = 6;

/** In words for an audit and for a page, without a capital or a full stop. */
export function describeGap({ from, to, runs, until }: Gap): string {
  const more = runs.length > MOST_RUNS_NAMED ? ` and ${runs.length - MOST_RUNS_NAMED} more` : '';
  const named = runs.length > 0 ? ` (${runs.slice(0, MOST_RUNS_NAMED).join(', ')}${more})` : '';
  const lines = `${from === to ? `line ${from}` : `lines ${from} to ${to}`} of the ledger${named}`;
  return until
    ? `no timestamp covers ${lines} until ${formatBound(until)}, so any earlier date is the publisher's word`
    : `no timestamp covers ${lines}, so any date there is the publisher's word`;
}
