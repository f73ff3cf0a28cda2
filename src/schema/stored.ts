import type { z } from 'zod';
import { asRecord, parseJson } from '../digest/json.js';
import { TercetError } from './error.js';

export const RESTORE =
  'Restore the file from version control or a backup. Files under runs/ are never edited.';

interface NewerVersion {
  key: string;
  found: number;
  known: number;
}

function findNewerVersion(issue: z.core.$ZodIssue, value: unknown): NewerVersion | undefined {
  const [key] = issue.path;
  if (issue.code !== 'too_big' || (key !== 'format' && key !== 'layout')) return undefined;
  return { key, found: Number(asRecord(value)[key]), known: Number(issue.maximum) };
}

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
  const newer = parsed.error.issues.flatMap((issue) => findNewerVersion(issue, value) ?? [])[0];
  if (newer) {
    const what = `This is in ${newer.key} ${newer.found}, and this tercet reads ${newer.key}s up to ${newer.known}.`;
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
