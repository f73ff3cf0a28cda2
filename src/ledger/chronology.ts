import { sameValue } from '../digest/canonical.js';
import type { LedgerLine, LineOf } from '../schema/ledger.js';
import type { Expectation } from '../schema/method.js';
import { precedes } from './lineage.js';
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
 * The methods since which an expectation has stood, and no rival for its claim was withdrawn. Going back further
 * would let an author state many, withdraw them, and keep or bring back the one that came true.
 */
function listStatements(lines: readonly LedgerLine[], expectation: Expectation): LedgerLine[] {
  const methods = lines.filter((line) => line.type === 'method');
  const listRows = ({ method }: LineOf<'method'>): number[] =>
    method.expectations
      .filter((one) => sameValue({ ...one, rows: expectation.rows }, expectation))
      .map(({ rows }) => rows);
  const present = methods.slice(-1).flatMap(listRows);
  const lacking = methods.filter((line) => !listRows(line).includes(expectation.rows));
  const withRival = methods.filter((line) => listRows(line).some((rows) => !present.includes(rows)));
  return methods.filter(
    (line) =>
      lacking.every((other) => other !== line && !precedes(lines, line, other)) &&
      withRival.every((other) => precedes(lines, other, line)),
  );
}

/** Only an ancestor counts: what another branch stated may have been written with the answers in view. */
export const isStatedBefore = (
  lines: readonly LedgerLine[],
  expectation: Expectation,
  call: LedgerLine,
): boolean => listStatements(lines, expectation).some((stated) => precedes(lines, stated, call));

/** The first method since which it has stood. */
export const findStatement = (
  lines: readonly LedgerLine[],
  expectation: Expectation,
): LedgerLine | undefined => listStatements(lines, expectation)[0];

/** What a ledger's timestamps show, once their tokens are verified. Its own dates never add to that. */
export class Chronology {
  readonly timestamps: Timestamp[];

  constructor(private readonly lines: readonly LedgerLine[]) {
    this.timestamps = listTimestamps(lines);
  }

  private precedes(first: LedgerLine, second: LedgerLine): boolean {
    return precedes(this.lines, first, second);
  }

  /** All of these lines were written no later than this timestamp. */
  private findCover(...covered: LedgerLine[]): Timestamp | undefined {
    if (covered.length === 0) return undefined;
    return this.timestamps.find((stamp) => covered.every((line) => this.precedes(line, stamp)));
  }

  /** For the present method and each arm's present settings, so that an old timestamp cannot vouch for newer ones. */
  findRegistration(): Timestamp | undefined {
    return this.findCover(...this.lines.filter(({ type }) => type === 'method' || type === 'series'));
  }

  /** For every seal. */
  findSealing(): Timestamp | undefined {
    return this.findCover(...this.lines.filter(({ type }) => type === 'seal'));
  }

  /** The cover of a run's start or seal. */
  findRunCover(run: string, type: 'start' | 'seal'): Timestamp | undefined {
    return this.findCover(...this.lines.filter((line) => line.type === type && line.run === run));
  }

  /** A timestamp that holds the expectation, and was made before the ledger knew any answer of its arm after `since`. */
  findProof({
    arm,
    against,
    outcome,
    rows,
    since = 0,
  }: Expectation & { since?: number }): Timestamp | undefined {
    const calls = this.lines.filter(
      (line) => (line.type === 'start' || line.type === 'trial') && line.arm === arm && line.seq > since,
    );
    // An imported run's answers are older than its lines.
    if (calls.some((line) => line.type === 'start' && line.source)) return undefined;
    for (const stated of listStatements(this.lines, { arm, against, outcome, rows })) {
      const cover = this.findCover(stated);
      const isAfter = (line: LedgerLine): boolean =>
        this.precedes(cover ?? line, line) ||
        (line.type === 'start' &&
          this.precedes(stated, line) &&
          this.findCover(line) === cover &&
          this.isPrompt(line));
      if (cover && calls.every(isAfter)) return cover;
    }
    return undefined;
  }

  /** It was stamped within the allowance and, if it starts a run that tercet made, before that run stopped. */
  private isPrompt(line: LedgerLine): boolean {
    const cover = this.findCover(line);
    if (!cover || isLater(cover.time, line.at)) return false;
    if (line.type !== 'start' || line.source) return true;
    return !this.lines.some(
      (other) => other !== line && 'run' in other && other.run === line.run && this.precedes(other, cover),
    );
  }

  listGaps(): Gap[] {
    const spans = new Map<Timestamp | undefined, { from: number; to: number; missed: LedgerLine[] }>();
    for (const [place, line] of this.lines.entries()) {
      if (line.type === 'timestamp') continue;
      const until = this.findCover(line);
      const span = spans.get(until) ?? { from: place + 1, to: 0, missed: [] };
      span.to = place + 1;
      if (isDue(line) && !this.isPrompt(line)) span.missed.push(line);
      spans.set(until, span);
    }
    return [...spans].flatMap(([until, { from, to, missed }]) => {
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
