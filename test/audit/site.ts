import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { dirname, join, relative } from 'node:path';
import { unzipSync } from 'fflate';
import { onTestFinished } from 'vitest';
import '../../src/store/engines.js';
import { auditSite } from '../../src/audit/audit.js';
import { missing } from '../../src/audit/files/site-files.js';
import { startThread } from '../../src/sandbox/node/thread.js';
import { ROOT } from '../support/needs.js';
import { workspace } from '../support/workspace.js';

export const FIXTURE = join(ROOT, 'test/fixtures/format-1');
/** The files of the site that its workspace published. */
export const PUBLISHED = new Map(
  Object.entries(unzipSync(readFileSync(join(FIXTURE, 'site.zip')))).map(([path, bytes]) => [
    path,
    Buffer.from(bytes),
  ]),
);
export const SITE = written(PUBLISHED).root;

/** Every file below a folder, by its path. */
export function filesIn(folder) {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((one) => one.isFile());
  const paths = entries.map((entry) => join(entry.parentPath, entry.name));
  return new Map(paths.map((path) => [relative(folder, path).replaceAll('\\', '/'), readFileSync(path)]));
}

/** Writes files to a temporary folder, and gives the folder as a workspace. */
export function written(files) {
  const space = workspace();
  for (const [path, bytes] of files) {
    mkdirSync(dirname(space.path(path)), { recursive: true });
    writeFileSync(space.path(path), bytes);
  }
  return space;
}

/** Files in memory, as the audit's pure core is handed them. */
export const handed = (files) => ({
  where: 'memory',
  width: 1,
  list: async () => [...files.keys()],
  *open(path) {
    if (!files.has(path)) throw missing(path);
    yield files.get(path);
  },
});

export const audited = (files, options) => auditSite(handed(files), { startWorker: startThread, ...options });

/** Each fault on one line, for a pattern to match. */
export const faultsOf = ({ faults }) =>
  faults
    .map(({ code, file, what, expected, found }) => `${code} ${file}: ${what} ${expected} → ${found}`)
    .join('\n');

const TYPES = { html: 'text/html', js: 'text/javascript', css: 'text/css', svg: 'image/svg+xml' };

/** Serves files on loopback under `base`. `first(path, response)` may answer instead, by returning true. */
export async function hosted(files, { base = '/', first } = {}) {
  const asked = [];
  const server = createServer(({ url }, response) => {
    asked.push(url);
    const path = url.startsWith(base) ? url.slice(base.length).replace(/(^|\/)$/, '$1index.html') : undefined;
    if (first?.(path, response)) return;
    const type = TYPES[path?.split('.').pop()] ?? 'application/octet-stream';
    response.writeHead(files.has(path) ? 200 : 404, { 'content-type': type }).end(files.get(path));
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return { url: `http://127.0.0.1:${server.address().port}${base}`, asked };
}
