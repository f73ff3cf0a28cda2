import { TercetError } from '../schema/error.js';

export const isLoopback = ({ hostname }: URL): boolean =>
  /^(localhost|.+\.localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/.test(hostname);

export function parseHttpUrl(text: string, where: string, fix: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url?.protocol === 'http:' || url?.protocol === 'https:') return url;
  // The text itself may hold a password.
  throw new TercetError({ code: 'bad-url', what: 'This is not an http or https address.', where, fix });
}

export function decodePercents(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** The Basic credentials that an address holds. */
export function basicAuth({ username, password }: URL): string | undefined {
  if (!username && !password) return undefined;
  return `Basic ${Buffer.from(`${decodePercents(username)}:${decodePercents(password)}`).toString('base64')}`;
}

const variable = (name: string): string | undefined => process.env[name] || process.env[name.toUpperCase()];

/** The proxy that the usual variables name for an address. Loopback never goes through one. */
export function chooseProxy(url: URL): URL | undefined {
  const name = url.protocol === 'https:' ? 'https_proxy' : 'http_proxy';
  const proxy = variable(name) || variable('all_proxy');
  if (!proxy || isLoopback(url)) return undefined;
  const port = url.port || (url.protocol === 'https:' ? '443' : '80');
  const exempt = (variable('no_proxy') ?? '')
    .toLowerCase()
    .split(/[\s,]+/)
    .some((entry) => {
      const [, host, only = port] = /^(?:\*?\.)?(.*?)(?::(\d+))?$/.exec(entry) ?? [];
      return entry === '*' || (only === port && `.${url.hostname}`.endsWith(`.${host}`));
    });
  if (exempt) return undefined;
  return parseHttpUrl(
    proxy.includes('://') ? proxy : `http://${proxy}`,
    variable(name) ? name.toUpperCase() : 'ALL_PROXY',
    'Name an HTTP proxy, as in http://proxy.example:3128, or list the host in NO_PROXY. SOCKS is not supported.',
  );
}
