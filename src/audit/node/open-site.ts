import { statSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { TercetError } from '../../schema/error.js';
import { VERSION } from '../../schema/version.js';
import type { SiteFiles } from '../files/site-files.js';
import '../../store/hash-engine.js';
import { folderFiles } from './folder.js';
import { type Limits, limited } from './limits.js';
import { type Get, siteRoot, urlFiles } from './url.js';

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;

/** Node's own fetch ignores HTTPS_PROXY, and a reader may sit behind a proxy. */
async function getter({ hostname }: URL): Promise<Get> {
  const { Agent, EnvHttpProxyAgent, fetch } = await import('undici');
  const dispatcher = LOOPBACK.test(hostname) ? new Agent() : new EnvHttpProxyAgent();
  const headers = { 'user-agent': `tercet/${VERSION}` };
  // The two Response types differ only in how their streams are declared.
  return (url, signal) =>
    fetch(url, { signal, dispatcher, headers, redirect: 'manual' }) as unknown as Promise<Response>;
}

/** Opens a published site, in a folder or at an http or https address. Nothing outside it can be read. */
export async function openSite(dirOrUrl: string, limits: Limits = {}): Promise<SiteFiles> {
  if (/^https?:\/\//i.test(dirOrUrl)) {
    const root = siteRoot(dirOrUrl);
    return urlFiles(root, await getter(root), limits);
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
