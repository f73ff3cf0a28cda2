import { resolve } from 'node:path';
import { replaceFolder } from '../release/destination.js';
import { type Fetched, fetchInputs } from '../release/fetch.js';
import { shapingVersions } from '../release/packages.js';
import type { Release } from '../schema/release.js';
import { VERSION } from '../schema/version.js';
import { openSite } from '../store/site/index.js';
import type { Limits } from '../store/site/limits.js';
import { renderSite } from './build/render.js';

export interface Regenerated {
  folder: string;
  /** The release hash of the rebuilt site. */
  release: string;
  /** Paths whose hash is not the one that the published SHA256SUMS lists, or that only one of the two has. */
  differing: string[];
  /** How this installation differs from the publisher's, in words. With any, the pages may differ. */
  versions: string[];
}

function otherVersions({ tercet, dependencies }: Release): string[] {
  const theirs: Record<string, string> = { tercet, ...dependencies };
  return Object.entries({ tercet: VERSION, ...shapingVersions() }).flatMap(([name, version]) =>
    theirs[name] === version ? [] : `${name} ${version} here, ${theirs[name] ?? 'none'} there`,
  );
}

/** Rebuilds a site, in a folder or at an address, from its published files alone. */
export async function regenerate(dirOrUrl: string, options: Limits & { out: string }): Promise<Regenerated> {
  const site = await openSite(dirOrUrl, options);
  const result: Regenerated = { folder: resolve(options.out), release: '', differing: [], versions: [] };
  await replaceFolder(result.folder, true, async (folder) => {
    let theirs: Fetched['sums'] = new Map();
    const ours = await renderSite(folder, async () => {
      const { release, sums } = await fetchInputs(site, folder);
      result.versions = otherVersions(release);
      theirs = sums;
      return true;
    });
    if (!ours) return false;
    const paths = new Set([...theirs.keys(), ...ours.sums.keys()]);
    result.release = ours.release;
    result.differing = [...paths].filter((path) => theirs.get(path) !== ours.sums.get(path)).sort();
    return true;
  });
  return result;
}
