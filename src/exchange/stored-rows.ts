import type { z } from 'zod';
import { lineBatches, type Open } from '../digest/lines.js';
import type { Outcome } from '../schema/outcome.js';
import { parseStored } from '../schema/stored.js';

/** Each line of a run's file. */
export async function* storedRows<Schema extends z.ZodType>(
  open: Open,
  path: string,
  schema: Schema,
): AsyncGenerator<z.output<Schema>> {
  for await (const lines of lineBatches(open(path)))
    for (const line of lines) yield parseStored(schema, line, path);
}

/** What other tools call correct: the right answer, or declining where there is none. */
export const isSuccess = (outcome: Outcome): boolean => outcome.startsWith('correct');
