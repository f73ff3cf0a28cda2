import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  computeReleaseHash,
  HASH_FILE,
  makePlaceholder,
  mayCite,
  SUMS_FILE,
  stamp,
  sumsText,
} from '../audit/files/release-hash.js';
import { folderFiles } from '../audit/node/folder.js';
import { digestChunks } from '../digest/lines.js';
import { sha256 } from '../digest/sha256.js';
import { RELEASE_FILE } from '../schema/release.js';
import { readChunks } from '../store/files.js';

export interface Sealed {
  /** The release hash, which `audit --expect` pins. */
  release: string;
  /** Each file's hash, by its path. */
  sums: Map<string, string>;
}

/** Hashes a rendered site, stamps the release hash into the files that cite it, and writes SHA256SUMS. */
export async function sealSite(folder: string): Promise<Sealed> {
  const placeholder = makePlaceholder(sha256(readFileSync(join(folder, RELEASE_FILE))));
  writeFileSync(join(folder, HASH_FILE), `${placeholder}\n`);
  const sums = new Map<string, string>();
  const citing: string[] = [];
  for (const path of (await folderFiles(folder).list?.()) ?? []) {
    const bytes = mayCite(path) ? readFileSync(join(folder, path)) : undefined;
    sums.set(path, bytes ? sha256(bytes) : (await digestChunks(readChunks(join(folder, path)))).sha256);
    if (bytes?.includes(placeholder.slice(0, 12))) citing.push(path);
  }
  const release = computeReleaseHash(sums);
  for (const path of citing) {
    const text = stamp(readFileSync(join(folder, path), 'utf8'), placeholder, release);
    writeFileSync(join(folder, path), text);
    sums.set(path, sha256(text));
  }
  writeFileSync(join(folder, SUMS_FILE), sumsText(sums));
  return { release, sums };
}
