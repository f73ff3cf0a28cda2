import { parseJson } from '../../digest/json.js';
import { type Chunks, lineBatches } from '../../digest/lines.js';
import type { Faults } from '../report/faults.js';
import { firstDifference } from '../report/first-difference.js';

/** Reads a stored file in step with the lines that the audit computes for it. */
export class StoredLines {
  private readonly batches: AsyncGenerator<string[]>;
  private ahead: string[] = [];
  private at = 0;
  private number = 0;
  private ended = false;

  constructor(
    chunks: Chunks,
    private readonly file: string,
    private readonly faults: Faults,
  ) {
    this.batches = lineBatches(chunks);
  }

  /** Reads until this many lines can be compared without waiting. */
  async prepare(count: number): Promise<void> {
    while (!this.ended && this.ahead.length - this.at < count) {
      const next = await this.batches.next();
      if (next.done) this.ended = true;
      this.ahead = this.ahead.slice(this.at).concat(next.done ? [] : next.value);
      this.at = 0;
    }
  }

  expect(line: string, row: string): void {
    const stored = this.ahead[this.at++];
    this.number++;
    if (stored === line) return;
    const difference = firstDifference(parseJson(line), stored && (parseJson(stored) ?? stored));
    if (!difference) return;
    const what = `Grading the answer to ${row} again gives another ${difference.at || 'line'}.`;
    this.faults.add('wrong-grade', `${this.file}, line ${this.number}`, what, difference);
  }

  async finish(): Promise<void> {
    let left = this.ahead.length - this.at;
    for await (const lines of this.batches) left += lines.length;
    if (left <= 0) return;
    const values = { expected: `${this.number} lines`, found: `${this.number + left} lines` };
    this.faults.add('wrong-grade', this.file, 'The file has rows that no answer accounts for.', values);
  }

  async close(): Promise<void> {
    await this.batches.return(undefined);
  }
}
