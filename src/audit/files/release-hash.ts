import { sha256, short } from '../../digest/sha256.js';

/*
 * The release hash covers every file, even the pages that cite it. They are rendered with a placeholder; the
 * hash is that of the SHA256SUMS which those files would have; then it is stamped over the placeholder.
 */

/** Holds the release hash and a line break. It is written with the placeholder and stamped, like a page. */
export const HASH_FILE = 'release-hash.txt';
export const SUMS_FILE = 'SHA256SUMS';
export const SIGNATURE_FILE = 'SHA256SUMS.sig';

/** No answer or prose can hold it by chance or design, since release.json commits to them all. */
export const makePlaceholder = (releaseJsonSha256: string): string =>
  sha256(`placeholder ${releaseJsonSha256}`);

/** The files that may cite the release hash, whole or as its first 12 characters. */
export const mayCite = (path: string): boolean =>
  !/^(artifacts|source)\//.test(path) && /\.(html|bib|txt)$/.test(path);

export const stamp = (text: string, from: string, to: string): string =>
  text.replaceAll(from, to).replaceAll(short(from), short(to));

/** SHA256SUMS, from each file's hash by its path. It lists neither itself nor its signature. */
export function sumsText(hashes: ReadonlyMap<string, string>): string {
  return [...hashes.keys()]
    .sort()
    .map((path) => `${hashes.get(path)}  ${path}\n`)
    .join('');
}

/** From the hashes that the files have while they hold the placeholder. */
export const computeReleaseHash = (unstamped: ReadonlyMap<string, string>): string =>
  sha256(sumsText(unstamped));
