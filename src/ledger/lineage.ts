// After a merge, a ledger is a graph. Each line keeps its bytes, so `seq` neither names a line nor orders two branches.

import { canonical } from '../digest/canonical.js';
import { sha256 } from '../digest/sha256.js';
import type { LedgerLine } from '../schema/ledger.js';
import type { Ledger } from './parse.js';

/** The last line of the other branch, where this line joins two. */
export const getMerged = (line: LedgerLine): string | undefined =>
  line.type === 'method' ? line.merges : undefined;

export const listParents = (line: LedgerLine): string[] =>
  [line.prev, getMerged(line)].filter((hash) => typeof hash === 'string');

/** Which lines follow from which, by their places in a list. */
export class Lineage {
  readonly places: Map<string, number>;
  private readonly parents: number[][];
  private readonly reached = new Map<number, Uint8Array>();

  constructor({ lines, hashes }: { lines: readonly LedgerLine[]; hashes: readonly string[] }) {
    this.places = new Map(hashes.map((hash, place) => [hash, place]));
    this.parents = lines.map((line) => listParents(line).flatMap((hash) => this.places.get(hash) ?? []));
  }

  /** A line's ancestors and then itself, in the one order that a ledger may have: `prev`'s first, then the others. */
  listAncestry(place: number): number[] {
    const order: number[] = [];
    const isListed = new Uint8Array(this.parents.length);
    const path = [place];
    for (let at = path.at(-1); at !== undefined; at = path.at(-1)) {
      const next = this.parents[at]?.find((parent) => !isListed[parent]);
      if (next !== undefined) {
        path.push(next);
        continue;
      }
      isListed[at] = 1;
      order.push(at);
      path.pop();
    }
    return order;
  }

  /** Whether the first line is the second, or one of its ancestors. */
  reaches(from: number, to: number): boolean {
    let reached = this.reached.get(to);
    if (!reached) {
      reached = new Uint8Array(this.parents.length);
      for (const place of this.listAncestry(to)) reached[place] = 1;
      this.reached.set(to, reached);
    }
    return reached[from] === 1;
  }
}

/** The ledger as it stood at the line with this hash, on the branch that wrote it. */
export function ledgerAt(ledger: Ledger, hash: string): Ledger | undefined {
  const lineage = new Lineage(ledger);
  const place = lineage.places.get(hash);
  if (place === undefined) return undefined;
  const ancestry = lineage.listAncestry(place);
  return {
    where: ledger.where,
    lines: ancestry.flatMap((one) => ledger.lines[one] ?? []),
    hashes: ancestry.flatMap((one) => ledger.hashes[one] ?? []),
  };
}

type Order = (first: LedgerLine, second: LedgerLine) => boolean;

function buildOrder(lines: readonly LedgerLine[]): Order {
  if (!lines.some(getMerged)) return () => true;
  const lineage = new Lineage({ lines, hashes: lines.map((line) => sha256(canonical(line))) });
  const places = new Map(lines.map((line, place) => [line, place]));
  return (first, second) => lineage.reaches(places.get(first) ?? -1, places.get(second) ?? -1);
}

const orders = new WeakMap<readonly LedgerLine[], { length: number; order: Order }>();

/** Whether the first of these lines is an ancestor of the second. Of two branches' lines, neither precedes the other. */
export function precedes(lines: readonly LedgerLine[], first: LedgerLine, second: LedgerLine): boolean {
  if (first.seq >= second.seq) return false;
  if (orders.get(lines)?.length !== lines.length)
    orders.set(lines, { length: lines.length, order: buildOrder(lines) });
  return orders.get(lines)?.order(first, second) ?? false;
}
