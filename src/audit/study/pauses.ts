import type { RunRecord } from '../../ledger/history.js';
import { findShrinkingPause } from '../../ledger/stops.js';
import { describeShortfall } from '../../sealed/row-chain.js';

/** All that can be said of a run's pauses where its rows are private. */
export function findShortfall(run: RunRecord, rows: number): string | undefined {
  const missed = run.pauses.findLast(({ answered }) => answered > rows);
  return missed && describeShortfall(rows, missed);
}

/** A run that was sealed under format 1 passed without these rules, so it is never failed by them. */
export const isHeldToPauses = ({ seal }: RunRecord): boolean => (seal?.format ?? 1) > 1;

/** Watches a run's rows for a sign that it lost answers between pauses that recorded only a count. */
export class CountedPauses {
  /** Such a sign was seen. A clock that was set back gives one too, so it is only a note. */
  isDoubtful: boolean;
  private readonly pauses: RunRecord['pauses'];

  constructor(run: RunRecord) {
    this.pauses = run.pauses.filter(({ sha256 }) => sha256 === undefined);
    this.isDoubtful = findShrinkingPause(run.pauses) !== undefined;
  }

  /** A row that a pause counted must have been asked before it. Rows count from 1. */
  add(row: number, askedAt: string): void {
    this.isDoubtful ||= this.pauses.some(({ answered, at }) => row <= answered && askedAt > at);
  }
}
