import { short } from '../digest/sha256.js';
import type { LedgerLine, LineOf } from '../schema/ledger.js';
import { precedes } from './lineage.js';

/** A `timestamp` line holds the hash of a token, which holds the hash of the line before. */
export type Timestamp = LineOf<'timestamp'>;

/** How far the publisher's clock may be from an authority's. */
export const ALLOWANCE_MINUTES = 5;
export const MOST_TOKEN_BYTES = 64 * 1024;

export const listTimestamps = (lines: readonly LedgerLine[]): Timestamp[] =>
  lines.filter((line) => line.type === 'timestamp');

/** Below the study's folder. A token has the number of the line that it stamps. */
export const tokenPath = ({ seq }: Pick<Timestamp, 'seq'>): string => `timestamps/${seq - 1}.tsr`;

/** Each token by its path. Where merged branches stamped lines of one number, each token's hash tells them apart. */
export function mapTokens(lines: readonly LedgerLine[]): Map<string, Timestamp> {
  const stamps = listTimestamps(lines);
  const counts = new Map<number, number>();
  for (const { seq } of stamps) counts.set(seq, (counts.get(seq) ?? 0) + 1);
  const locate = (stamp: Timestamp): string =>
    counts.get(stamp.seq) === 1
      ? tokenPath(stamp)
      : `timestamps/${stamp.seq - 1}-${short(stamp.token.sha256)}.tsr`;
  return new Map(stamps.map((stamp) => [locate(stamp), stamp]));
}

/** By more than clocks may differ. A date that no calendar has counts too, or it would slip past every bound. */
export const isLater = (time: string, other: string): boolean =>
  !(Date.parse(time) - Date.parse(other) <= ALLOWANCE_MINUTES * 60_000);

/**
 * The first line whose date a token rules out. The chain puts every earlier line inside the token, so none is younger
 * than it, and puts the token inside its own line and every later one, so none of those is older.
 */
export function findContradicted(
  lines: readonly LedgerLine[],
  stamp: Timestamp,
  time: string,
): LedgerLine | undefined {
  return lines.find(
    (line) =>
      (isLater(line.at, time) && precedes(lines, line, stamp)) ||
      (isLater(time, line.at) && (line === stamp || precedes(lines, stamp, line))),
  );
}
