import { statSync } from 'node:fs';
import type { IncomingMessage } from 'node:http';
import { pipeline } from 'node:stream';
import { fileURLToPath } from 'node:url';
import { createBrotliDecompress, createUnzip } from 'node:zlib';
import { chooseProxy } from '../../net/proxy.js';
import { TercetError } from '../../schema/error.js';
import { VERSION } from '../../schema/version.js';
import type { SiteFiles } from '../files/site-files.js';
import '../../store/engines.js';
import { folderFiles } from './folder.js';
import { type Limits, limited } from './limits.js';
import { type Get, siteRoot, urlFiles } from './url.js';

const HEADERS = { accept: '*/*', 'accept-encoding': 'gzip', 'user-agent': `tercet/${VERSION}` };

function toResponse(message: IncomingMessage): Response {
  const { statusCode: status, headers } = message;
  if (status !== 200) {
    message.destroy();
    return new Response(null, { status, headers: headers.location ? { location: headers.location } : {} });
  }
  const encoding = headers['content-encoding'] ?? '';
  const unpacker = /^br$/i.test(encoding)
    ? createBrotliDecompress()
    : /gzip|deflate/i.test(encoding) && createUnzip();
  // An error reaches the reader through the last stream.
  const body: AsyncIterable<Uint8Array> = unpacker ? pipeline(message, unpacker, () => {}) : message;
  // Node takes an async iterable here, and the browser's types do not.
  return new Response(body as unknown as BodyInit);
}

/** Node's own fetch ignores HTTPS_PROXY, and a reader may sit behind a proxy. */
async function openHost(root: URL): Promise<Get> {
  const { openRoute } = await import('../../net/route.js');
  const route = openRoute(root, chooseProxy(root));
  return (url, signal) =>
    new Promise<IncomingMessage>((resolve, reject) => {
      signal.throwIfAborted();
      const request = route.request('GET', url.pathname + url.search, HEADERS);
      const abort = (): void => {
        // A tunnel that never opened would keep the process alive.
        if (!request.socket) route.close();
        request.destroy();
        reject(signal.reason);
      };
      signal.addEventListener('abort', abort);
      request.on('close', () => signal.removeEventListener('abort', abort));
      request.on('error', reject).on('response', resolve).end();
    }).then(toResponse);
}

/** Opens a published site, in a folder or at an http or https address. Nothing outside it can be read. */
export async function openSite(dirOrUrl: string, limits: Limits = {}): Promise<SiteFiles> {
  if (/^https?:\/\//i.test(dirOrUrl)) {
    const root = siteRoot(dirOrUrl);
    return urlFiles(root, await openHost(root), limits);
  }
  const folder = dirOrUrl.startsWith('file:///') ? fileURLToPath(dirOrUrl) : dirOrUrl;
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
    throw new TercetError({
      code: 'no-site',
      what: `There is no folder ${JSON.stringify(dirOrUrl)}.`,
      fix: 'Give the folder that `tercet publish` wrote, or an address that starts with https:// or http://.',
    });
  }
  return limited(folderFiles(folder), limits);
}
