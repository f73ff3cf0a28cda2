import { describeError, TercetError } from '../schema/error.js';

/** A parser's own complaint, as an error that says what to do. */
export function damaged(kind: string, error: unknown, file: string): TercetError {
  if (error instanceof TercetError) return error;
  return new TercetError({
    code: 'damaged-file',
    what: `The ${kind} file is damaged or cut short: ${describeError(error).slice(0, 200)}.`,
    where: file,
    fix: 'Download or save it again.',
  });
}
