import type { Open } from '../../digest/lines.js';
import { TercetError } from '../../schema/error.js';

/** A published site, wherever its bytes come from. */
export interface SiteFiles {
  /** The folder or the address, for messages. */
  where: string;
  /** Reading throws an `Unreadable` for a file that the site does not give. */
  open: Open;
  /** Every path in a folder. A host cannot be asked. */
  list?(): Promise<string[]>;
  /** The hash of the page that a host serves in place of a missing file, where it does that. */
  fallback?(): Promise<string | undefined>;
  /** How many files are worth reading at once. */
  width: number;
}

/** A file that the site does not give. That is the site's fault, where a failed network is not. */
export class Unreadable extends TercetError {
  constructor(
    code: 'missing-file' | 'soft-404' | 'not-a-file' | 'foreign-redirect' | 'bad-path',
    readonly path: string,
    what: string,
    fix: string,
  ) {
    super({ code, what, where: path, fix });
  }
}

export const ASK_PUBLISHER = 'Get a whole copy of the site, or ask its publisher to publish it again.';

export const missing = (path: string, how = ''): Unreadable =>
  new Unreadable('missing-file', path, `The file is missing${how}.`, ASK_PUBLISHER);

export const softMissing = (path: string): Unreadable =>
  new Unreadable(
    'soft-404',
    path,
    'The host answered 200 with an HTML page in place of this file, so the file is probably missing.',
    "Check the address. If it is right, the file was not uploaded, or the host's fallback page hides it.",
  );

const SEGMENT = /^[\w.@+-]+$/;

/** A path that stays inside the site, and means the same in a folder and in an address. */
export const isSitePath = (path: string): boolean =>
  path.length <= 400 && path.split('/').every((part) => SEGMENT.test(part) && !/^\.+$/.test(part));

export function requireSitePath(path: string): void {
  if (isSitePath(path)) return;
  throw new Unreadable('bad-path', path, 'The site names a path that is not inside it.', ASK_PUBLISHER);
}
