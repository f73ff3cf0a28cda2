import { sha256 } from '../digest/sha256.js';
import type { LedgerLine } from '../schema/ledger.js';
import { readMarker } from './conflict.js';
import { ledgerAt, listParents } from './lineage.js';
import { brokenLedger, type Ledger, parseLine } from './parse.js';

/**
 * The ledger of each branch in a file that git could not merge, ours first. The hashes say which line follows
 * which, so it does not matter where git put its markers, or whether someone took them out.
 */
export function readBranches(text: string, where: string): Ledger[] {
  const found = new Map<string, { line: LedgerLine; number: number }>();
  for (const [index, raw] of text.split('\n').entries()) {
    if (raw !== '' && !readMarker(raw))
      found.set(sha256(raw), { line: parseLine(raw, where, index + 1), number: index + 1 });
  }
  const followed = new Set<string>();
  for (const { line, number } of found.values()) {
    for (const parent of listParents(line)) {
      followed.add(parent);
      if (found.has(parent)) continue;
      const fix =
        'Bring the conflict back with `git checkout --merge` on this file, and do not edit it. Merge whole branches, not single commits.';
      throw brokenLedger(
        where,
        number,
        "The ledger's chain is broken: the line that this one follows is missing or changed.",
        fix,
      );
    }
  }
  const all = { where, hashes: [...found.keys()], lines: [...found.values()].map(({ line }) => line) };
  return all.hashes.flatMap((hash) => (followed.has(hash) ? [] : (ledgerAt(all, hash) ?? [])));
}
