import type { IncomingMessage } from 'node:http';
import { MOST_TOKEN_BYTES } from '../ledger/timestamps.js';
import { basicAuth, chooseProxy } from '../net/proxy.js';
import { openRoute } from '../net/route.js';

/** Sends an RFC 3161 request, and gives the reply's bytes. No redirect is followed. */
export async function askAuthority(url: URL, query: Uint8Array, signal: AbortSignal): Promise<Uint8Array> {
  signal.throwIfAborted();
  const route = openRoute(url, chooseProxy(url));
  const authorization = basicAuth(url);
  const request = route.request('POST', url.pathname + url.search, {
    'content-type': 'application/timestamp-query',
    'content-length': String(query.length),
    ...(authorization && { authorization }),
  });
  const read = async (response: IncomingMessage): Promise<Uint8Array> => {
    if (response.statusCode !== 200) throw new Error(`it answered HTTP ${response.statusCode}`);
    let reply = Buffer.alloc(0);
    for await (const chunk of response) {
      reply = Buffer.concat([reply, chunk]);
      if (reply.length > MOST_TOKEN_BYTES) throw new Error('its reply is too long for a token');
    }
    return reply;
  };
  try {
    return await new Promise((resolve, reject) => {
      signal.addEventListener('abort', () => reject(signal.reason));
      request.on('response', (response) => read(response).then(resolve, reject));
      request.on('error', reject).end(query);
    });
  } finally {
    request.destroy();
    route.close();
  }
}
