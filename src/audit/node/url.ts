// The browser's checker uses this file too, so it imports nothing of Node.

import { isRecord } from '../../digest/json.js';
import { digestChunks } from '../../digest/lines.js';
import { describeError, TercetError } from '../../schema/error.js';
import { missing, requireSitePath, type SiteFiles, softMissing, Unreadable } from '../files/site-files.js';
import { computeDeadline, type Limits, limited, overTime } from './limits.js';

/** Asks for one address. Where it can, it leaves a redirect unfollowed. */
export type Get = (url: URL, signal: AbortSignal) => Promise<Response>;

const SILENCE_SECONDS = 30;
const MOST_REDIRECTS = 5;
const RETRY_MS = [250, 1000, 3000];
const NO_SUCH_PAGE = 'no-such-page.tercet/index.html';
const HTML = /^\s*(<!--.*?-->\s*)*<(!doctype html|html|head|body)\b/is;

/** The site's root, from what a reader may paste: with no last slash, or with index.html or a fragment. */
export function siteRoot(address: string): URL {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (!url || url.username || url.password) {
    throw new TercetError({
      code: 'bad-address',
      what: url ? 'The address holds a user name or a password.' : `${address} is not an address.`,
      fix: 'Give the public address of the home page, or download the site and give its folder.',
    });
  }
  return new URL(url.origin + url.pathname.replace(/\/(index\.html|SHA256SUMS)?$/, '').concat('/'));
}

function unreachable(url: URL, why: string): TercetError {
  const fix = 'Check the address and the network, then run the command again.';
  return new TercetError({ code: 'unreachable', what: `The host ${why}.`, where: url.href, fix });
}

function foreign(path: string, to: URL): Unreadable {
  const what = `The host redirects to another origin, ${to.protocol}//${to.host}, which is never followed.`;
  return new Unreadable('foreign-redirect', path, what, 'If the site has moved there, give that address.');
}

interface Host {
  root: URL;
  get: Get;
  limits: Limits;
  deadline: number;
}

/** Gives up on a host that falls silent, however long the whole file takes. */
async function patiently<Result>(
  host: Host,
  url: URL,
  stop: AbortController,
  work: Promise<Result>,
): Promise<Result> {
  const left = host.deadline - Date.now();
  const timer = setTimeout(() => stop.abort(), Math.min(left, SILENCE_SECONDS * 1000));
  try {
    return await work;
  } catch (error) {
    if (stop.signal.aborted && left < SILENCE_SECONDS * 1000) throw overTime(host.limits, url.href);
    if (stop.signal.aborted) throw unreachable(url, `sent nothing for ${SILENCE_SECONDS} s`);
    const cause = error instanceof Error && error.cause ? error.cause : error;
    throw unreachable(url, `could not be read (${(isRecord(cause) && cause.code) || describeError(cause)})`);
  } finally {
    clearTimeout(timer);
  }
}

/** A host may close an idle connection just as it is used again. */
const askTwice = (get: Get, url: URL, signal: AbortSignal): Promise<Response> =>
  get(url, signal).catch(() => get(url, signal));

async function respond(host: Host, path: string, stop: AbortController): Promise<Response> {
  const { root, get } = host;
  let url = new URL(path, root);
  for (let redirects = 0, retries = 0; ; ) {
    const response = await patiently(host, url, stop, askTwice(get, url, stop.signal));
    if (response.redirected && new URL(response.url).origin !== root.origin) {
      throw foreign(path, new URL(response.url));
    }
    const { status, headers } = response;
    if (status === 200) return response;
    await response.body?.cancel().catch(() => undefined);
    const location = headers.get('location');
    if (status >= 300 && status < 400 && location !== null && URL.canParse(location, url)) {
      url = new URL(location, url);
      if (url.origin !== root.origin) throw foreign(path, url);
      if (++redirects > MOST_REDIRECTS) throw unreachable(url, `redirects over ${MOST_REDIRECTS} times`);
    } else if (status === 429 || status >= 500) {
      const wait = RETRY_MS[retries++];
      if (wait === undefined) throw unreachable(url, `keeps answering ${status}`);
      await new Promise((resolve) => setTimeout(resolve, wait));
    } else {
      throw missing(path, `: the host answered ${status}`);
    }
  }
}

async function* read(host: Host, path: string): AsyncGenerator<Uint8Array> {
  requireSitePath(path);
  const stop = new AbortController();
  let ended = false;
  try {
    const reader = (await respond(host, path, stop)).body?.getReader();
    for (let first = true; reader; first = false) {
      const { value } = await patiently(host, new URL(path, host.root), stop, reader.read());
      if (!value) break;
      if (first && !path.endsWith('.html') && HTML.test(new TextDecoder().decode(value.subarray(0, 256)))) {
        throw softMissing(path);
      }
      yield value;
    }
    ended = true;
  } finally {
    if (!ended) stop.abort();
  }
}

export function urlFiles(root: URL, get: Get, limits: Limits): SiteFiles {
  const host = { root, get, limits, deadline: computeDeadline(limits) };
  const site = limited({ where: root.href, width: 6, open: (path) => read(host, path) }, limits);
  let fallback: Promise<string | undefined> | undefined;
  const askFallback = (): Promise<string | undefined> =>
    digestChunks(site.open(NO_SUCH_PAGE)).then(
      ({ sha256 }) => sha256,
      () => undefined,
    );
  return { ...site, fallback: () => (fallback ??= askFallback()) };
}
