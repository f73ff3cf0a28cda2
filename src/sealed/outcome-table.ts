import { type Chunks, lineBatches } from '../digest/lines.js';
import { OUTCOME_IDS, OUTCOMES, type Outcome } from '../schema/outcome.js';
import { OutcomeRow } from '../schema/row.js';
import { parseStored } from '../schema/stored.js';
import type { Roster } from './question-set.js';

/** One question in one run, as outcomes.jsonl has it. */
export interface TableRow {
  outcome: Outcome;
  /** For this arm: in a ceiling study it depends on the arm's tools. */
  answerable: boolean;
  fact(name: string): number | undefined;
}

/** One run's outcomes.jsonl by question index, in columns: about 40 bytes a row. */
export class OutcomeTable {
  /** An index into OUTCOME_IDS, or -1. */
  readonly outcomes: Int8Array;
  /** The digests as numbers, and NaN where the run has no such row. */
  readonly texts: Float64Array;
  readonly stamps: Float64Array;
  /** NaN where a row lacks the fact. A column is narrow for as long as that loses no digit. */
  readonly facts = new Map<string, Float32Array | Float64Array>();

  constructor(readonly size: number) {
    this.outcomes = new Int8Array(size).fill(-1);
    this.texts = new Float64Array(size).fill(Number.NaN);
    this.stamps = new Float64Array(size).fill(Number.NaN);
  }

  has(index: number): boolean {
    return !Number.isNaN(this.texts[index]);
  }

  outcome(index: number): Outcome | undefined {
    const code = this.outcomes[index] ?? -1;
    return code < 0 ? undefined : OUTCOME_IDS[code];
  }

  fact(name: string, index: number): number | undefined {
    const value = this.facts.get(name)?.[index];
    return Number.isNaN(value) ? undefined : value;
  }

  /** Gives the rows through one reused object, so a million rows make no garbage. */
  makeReader(): (index: number) => TableRow | undefined {
    let at = 0;
    const row: TableRow = { outcome: 'wrong', answerable: true, fact: (name) => this.fact(name, at) };
    return (index) => {
      const outcome = this.outcome(index);
      if (!outcome) return undefined;
      at = index;
      row.outcome = outcome;
      row.answerable = OUTCOMES[outcome].answerable;
      return row;
    };
  }

  set(index: number, row: OutcomeRow): void {
    this.outcomes[index] = row.outcome === null ? -1 : OUTCOME_IDS.indexOf(row.outcome);
    this.texts[index] = Number.parseInt(row.text, 16);
    this.stamps[index] = Number.parseInt(row.stamp, 16);
    for (const name in row.facts) {
      const value = row.facts[name] ?? Number.NaN;
      const known = this.facts.get(name);
      let column = known ?? new Float32Array(this.size).fill(Number.NaN);
      if (column instanceof Float32Array && Math.fround(value) !== value) column = new Float64Array(column);
      if (column !== known) this.facts.set(name, column);
      column[index] = value;
    }
  }

  counts(): Partial<Record<Outcome, number>> {
    const counts = Object.fromEntries(OUTCOME_IDS.flatMap((id) => (OUTCOMES[id].rare ? [] : [[id, 0]])));
    for (let index = 0; index < this.size; index++) {
      const outcome = this.outcome(index);
      if (outcome) counts[outcome] = (counts[outcome] ?? 0) + 1;
    }
    return counts;
  }
}

export function differsBetweenRuns(
  { runs }: { runs: { table: OutcomeTable }[] },
  column: 'texts' | 'outcomes',
  index: number,
): boolean {
  return runs.some(({ table }) => table[column][index] !== runs[0]?.table[column][index]);
}

/** Rows of questions that the roster lacks are left out. */
export async function readTable(chunks: Chunks, roster: Roster, where: string): Promise<OutcomeTable> {
  const table = new OutcomeTable(roster.commitments.length);
  let number = 0;
  for await (const lines of lineBatches(chunks)) {
    for (const line of lines) {
      const row = parseStored(OutcomeRow, line, where, ++number);
      const index = roster.indexOfKey.get(row.key);
      if (index !== undefined) table.set(index, row);
    }
  }
  return table;
}
