import { existsSync, mkdirSync, readFileSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { canonical } from '../digest/canonical.js';
import { parseJson } from '../digest/json.js';
import { sha256 } from '../digest/sha256.js';
import { History } from '../ledger/history.js';
import { type Ledger, parseLedger } from '../ledger/parse.js';
import { isLater, listTimestamps } from '../ledger/timestamps.js';
import { TercetError } from '../schema/error.js';
import { FORMATS } from '../schema/formats.js';
import { type LedgerEntry, LedgerLine } from '../schema/ledger.js';
import { writeWhole } from './files.js';
import { changedMeanwhile } from './line-file.js';

/** A line that is dated before a token which it follows would fail every audit, for good. */
function requireClockAfterTimestamps({ lines, where }: Ledger, now: string): void {
  const stamp = listTimestamps(lines).findLast(({ time }) => isLater(time, now));
  if (!stamp) return;
  throw new TercetError({
    code: 'wrong-clock',
    what: `This machine's clock says ${now}, and the ledger already has a timestamp of ${stamp.time}.`,
    where: `${where}, line ${stamp.seq}`,
    fix: 'Set the clock, then run the command again. The answers that were stored are kept.',
  });
}

/** A ledger with these lines at its end, dated now. The first of them follows `prev`. */
export function extendLedger(ledger: Ledger, entries: LedgerEntry[], prev = ledger.hashes.at(-1)): Ledger {
  const at = new Date().toISOString();
  requireClockAfterTimestamps(ledger, at);
  const [lines, hashes] = [[...ledger.lines], [...ledger.hashes]];
  for (const [index, entry] of entries.entries()) {
    const link = {
      format: FORMATS.ledger,
      seq: lines.length + 1,
      prev: (index === 0 ? prev : hashes.at(-1)) ?? null,
      at,
    };
    const raw = canonical({ ...entry, ...link });
    lines.push(LedgerLine.parse(JSON.parse(raw)));
    hashes.push(sha256(raw));
  }
  return { where: ledger.where, lines, hashes };
}

export const writeLedger = ({ lines }: Pick<Ledger, 'lines'>): string =>
  lines.map((line) => `${canonical(line)}\n`).join('');

export class LedgerFile {
  readonly history: History;
  /** Its whole lines. */
  text: string;
  private bytes: number;

  constructor(
    private readonly path: string,
    where: string,
  ) {
    const found = existsSync(path) ? readFileSync(path) : Buffer.alloc(0);
    this.bytes = found.length;
    const text = found.toString();
    const end = text.lastIndexOf('\n') + 1;
    // A torn last line was never acted on. One that only lost its line break still counts.
    this.text = parseJson(text.slice(end)) === undefined ? text.slice(0, end) : `${text}\n`;
    this.history = new History(parseLedger(this.text, where));
  }

  /** The number that the next line will have. */
  get nextSeq(): number {
    return this.history.ledger.lines.length + 1;
  }

  /** Adds all of these lines or none. Hold the study's lock. */
  append(...entries: LedgerEntry[]): void {
    if (entries.length === 0) return;
    const { ledger } = this.history;
    const grown = extendLedger(ledger, entries);
    // A line that the ledger's own reader would refuse must never be written.
    new History(grown);

    if ((statSync(this.path, { throwIfNoEntry: false })?.size ?? 0) !== this.bytes) {
      throw changedMeanwhile(ledger.where);
    }
    const added = grown.lines.slice(ledger.lines.length);
    const text = this.text + writeLedger({ lines: added });
    mkdirSync(dirname(this.path), { recursive: true });
    writeWhole(this.path, text);
    this.text = text;
    this.bytes = Buffer.byteLength(text);
    for (const line of added) {
      ledger.hashes.push(grown.hashes[ledger.lines.length] ?? '');
      this.history.replay(line, ledger.lines.push(line) - 1);
    }
  }
}
