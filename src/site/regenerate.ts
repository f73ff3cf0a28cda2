import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { mayCite, stamp } from '../audit/files/release-hash.js';
import type { Limits } from '../audit/node/limits.js';
import { openSite } from '../audit/node/open-site.js';
import { sha256 } from '../digest/sha256.js';
import { replaceFolder } from '../release/destination.js';
import { type Fetched, fetchInputs } from '../release/fetch.js';
import { shapingVersions } from '../release/packages.js';
import type { Sealed } from '../release/seal.js';
import { TercetError } from '../schema/error.js';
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
}

function otherVersions({ tercet, dependencies }: Release): string[] {
  const theirs: Record<string, string> = { tercet, ...dependencies };
  return Object.entries({ tercet: VERSION, ...shapingVersions() }).flatMap(([name, version]) =>
    theirs[name] === version ? [] : `${name} ${version} here, ${theirs[name] ?? 'none'} there`,
  );
}

/** One difference changes the release hash, which every page cites. Those pages would hide the cause. */
function differing(folder: string, ours: Sealed, { sums, cited }: Fetched): string[] {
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
    result.versions = otherVersions(theirs.release);
    result.differing = differing(folder, ours, theirs);
    return true;
  });
  return result;
}

/** Rebuilds a site in a temporary folder, for an audit to compare. */
export async function rebuildAside(dirOrUrl: string, limits: Limits): Promise<Regenerated> {
  const folder = mkdtempSync(join(tmpdir(), 'tercet-rebuild-'));
  try {
    const result = await regenerate(dirOrUrl, { ...limits, out: join(folder, 'site') });
    if (result.differing.length === 0 || result.versions.length === 0) return result;
    throw new TercetError({
      code: 'other-versions',
      what: `The pages cannot be compared, since other versions built them (${result.versions.join('; ')}). The rest of the audit passed.`,
      fix: "Install the versions that the site's release.json names, or leave out --rebuild.",
    });
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
