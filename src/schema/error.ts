export interface Problem {
  /** Stable, so that tests and scripts can rely on it. */
  code: string;
  what: string;
  where?: string;
  fix: string;
}

/** Bad input, or work that must be tried again. Only the command line prints it, with no stack trace. */
export class TercetError extends Error {
  readonly code: string;
  readonly where: string | undefined;
  readonly fix: string;

  constructor({ code, what, where, fix }: Problem) {
    super(what);
    this.name = 'TercetError';
    this.code = code;
    this.where = where;
    this.fix = fix;
  }
}

export function describeError(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The disk or a quota is full, or a file has reached its size limit. */
export const isOutOfRoom = (error: unknown): boolean =>
  ['ENOSPC', 'EDQUOT', 'EFBIG'].includes(Object(error).code);
