import { cpSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { brotliDecompressSync } from 'node:zlib';
import { unzipSync } from 'fflate';
import { ROOT } from './needs.js';
import { workspace } from './workspace.js';

/** The released fixtures of format 1 that have a site. */
export const FINISHED = ['judge', 'responses', 'tools', 'batch', 'import', 'symbols', 'symbols-unicode-15'];

export const fixturePath = (name, format, ...parts) =>
  join(ROOT, `test/fixtures/format-${format}`, name, ...parts);

/** A copy of a fixture's workspace. */
export function opened(name, format = 1) {
  const space = workspace();
  cpSync(fixturePath(name, format, 'workspace'), space.root, { recursive: true });
  return space;
}

/** The files of a fixture's site, by path. */
export function readSite(name, format = 1) {
  const zip = fixturePath(name, format, 'site.zip');
  return unzipSync(existsSync(zip) ? readFileSync(zip) : brotliDecompressSync(readFileSync(`${zip}.br`)));
}

/** A fixture's site, unpacked in `site/`. */
export function unzipped(name, format = 1) {
  const files = Object.entries(readSite(name, format));
  return workspace(Object.fromEntries(files.map(([path, bytes]) => [`site/${path}`, bytes])));
}
