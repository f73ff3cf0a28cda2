import { accessSync, constants, existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { TercetError } from '../schema/error.js';
import { errorCode } from './files.js';

const CAUSES: Record<string, string> = {
  EROFS: 'its disk is read-only',
  EACCES: 'you have no permission to write there',
  EPERM: 'the system does not permit it',
};
const WRITING = ['mkdir', 'mkdtemp', 'rename', 'rmdir', 'unlink'];

const findExisting = (path: string): string =>
  existsSync(path) || dirname(path) === path ? path : findExisting(dirname(path));

/** Names the folder and the cause, where a failed write is the folder's doing. Any other error is given back. */
export function explainUnwritable(error: unknown): unknown {
  const { code, syscall = '', path } = Object(error) as NodeJS.ErrnoException;
  // Node reports a folder that cannot be made on a read-only disk as missing.
  const isRefusal = code === 'ENOENT' ? syscall === 'mkdir' : Object.hasOwn(CAUSES, code ?? '');
  // Opening fails for readers too, but only on a file that exists, and never for a read-only disk.
  const isWrite =
    WRITING.includes(syscall) || code === 'EROFS' || (syscall === 'open' && !existsSync(path ?? ''));
  if (!path || !isRefusal || !isWrite) return error;
  const folder = findExisting(dirname(resolve(path)));
  try {
    accessSync(folder, constants.W_OK);
    return error;
  } catch (refusal) {
    return new TercetError({
      code: 'unwritable',
      what: `The folder cannot be written: ${CAUSES[errorCode(refusal) ?? ''] ?? CAUSES.EPERM}.`,
      where: folder,
      fix: 'Make it writable, or choose another place: with --out for results, or TMPDIR for temporary files.',
    });
  }
}
