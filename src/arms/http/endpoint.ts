import { basicAuth, chooseProxy, decodePercents, isLoopback, parseHttpUrl } from '../../net/proxy.js';
import type { Endpoint } from '../../schema/arm.js';
import { TercetError } from '../../schema/error.js';
import { VERSION } from '../../schema/version.js';
import { expandVariables, requireVariable } from '../env.js';
import type { Api } from '../protocols/api.js';
import { chooseApi } from '../protocols/index.js';
import { type Redactor, redactor } from '../redact.js';

const HARMLESS = /^(accept.*|content-type|user-agent|.*version|.*referer|x-title)$/;

/** An endpoint, ready to call. */
export interface Target {
  /** Without credentials or a last slash. */
  url: URL;
  headers: Record<string, string>;
  proxy?: URL;
  redact: Redactor;
}

function parseUrl(api: Api, text: string, where: string): URL {
  const url = parseHttpUrl(text, where, 'Write it in full, as in http://127.0.0.1:11434/v1.');
  url.pathname = api.findRoot(url.pathname.replace(/\/+$/, ''));
  return url;
}

/** What may be published of an address. It never depends on the environment. */
export function publicEndpoint(endpoint: Endpoint, where: string): string {
  const api = chooseApi(endpoint);
  const { baseUrl = api.home.url } = endpoint;
  const bare = baseUrl.replace(/(?<=:\/\/)[^/]*@/, '').replace(/[?#].*/, '');
  if (bare.includes('${')) return bare.replace(/^https?:\/\//, '');
  const url = parseUrl(api, bare, `${where}.baseUrl`);
  return isLoopback(url) ? 'loopback' : `${url.host}${url.pathname.replace(/\/$/, '')}`;
}

const findCredentials = (url: URL): string[] => [
  decodePercents(url.password || url.username),
  basicAuth(url)?.slice(6) ?? '',
];

function readApiKey(endpoint: Endpoint, url: URL, where: string): string | undefined {
  const { home } = chooseApi(endpoint);
  if (endpoint.baseUrl === undefined && process.env[home.urlVariable]) {
    throw new TercetError({
      code: 'unnamed-endpoint',
      what: `${home.urlVariable} is set, and tercet does not read it: a study names its own endpoint.`,
      where,
      fix: `Add \`baseUrl\`, such as ${home.url}.`,
    });
  }
  // A provider's key goes to that provider alone, unless the study names it for another address.
  const isHome = url.origin === new URL(home.url).origin;
  const name = endpoint.apiKeyEnv ?? (isHome ? home.keyVariable : undefined);
  return name === undefined ? undefined : requireVariable(name, `${where}.apiKeyEnv`);
}

export function resolveTarget(endpoint: Endpoint, where: string): Target {
  const secrets: string[] = [];
  const harmless: string[] = [];
  const place = `${where}.baseUrl`;
  const api = chooseApi(endpoint);
  const url = parseUrl(api, expandVariables(endpoint.baseUrl ?? api.home.url, place, harmless), place);
  const headers: Record<string, string> = {
    accept: 'application/json',
    'user-agent': `tercet/${VERSION}`,
    ...api.home.headers,
  };

  const basic = basicAuth(url);
  if (basic) headers.authorization = basic;
  const proxy = chooseProxy(url);
  secrets.push(...findCredentials(url), ...(proxy ? findCredentials(proxy) : []));
  for (const [name, value] of url.searchParams) (HARMLESS.test(name) ? harmless : secrets).push(value);
  url.username = '';
  url.password = '';

  const key = readApiKey(endpoint, url, where);
  if (key) {
    const header = endpoint.apiKeyHeader?.toLowerCase() ?? api.home.keyHeader;
    headers[header] = header === 'authorization' ? `Bearer ${key}` : key;
    secrets.push(key);
  }
  for (const [name, template] of Object.entries(endpoint.headers ?? {})) {
    const list = HARMLESS.test(name.toLowerCase()) ? harmless : secrets;
    const value = expandVariables(template, `${where}.headers.${name}`, list).trim();
    headers[name.toLowerCase()] = value;
    list.push(value.replace(/^(Bearer|Basic|Token) +/i, ''));
  }
  for (const [name, value] of Object.entries(headers)) {
    if (/^[\w!#$%&'*+.^`|~-]+$/.test(name) && /^[\t -~]*$/.test(value)) continue;
    throw new TercetError({
      code: 'bad-header',
      what: `The header ${JSON.stringify(name)} holds a character that HTTP does not allow.`,
      where,
      fix: 'Look for a line break, a space in its name or a letter outside ASCII, in `headers` and in the key.',
    });
  }
  return { url, headers, proxy, redact: redactor(secrets, harmless) };
}
