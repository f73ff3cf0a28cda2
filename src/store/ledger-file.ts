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
    const at = new Date().toISOString();
    requireClockAfterTimestamps(ledger, at);
    let prev = ledger.hashes.at(-1) ?? null;
    const added = entries.map((entry, index) => {
      const raw = canonical({ ...entry, format: FORMATS.ledger, seq: this.nextSeq + index, prev, at });
      prev = sha256(raw);
      return { raw, hash: prev, line: LedgerLine.parse(JSON.parse(raw)) };
    });
    // A line that the ledger's own reader would refuse must never be written.
    new History({
      where: ledger.where,
      lines: [...ledger.lines, ...added.map(({ line }) => line)],
      hashes: [...ledger.hashes, ...added.map(({ hash }) => hash)],
    });

    if ((statSync(this.path, { throwIfNoEntry: false })?.size ?? 0) !== this.bytes) {
      throw changedMeanwhile(ledger.where);
    }
    const text = this.text + added.map(({ raw }) => `${raw}\n`).join('');
    mkdirSync(dirname(this.path), { recursive: true });
    writeWhole(this.path, text);
    this.text = text;
    this.bytes = Buffer.byteLength(text);
    for (const { line, hash } of added) {
      ledger.lines.push(line);
      ledger.hashes.push(hash);
      this.history.replay(line, ledger.lines.length - 1);
    }
  }
}
