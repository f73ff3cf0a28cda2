import http, { type ClientRequest, type IncomingMessage, type RequestOptions } from 'node:http';
import { createRequire } from 'node:module';
import type { Duplex } from 'node:stream';
import { parseJson } from '../../digest/json.js';
import { onAbort } from '../deadline.js';
import { basicAuth, type Target } from './endpoint.js';
import type { Received } from './faults.js';

const MAX_BODY_BYTES = 32 << 20;
const STALL_MS = 60_000;

// TLS and zlib take time to load, and a local server needs neither.
const load = createRequire(import.meta.url);
const chooseClient = (url: URL): typeof http => (url.protocol === 'https:' ? load('node:https') : http);
const toRequestOptions = (url: URL): RequestOptions => ({
  host: url.hostname.replace(/^\[|\]$/g, ''),
  port: url.port,
});

function proxyHeaders(proxy: URL): Record<string, string> {
  const credentials = basicAuth(proxy);
  return credentials ? { 'proxy-authorization': credentials } : {};
}

/** Makes an agent reach an https address through a proxy's CONNECT. */
function tunnel(agent: http.Agent, url: URL, proxy: URL, open: Set<ClientRequest>): void {
  const path = `${url.hostname}:${url.port || 443}`;
  const createConnection = (options: object, done: (error: Error | null, socket?: Duplex) => void): void => {
    const headers = { host: path, ...proxyHeaders(proxy) };
    const request = chooseClient(proxy).request({
      ...toRequestOptions(proxy),
      method: 'CONNECT',
      path,
      headers,
      agent: false,
    });
    open.add(request);
    request.on('close', () => open.delete(request));
    request.on('error', done);
    request.on('connect', ({ statusCode = 0 }, socket) => {
      if (statusCode === 200) return done(null, load('node:tls').connect({ ...options, socket }));
      socket.destroy();
      const code = statusCode < 500 ? 'PROXY_REFUSED' : 'PROXY_FAILED';
      done(Object.assign(new Error(`the proxy answered ${statusCode}`), { code }));
    });
    request.end();
  };
  Object.assign(agent, { createConnection });
}

export function decode(bytes: Buffer, encoding: string | undefined): string {
  if (!encoding || encoding === 'identity') return bytes.toString().replace(/^\uFEFF/, '');
  const zlib: typeof import('node:zlib') = load('node:zlib');
  const inflate = encoding === 'br' ? zlib.brotliDecompressSync : zlib.unzipSync;
  return inflate(bytes, { maxOutputLength: MAX_BODY_BYTES }).toString();
}

/** Requests to one endpoint over kept connections. It costs a fraction of what `fetch` does for each. */
export class Transport {
  private readonly agent: http.Agent;
  private readonly client: typeof http;
  private readonly options: RequestOptions;
  private readonly headers: Record<string, string>;
  private readonly prefix: string;
  private readonly open = new Set<ClientRequest>();

  constructor(private readonly target: Target) {
    const { url, proxy } = target;
    const relay = url.protocol === 'http:' ? proxy : undefined;
    this.client = chooseClient(relay ?? url);
    this.agent = new this.client.Agent({ keepAlive: true, maxFreeSockets: 1024, scheduling: 'fifo' });
    if (proxy && !relay) tunnel(this.agent, url, proxy, this.open);
    this.options = { ...toRequestOptions(relay ?? url), agent: this.agent };
    this.headers = { host: url.host, ...target.headers, ...(relay && proxyHeaders(relay)) };
    this.prefix = (relay ? url.origin : '') + url.pathname.replace(/\/$/, '');
  }

  /** Starts a request for a path under the endpoint's root. */
  private request(method: string, path: string, headers: Record<string, string>): ClientRequest {
    const { search } = this.target.url;
    const query = search && path.includes('?') ? `&${search.slice(1)}` : search;
    // Node writes a flat list of headers as it is, which is quicker than setting each.
    const list = Object.entries({ ...headers, ...this.headers }).flat();
    return this.client.request({ ...this.options, method, path: this.prefix + path + query, headers: list });
  }

  /** Posts JSON. The time limit covers the whole response, not just its headers. */
  post(path: string, json: string, timeoutMs: number, signal: AbortSignal): Promise<Received> {
    return new Promise((resolve, reject) => {
      const length = String(Buffer.byteLength(json));
      const request = this.request('POST', path, {
        'content-type': 'application/json',
        'content-length': length,
      });
      let stall: NodeJS.Timeout | undefined;
      const settle = (): void => {
        clearTimeout(timer);
        clearTimeout(stall);
        forget();
      };
      const fail = (error: Error): void => {
        settle();
        request.destroy();
        reject(error);
      };
      const timer = setTimeout(() => fail(new Error(`no whole reply in ${timeoutMs / 1000} s`)), timeoutMs);
      const forget = onAbort(signal, fail);
      request.on('error', fail);
      request.on('response', (response: IncomingMessage) => {
        const chunks: Buffer[] = [];
        let size = 0;
        response.on('error', () => fail(new Error('the reply was cut short')));
        response.on('data', (chunk: Buffer) => {
          chunks.push(chunk);
          size += chunk.length;
          if (size > MAX_BODY_BYTES) return fail(new Error('the reply does not end'));
          if (response.complete) return;
          stall = stall?.refresh() ?? setTimeout(() => fail(new Error('the reply stalled')), STALL_MS);
        });
        response.on('end', () => {
          settle();
          const { statusCode: status = 0, headers } = response;
          try {
            const text = decode(Buffer.concat(chunks, size), headers['content-encoding']);
            resolve({ status, headers, text, body: parseJson(text) });
          } catch (error) {
            reject(error);
          }
        });
      });
      request.end(json);
    });
  }

  /** For files: gives the response once it begins, and limits only silence. */
  stream(
    method: string,
    path: string,
    headers: Record<string, string>,
    body: Buffer | undefined,
    silenceMs: number,
    signal: AbortSignal,
  ): Promise<IncomingMessage> {
    return new Promise((resolve, reject) => {
      const request = this.request(method, path, headers);
      const forget = onAbort(signal, (error) => request.destroy(error));
      request.setTimeout(silenceMs, () => request.destroy(new Error(`silence for ${silenceMs / 1000} s`)));
      request.on('close', forget).on('error', reject).on('response', resolve).end(body);
    });
  }

  close(): void {
    for (const request of this.open) request.destroy();
    this.agent.destroy();
  }
}
