import { type Chunks, lineBatches } from '../../../digest/lines.js';
import type { RunContext } from '../../../editions/edition.js';
import { parseRow } from '../../../grading/assessor.js';
import type { ResponseRow } from '../../../schema/row.js';
import type { Sent, SharedRules } from './shared-rules.js';

/** Rows that wait for long outlive the young heap, which costs more than it saves. */
const BATCH_ROWS = 64;

export interface Batch {
  lines: string[];
  /** Parsed already, where there are threads. */
  rows: (ResponseRow | undefined)[];
  sent: Sent[];
}

async function settle(batch: Batch): Promise<Batch> {
  await Promise.all(batch.sent.map(({ done }) => done));
  return batch;
}

/**
 * A run's lines in order, each batch once the threads have done their part of it and have the next.
 * It reads ahead without threads too, so that a fault of the file is met at the same moment.
 */
export async function* readAhead(
  chunks: Chunks,
  context: RunContext,
  listShared: () => SharedRules[],
): AsyncGenerator<Batch> {
  let waiting: Batch | undefined;
  for await (const read of lineBatches(chunks)) {
    for (let at = 0; at < read.length; at += BATCH_ROWS) {
      const [lines, shared] = [read.slice(at, at + BATCH_ROWS), listShared()];
      const rows = shared.length > 0 ? lines.map(parseRow) : [];
      const sent = shared.map((rules) => rules.send(rows, context));
      if (waiting) yield await settle(waiting);
      waiting = { lines, rows, sent };
    }
  }
  if (waiting) yield await settle(waiting);
}
