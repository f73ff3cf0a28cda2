import { createReadStream, existsSync, readFileSync, statSync } from 'node:fs';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { extname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { isSitePath } from '../audit/files/site-files.js';
import { TercetError } from '../schema/error.js';
import { RELEASE_FILE, Release } from '../schema/release.js';
import { parseStored } from '../schema/stored.js';
import { listenOnLoopback } from './loopback.js';

const TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.json': 'application/json',
  '.csv': 'text/csv; charset=utf-8',
  '.xml': 'application/xml',
  '.svg': 'image/svg+xml',
  '.jpg': 'image/jpeg',
  ...Object.fromEntries(['png', 'jpeg', 'gif', 'webp', 'avif'].map((type) => [`.${type}`, `image/${type}`])),
};

const USUAL_PORT = 4321;
const NOT_FOUND = '404.html';
const OWN_HOST = /^(127\.0\.0\.1|localhost)(:\d+)?$/;

function readBase(folder: string): string {
  const path = join(folder, RELEASE_FILE);
  if (existsSync(path)) return parseStored(Release, readFileSync(path, 'utf8'), path).base;
  const what = 'There is no site here to serve.';
  throw new TercetError({ code: 'no-site', what, where: folder, fix: 'Build it with `tercet publish`.' });
}

async function answer(
  folder: string,
  base: string,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<unknown> {
  const plain = (status: number, text: string): unknown =>
    response.writeHead(status, { 'content-type': 'text/plain' }).end(`${text}\n`);
  const send = async (status: number, name: string): Promise<unknown> => {
    const file = join(folder, name);
    response.writeHead(status, {
      'content-type': TYPES[extname(name)] ?? 'text/plain; charset=utf-8',
      'content-length': statSync(file).size,
      'cache-control': 'no-cache',
      'x-content-type-options': 'nosniff',
    });
    return request.method === 'HEAD' ? response.end() : pipeline(createReadStream(file), response);
  };
  const notFound = (): unknown =>
    existsSync(join(folder, NOT_FOUND))
      ? send(404, NOT_FOUND)
      : plain(404, `Not found. The site is at ${base}`);
  const redirect = (location: string): unknown => response.writeHead(302, { location }).end();
  if (request.method !== 'GET' && request.method !== 'HEAD')
    return plain(405, 'Only GET and HEAD are served.');
  const [path = '/', query] = (request.url ?? '/').split('?');
  if (!path.startsWith(base)) return path === '/' || `${path}/` === base ? redirect(base) : notFound();
  const name = path.slice(base.length) + (path.endsWith('/') ? 'index.html' : '');
  const file = join(folder, name);
  const stats = isSitePath(name) && !name.startsWith('.') && existsSync(file) ? statSync(file) : undefined;
  if (!stats) return notFound();
  return stats.isDirectory() ? redirect(`${path}/${query ? `?${query}` : ''}`) : send(200, name);
}

export interface Preview {
  url: string;
  /** Call it after the site was built again, there or in another folder, since its base may have changed. */
  reload(folder?: string): void;
  close(): Promise<void>;
}

/** Serves a built site on loopback, under its own base. With no port given, it takes the usual one or any. */
export async function serveSite(site: string, port?: number, { isPrivate = false } = {}): Promise<Preview> {
  let [folder, base] = [site, readBase(site)];
  const server = createServer((request, response) => {
    // Another site's page could otherwise read it, under a name of its own that leads to this machine.
    if (isPrivate && !OWN_HOST.test(request.headers.host ?? ''))
      response.writeHead(403).end('A draft is served only as 127.0.0.1 or localhost.\n');
    else answer(folder, base, request, response).catch(() => response.destroy());
  });
  const { origin, close } = await listenOnLoopback(server, USUAL_PORT, port);
  return {
    url: `${origin}${base}`,
    reload(rebuilt = folder) {
      [folder, base] = [rebuilt, readBase(rebuilt)];
    },
    close,
  };
}
