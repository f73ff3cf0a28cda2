import { closeSync, constants, fstatSync, lstatSync, openSync, readdirSync, readSync } from 'node:fs';
import { join } from 'node:path';
import { ASK_PUBLISHER, missing, requireSitePath, type SiteFiles, Unreadable } from '../files/site-files.js';

const CHUNK_BYTES = 64 * 1024;

const notAFile = (path: string, what: string): Unreadable =>
  new Unreadable('not-a-file', path, what, ASK_PUBLISHER);

/** A link could lead out of the site, and a pipe or a device would never end. */
function requirePlainFile(root: string, path: string): void {
  const parts = path.split('/');
  for (let depth = 1; depth <= parts.length; depth++) {
    const step = parts.slice(0, depth).join('/');
    const stats = lstatSync(join(root, step), { throwIfNoEntry: false });
    if (stats?.isSymbolicLink()) throw notAFile(path, `${step} is a symbolic link, which is never followed.`);
    if (!stats || (depth < parts.length && !stats.isDirectory())) throw missing(path);
    if (depth === parts.length && !stats.isFile()) throw notAFile(path, 'This is not a plain file.');
  }
}

/** Synchronous, since an audit has nothing else to do while it waits, and most files are small. */
function* read(root: string, path: string): Generator<Uint8Array> {
  requireSitePath(path);
  requirePlainFile(root, path);
  const file = openSync(join(root, path), constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
  try {
    for (let left = fstatSync(file).size; left > 0; ) {
      const chunk = Buffer.allocUnsafe(Math.min(left, CHUNK_BYTES));
      const length = readSync(file, chunk);
      if (length === 0) return;
      left -= length;
      yield chunk.subarray(0, length);
    }
  } finally {
    closeSync(file);
  }
}

function list(root: string, below = ''): string[] {
  return readdirSync(join(root, below), { withFileTypes: true }).flatMap((entry) => {
    const path = below + entry.name;
    // A clone of a branch that a host serves has one, and no host serves it.
    if (path === '.git') return [];
    return entry.isDirectory() ? list(root, `${path}/`) : path;
  });
}

export function folderFiles(root: string): SiteFiles {
  return { where: root, width: 1, open: (path) => read(root, path), list: async () => list(root).sort() };
}
