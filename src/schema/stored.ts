import type { z } from 'zod';
import { isRecord, parseJson } from '../digest/json.js';
import { FORMAT } from './basics.js';
import { TercetError } from './error.js';

export const RESTORE =
  'Restore the file from version control or a backup. Files under runs/ are never edited.';

/** Parses a stored file, or one line of it. */
export function parseStored<Schema extends z.ZodType>(
  schema: Schema,
  text: string,
  file: string,
  line?: number,
): z.output<Schema> {
  const value = parseJson(text);
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const where = line === undefined ? file : `${file}, line ${line}`;
  if (isRecord(value) && typeof value.format === 'number' && value.format > FORMAT) {
    const what = `This is in format ${value.format}, and this tercet reads formats up to ${FORMAT}.`;
    throw new TercetError({ code: 'newer-format', what, where, fix: 'Install a newer tercet.' });
  }
  const [issue] = parsed.error.issues;
  const fault = value === undefined ? 'it is not JSON' : `${issue?.path.join('.')}: ${issue?.message}`;
  throw new TercetError({
    code: 'damaged-file',
    what: `A stored file is damaged (${fault}).`,
    where,
    fix: RESTORE,
  });
}
