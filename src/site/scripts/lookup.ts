import { type Html, html } from '../explorer/html.js';
import type { KnownHash } from '../files/hashes.js';
import { fetchOk } from './load.js';

const LEAST = 6;
const MOST = 20;

async function loadHashes(root: string): Promise<KnownHash[]> {
  const named: Promise<KnownHash[]> = fetchOk(`${root}downloads/hashes.json`).then((file) => file.json());
  // A draft has neither of these.
  const read = async (path: string): Promise<string> => {
    const response = await fetch(root + path, { cache: 'no-cache' });
    return response.ok ? response.text() : '';
  };
  const [known, release, sums] = await Promise.all([named, read('release-hash.txt'), read('SHA256SUMS')]);
  const files = [...sums.matchAll(/^([0-9a-f]{64}) {2}(.+)$/gm)].flatMap(([, hash = '', path = '']) => {
    const [page, study, key] = /^(.+)\/questions\/([0-9a-f]{16})\//.exec(path) ?? [];
    const file: KnownHash = [hash, `The file ${path}`, path];
    return page && key ? [[key, `A question of ${study}`, page] as KnownHash, file] : [file];
  });
  return [[release.trim(), 'This release of the site', 'downloads/#release'], ...known, ...files];
}

function findHash(known: KnownHash[], text: string, root: string): Html {
  const start = text.toLowerCase().replace(/^sha-?256[:=-]?|[\s….]/g, '');
  if (/[^0-9a-f]/.test(start)) return html`<p>A hash has only digits and the letters a to f.</p>`;
  if (start.length < LEAST) return html`<p>Give at least ${LEAST} characters.</p>`;
  const found = known.filter(([hash]) => hash.startsWith(start));
  if (found.length === 0)
    return html`<p>Nothing in this release has that hash. It may be of an earlier release, or of another site.</p>`;
  const items = found
    .slice(0, MOST)
    .map(([hash, what, path]) => html`<li><a href="${root + path}">${what}</a><small>${hash}</small></li>`);
  return html`<ul>${items}${found.length > MOST && html`<li>and ${found.length - MOST} more</li>`}</ul>`;
}

/** A box that says what a hash belongs to. `?hash=` in the address fills it in. */
export function mountLookup(host: HTMLElement): void {
  const root = host.dataset.lookup ?? '';
  host.innerHTML = html`<div class="controls" role="search" aria-label="Hashes"><div data-control="q">
    <label for="hash">The hash of a run, file, ledger line or release, or its first characters</label>
    <input id="hash" type="search" spellcheck="false" autocomplete="off">
  </div></div><div class="found" role="status"></div>`.markup;
  const [input, found] = [host.querySelector('input'), host.querySelector('.found')];
  if (!input || !found) return;
  let loading: Promise<KnownHash[]> | undefined;

  const search = async (): Promise<void> => {
    loading ??= loadHashes(root);
    const known = await loading.catch(() => undefined);
    if (!known) loading = undefined;
    const text = input.value.trim();
    const failed = html`<p>The list of hashes could not be loaded.</p>`;
    found.innerHTML = text && (known ? findHash(known, text, root) : failed).markup;
  };
  input.addEventListener('input', () => {
    const query = input.value ? `?${new URLSearchParams({ hash: input.value })}` : '';
    history.replaceState(null, '', location.pathname + query);
    search();
  });
  input.value = new URLSearchParams(location.search).get('hash') ?? '';
  if (input.value) search();
}
