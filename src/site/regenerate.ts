import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { mayCite, stamp } from '../audit/files/release-hash.js';
import type { Limits } from '../audit/node/limits.js';
import { openSite } from '../audit/node/open-site.js';
import { adviseInstallation } from '../audit/report/installation.js';
import { sha256 } from '../digest/sha256.js';
import { replaceFolder } from '../release/destination.js';
import { type Fetched, fetchInputs } from '../release/fetch.js';
import { shapingVersions } from '../release/packages.js';
import type { Sealed } from '../release/seal.js';
import type { Release } from '../schema/release.js';
import { VERSION } from '../schema/version.js';
import { renderSite } from './build/render.js';

export interface Regenerated {
  folder: string;
  /** The release hash of the rebuilt site. */
  release: string;
  /** Files that differ by more than the release hash that they cite, or that only one of the two sites has. */
  differing: string[];
  /** How this installation differs from the publisher's, in words. With any, the pages may differ. */
  versions: string[];
  /** How to get the tercet that built the site. Absent where this is that one. */
  install?: string;
}

export function listOtherVersions({ tercet, dependencies }: Release): string[] {
  const theirs: Record<string, string> = { tercet, ...dependencies };
  const ours: Record<string, string> = { tercet: VERSION, ...shapingVersions() };
  const differ = Object.keys({ ...ours, ...theirs }).filter((name) => ours[name] !== theirs[name]);
  return differ.map(
    (name) => `${name} ${ours[name] ?? 'as locked'} here, ${theirs[name] ?? 'as locked'} there`,
  );
}

/** One difference changes the release hash, which every page cites. Those pages would hide the cause. */
export function listDiffering(
  folder: string,
  ours: Sealed,
  { sums, cited }: Pick<Fetched, 'sums' | 'cited'>,
): string[] {
  const all = [...new Set([...sums.keys(), ...ours.sums.keys()])].filter(
    (path) => sums.get(path) !== ours.sums.get(path),
  );
  const restamped = (path: string): string =>
    sha256(stamp(readFileSync(join(folder, path), 'utf8'), ours.release, cited));
  const causes = all.filter(
    (path) => !(mayCite(path) && ours.sums.has(path) && restamped(path) === sums.get(path)),
  );
  return (causes.length > 0 ? causes : all).sort();
}

/** Rebuilds a site, in a folder or at an address, from its published files alone. */
export async function regenerate(dirOrUrl: string, options: Limits & { out: string }): Promise<Regenerated> {
  const site = await openSite(dirOrUrl, options);
  const result: Regenerated = { folder: resolve(options.out), release: '', differing: [], versions: [] };
  await replaceFolder(result.folder, true, async (folder) => {
    let theirs: Fetched | undefined;
    const ours = await renderSite(folder, async () => {
      theirs = await fetchInputs(site, folder);
      return true;
    });
    if (!ours || !theirs) return false;
    result.release = ours.release;
    result.versions = listOtherVersions(theirs.release);
    if (result.versions.length > 0) result.install = adviseInstallation(theirs.release);
    result.differing = listDiffering(folder, ours, theirs);
    return true;
  });
  return result;
}
