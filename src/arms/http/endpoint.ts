import { basicAuth, chooseProxy, decodePercents, isLoopback, parseHttpUrl } from '../../net/proxy.js';
import type { Endpoint } from '../../schema/arm.js';
import { TercetError } from '../../schema/error.js';
import { VERSION } from '../../schema/version.js';
import { expandVariables, requireVariable } from '../env.js';
import { type Redactor, redactor } from '../redact.js';

const OPENAI = 'https://api.openai.com/v1';
const HARMLESS = /^(accept.*|content-type|user-agent|.*version|.*referer|x-title)$/;

/** An endpoint, ready to call. */
export interface Target {
  /** Without credentials or a last slash. */
  url: URL;
  headers: Record<string, string>;
  proxy?: URL;
  redact: Redactor;
}

function parseUrl(text: string, where: string): URL {
  const url = parseHttpUrl(text, where, 'Write it in full, as in http://127.0.0.1:11434/v1.');
  url.pathname = url.pathname.replace(/\/*(\/(chat\/completions|responses))?\/*$/, '');
  return url;
}

/** What may be published of an address. It never depends on the environment. */
export function publicEndpoint({ baseUrl = OPENAI }: Endpoint, where: string): string {
  const bare = baseUrl.replace(/(?<=:\/\/)[^/]*@/, '').replace(/[?#].*/, '');
  if (bare.includes('${')) return bare.replace(/^https?:\/\//, '');
  const url = parseUrl(bare, `${where}.baseUrl`);
  return isLoopback(url) ? 'loopback' : `${url.host}${url.pathname.replace(/\/$/, '')}`;
}

const findCredentials = (url: URL): string[] => [
  decodePercents(url.password || url.username),
  basicAuth(url)?.slice(6) ?? '',
];

function readApiKey(endpoint: Endpoint, url: URL, where: string): string | undefined {
  if (endpoint.baseUrl === undefined && process.env.OPENAI_BASE_URL) {
    throw new TercetError({
      code: 'unnamed-endpoint',
      what: 'OPENAI_BASE_URL is set, and tercet does not read it: a study names its own endpoint.',
      where,
      fix: `Add \`baseUrl\`, such as ${OPENAI}.`,
    });
  }
  // OpenAI's key goes to OpenAI alone, unless the study names it for another address.
  const isOpenAi = url.origin === new URL(OPENAI).origin;
  const name = endpoint.apiKeyEnv ?? (isOpenAi ? 'OPENAI_API_KEY' : undefined);
  return name === undefined ? undefined : requireVariable(name, `${where}.apiKeyEnv`);
}

export function resolveTarget(endpoint: Endpoint, where: string): Target {
  const secrets: string[] = [];
  const harmless: string[] = [];
  const place = `${where}.baseUrl`;
  const url = parseUrl(expandVariables(endpoint.baseUrl ?? OPENAI, place, harmless), place);
  const headers: Record<string, string> = { accept: 'application/json', 'user-agent': `tercet/${VERSION}` };

  const basic = basicAuth(url);
  if (basic) headers.authorization = basic;
  const proxy = chooseProxy(url);
  secrets.push(...findCredentials(url), ...(proxy ? findCredentials(proxy) : []));
  for (const [name, value] of url.searchParams) (HARMLESS.test(name) ? harmless : secrets).push(value);
  url.username = '';
  url.password = '';

  const key = readApiKey(endpoint, url, where);
  if (key) {
    const header = endpoint.apiKeyHeader?.toLowerCase() ?? 'authorization';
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
