import type { ClientRequest, IncomingMessage } from 'node:http';
import { createRequire } from 'node:module';
import { parseJson } from '../../digest/json.js';
import { openRoute, type Route } from '../../net/route.js';
import { onAbort } from '../deadline.js';
import type { Target } from './endpoint.js';
import { LostReply, type Received } from './faults.js';

export const MAX_BODY_BYTES = 32 << 20;
const STALL_MS = 60_000;
/** A stream that keeps sending may take this many time limits. */
const STREAM_LIMITS = 10;

export function decode(bytes: Buffer, encoding: string | undefined): string {
  if (!encoding || encoding === 'identity') return bytes.toString().replace(/^\uFEFF/, '');
  // zlib takes time to load, and a local server has no need of it.
  const zlib: typeof import('node:zlib') = createRequire(import.meta.url)('node:zlib');
  const inflate = encoding === 'br' ? zlib.brotliDecompressSync : zlib.unzipSync;
  return inflate(bytes, { maxOutputLength: MAX_BODY_BYTES }).toString();
}

const timeOut = (words: string, ms: number): Error => new LostReply('timeout', `${words} ${ms / 1000} s`);

/** Requests to one endpoint over kept connections. It costs less than `fetch` or undici for each. */
export class Transport {
  private readonly route: Route;
  private readonly prefix: string;

  constructor(private readonly target: Target) {
    this.route = openRoute(target.url, target.proxy);
    this.prefix = target.url.pathname.replace(/\/$/, '');
  }

  /** Starts a request for a path under the endpoint's root. */
  private request(method: string, path: string, headers: Record<string, string>): ClientRequest {
    const { search } = this.target.url;
    const query = search && path.includes('?') ? `&${search.slice(1)}` : search;
    return this.route.request(method, this.prefix + path + query, { ...headers, ...this.target.headers });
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
      const timer = setTimeout(() => fail(timeOut('no whole reply in', timeoutMs)), timeoutMs);
      const forget = onAbort(signal, fail);
      request.on('error', fail);
      request.on('response', (response: IncomingMessage) => {
        const chunks: Buffer[] = [];
        let size = 0;
        response.on('error', () => fail(new LostReply('cut', 'the reply was cut short')));
        response.on('data', (chunk: Buffer) => {
          chunks.push(chunk);
          size += chunk.length;
          if (size > MAX_BODY_BYTES) return fail(new LostReply('cut', 'the reply does not end'));
          if (response.complete) return;
          stall =
            stall?.refresh() ?? setTimeout(() => fail(new LostReply('cut', 'the reply stalled')), STALL_MS);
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

  /** Posts JSON, and hands the response to `read` once it begins. The time limit is on silence. */
  postStreamed(
    path: string,
    json: string,
    timeoutMs: number,
    signal: AbortSignal,
    read: (response: IncomingMessage) => Promise<Received>,
  ): Promise<Received> {
    return new Promise((resolve, reject) => {
      const request = this.request('POST', path, {
        'content-type': 'application/json',
        'content-length': String(Buffer.byteLength(json)),
      });
      const fail = (error: Error): void => {
        reject(error);
        request.destroy();
      };
      const wholeMs = STREAM_LIMITS * timeoutMs;
      const silence = setTimeout(() => fail(timeOut('nothing came for', timeoutMs)), timeoutMs);
      const whole = setTimeout(() => fail(timeOut('no whole reply in', wholeMs)), wholeMs);
      const forget = onAbort(signal, fail);
      request.on('close', () => {
        clearTimeout(silence);
        clearTimeout(whole);
        forget();
      });
      request.on('error', fail).on('response', (response: IncomingMessage) => {
        // From here on the response reports a broken connection, as a reply that was lost.
        request.off('error', fail).on('error', () => response.destroy(new Error('broken')));
        read(response).then(resolve, fail);
        response.on('data', () => silence.refresh());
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
    this.route.close();
  }
}
