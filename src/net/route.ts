import { setMaxListeners } from 'node:events';
import http, { type ClientRequest, type RequestOptions } from 'node:http';
import { createRequire } from 'node:module';
import type { PeerCertificate } from 'node:tls';
import { basicAuth } from './proxy.js';

/** Kept connections to one origin, direct or through a proxy. */
export interface Route {
  request(method: string, path: string, headers: Record<string, string>): ClientRequest;
  close(): void;
}

const KEEP = { keepAlive: true, maxFreeSockets: 1024, scheduling: 'fifo' } as const;
/** Gateways drop a connection that is silent while a model thinks, unless TCP probes it. */
const KEEP_ALIVE_MS = 30_000;

// TLS and the proxy's agent take time to load, and a local server needs neither.
const load = createRequire(import.meta.url);

/** The agent would pass a proxy's refusal off as the server's own reply. */
function rejectRefusal(this: ClientRequest, { statusCode }: { statusCode: number }): void {
  if (statusCode === 200) return;
  const code = statusCode < 500 ? 'PROXY_REFUSED' : 'PROXY_FAILED';
  this.destroy(Object.assign(new Error(`the proxy answered ${statusCode}`), { code }));
}

/** An https address goes through a proxy's tunnel. An http address is asked of the proxy itself. */
export function openRoute(url: URL, proxy: URL | undefined): Route {
  const relay = url.protocol === 'http:' ? proxy : undefined;
  const { protocol, hostname, port } = relay ?? url;
  const host = hostname.replace(/^\[|\]$/g, '');
  const client: typeof http = protocol === 'https:' ? load('node:https') : http;
  const credentials = proxy && basicAuth(proxy);
  const forProxy: Record<string, string> = credentials ? { 'proxy-authorization': credentials } : {};
  const closing = new AbortController();
  let agent = new client.Agent(KEEP);
  const options: RequestOptions & { checkServerIdentity?: unknown } = { protocol, host, port };
  if (proxy && !relay) {
    const { HttpsProxyAgent }: typeof import('https-proxy-agent') = load('https-proxy-agent');
    setMaxListeners(0, closing.signal);
    agent = new HttpsProxyAgent(proxy.origin, { ...KEEP, headers: forProxy, signal: closing.signal });
    // For an IP address, the agent would hold the certificate to the proxy's name.
    options.checkServerIdentity = (_: string, certificate: PeerCertificate) =>
      load('node:tls').checkServerIdentity(host, certificate);
  }
  return {
    request(method, path, headers) {
      // Node writes a flat list of headers as it is, which is quicker than setting each.
      const list = Object.entries({ host: url.host, ...headers, ...(relay && forProxy) }).flat();
      const request = client
        .request({ ...options, agent, method, path: relay ? url.origin + path : path, headers: list })
        .on('proxyConnect', rejectRefusal);
      // The agent sets it only on a plain connection, and on one that it has already used.
      if (proxy || protocol === 'https:') request.setSocketKeepAlive(true, KEEP_ALIVE_MS);
      return request;
    },
    close() {
      agent.destroy();
      closing.abort();
    },
  };
}
