import { canonical } from '../digest/canonical.js';
import { sha256 } from '../digest/sha256.js';
import { TercetError } from '../schema/error.js';
import { LedgerLine, LedgerVersion } from '../schema/ledger.js';
import { parseStored, RESTORE } from '../schema/stored.js';

export interface Ledger {
  /** For messages. */
  where: string;
  lines: LedgerLine[];
  /** The hash of each line. */
  hashes: string[];
}

export function brokenLedger(where: string, seq: number, what: string): TercetError {
  return new TercetError({ code: 'broken-ledger', what, where: `${where}, line ${seq}`, fix: RESTORE });
}

/** Parses a ledger and follows its chain. */
export function parseLedger(text: string, where: string): Ledger {
  const ledger: Ledger = { where, lines: [], hashes: [] };
  const texts = text.split('\n');
  if (texts.pop() !== '') throw brokenLedger(where, texts.length + 1, "The ledger's last line is cut short.");
  for (const [index, raw] of texts.entries()) {
    // The version comes first: a later format may have kinds of line that this one lacks.
    parseStored(LedgerVersion, raw, where, index + 1);
    const line = parseStored(LedgerLine, raw, where, index + 1);
    if (raw.endsWith('\r')) {
      const what =
        'The line ends were changed to CRLF. Mark runs/** as -text in .gitattributes and check out again.';
      throw brokenLedger(where, index + 1, what);
    }
    if (line.seq !== index + 1 || line.prev !== (ledger.hashes.at(-1) ?? null)) {
      const what = "The ledger's chain is broken: a line before this one was changed, removed or added.";
      throw brokenLedger(where, index + 1, what);
    }
    if (canonical(line) !== raw)
      throw brokenLedger(where, index + 1, 'A line of the ledger is not canonical JSON.');
    ledger.lines.push(line);
    ledger.hashes.push(sha256(raw));
  }
  return ledger;
}
