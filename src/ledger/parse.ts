import { canonical } from '../digest/canonical.js';
import { sha256 } from '../digest/sha256.js';
import { TercetError } from '../schema/error.js';
import { LedgerLine, LedgerVersion } from '../schema/ledger.js';
import { parseStored, RESTORE } from '../schema/stored.js';
import { findConflict } from './conflict.js';
import { getMerged, Lineage, listParents } from './lineage.js';

export interface Ledger {
  /** For messages. */
  where: string;
  lines: LedgerLine[];
  /** The hash of each line. */
  hashes: string[];
}

const BROKEN_CHAIN = "The ledger's chain is broken: a line before this one was changed, removed or added.";

export function brokenLedger(where: string, line: number, what: string, fix = RESTORE): TercetError {
  return new TercetError({ code: 'broken-ledger', what, where: `${where}, line ${line}`, fix });
}

export function parseLine(raw: string, where: string, number: number): LedgerLine {
  // The version comes first: a later format may have kinds of line that this one lacks.
  parseStored(LedgerVersion, raw, where, number);
  const line = parseStored(LedgerLine, raw, where, number);
  if (raw.endsWith('\r')) {
    const what =
      'The line ends were changed to CRLF. Mark runs/** as -text in .gitattributes and check out again.';
    throw brokenLedger(where, number, what);
  }
  if (canonical(line) !== raw)
    throw brokenLedger(where, number, 'A line of the ledger is not canonical JSON.');
  return line;
}

/** Each line counts its ancestors, and the last one follows from all, in the order that it gives them. */
function verifyChain(ledger: Ledger): void {
  const { lines, where } = ledger;
  const lineage = new Lineage(ledger);
  for (const [place, line] of lines.entries()) {
    const parents = listParents(line).map((hash) => lineage.places.get(hash) ?? place);
    const [prev = -1, merged = -1] = parents;
    const seq = getMerged(line) ? lineage.listAncestry(place).length : (lines[prev]?.seq ?? 0) + 1;
    if (parents.some((parent) => parent >= place) || line.seq !== seq)
      throw brokenLedger(where, place + 1, BROKEN_CHAIN);
    if (getMerged(line) && (merged < 0 || lineage.reaches(prev, merged) || lineage.reaches(merged, prev)))
      throw brokenLedger(where, place + 1, 'The line merges what are not two branches.');
  }
  const order = lines.length > 0 ? lineage.listAncestry(lines.length - 1) : [];
  const stray = lines.findIndex((_, place) => order[place] !== place);
  if (stray < 0) return;
  const what = "The ledger's chain is broken: it holds branches that were not merged, or lines out of order.";
  throw brokenLedger(
    where,
    stray + 1,
    what,
    `If git joined two branches, run \`tercet merge\`. If not: ${RESTORE}`,
  );
}

/** Parses a ledger and follows its chain. */
export function parseLedger(text: string, where: string): Ledger {
  const conflict = findConflict(text);
  if (conflict) {
    throw new TercetError({
      code: 'git-conflict',
      what: 'The ledger has a git conflict: two branches both added to it.',
      where: `${where}, line ${conflict}`,
      fix: 'Run `tercet merge`, which keeps the runs of both. Do not edit the ledger.',
    });
  }
  const texts = text.split('\n');
  if (texts.pop() !== '') throw brokenLedger(where, texts.length + 1, "The ledger's last line is cut short.");
  const lines = texts.map((raw, index) => parseLine(raw, where, index + 1));
  const ledger = { where, lines, hashes: texts.map((raw) => sha256(raw)) };
  verifyChain(ledger);
  return ledger;
}
