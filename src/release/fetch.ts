import { TercetError } from '../schema/error.js';
import { RELEASE_FILE, type Release } from '../schema/release.js';
import { Faults } from '../verify/faults.js';
import { inventoryOf, readRelease, readSums, verifyInputs } from '../verify/release.js';
import { HASH_FILE } from '../verify/release-hash.js';
import { ASK_PUBLISHER, type SiteFiles } from '../verify/site-files.js';
import { Inputs } from './inputs.js';

export interface Fetched {
  release: Release;
  /** The site's own SHA256SUMS. */
  sums: ReadonlyMap<string, string>;
  /** The release hash that its pages cite. */
  cited: string;
}

/** Copies a published site's inputs to a folder, each held to its hash in SHA256SUMS and in release.json. */
export async function fetchInputs(site: SiteFiles, folder: string): Promise<Fetched> {
  const faults = new Faults();
  const requireSound = (): void => {
    const [fault] = faults.listed;
    if (!fault) return;
    throw new TercetError({ code: 'damaged-site', what: fault.what, where: fault.file, fix: ASK_PUBLISHER });
  };
  const inventory = inventoryOf(site, (await readSums(site, faults)) ?? '', faults);
  requireSound();
  const release = await readRelease(inventory);
  const inputs = new Inputs(folder);
  await inventory.each([RELEASE_FILE, ...Object.keys(release.inputs)], (path) =>
    inputs.add(path, inventory.open(path)),
  );
  verifyInputs(inventory, release);
  const cited = (await inventory.text(HASH_FILE)).trim();
  requireSound();
  return { release, sums: inventory.sums, cited };
}
