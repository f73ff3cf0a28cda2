import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import { ROOT } from './needs.js';
import { workspace } from './workspace.js';

const FIXTURES = join(ROOT, 'test/fixtures/format-1');

/** The released fixtures that have a site. */
export const FINISHED = ['judge', 'responses', 'tools', 'batch', 'import', 'symbols', 'symbols-unicode-15'];

/** A copy of a fixture's workspace. */
export function opened(name) {
  const space = workspace();
  cpSync(join(FIXTURES, name, 'workspace'), space.root, { recursive: true });
  return space;
}

/** A fixture's site, unpacked in `site/`. */
export function unzipped(name) {
  const files = Object.entries(unzipSync(readFileSync(join(FIXTURES, name, 'site.zip'))));
  return workspace(Object.fromEntries(files.map(([path, bytes]) => [`site/${path}`, bytes])));
}
