import { openInventory, readRelease, readSums, verifyInputs } from '../audit/files/release.js';
import { HASH_FILE } from '../audit/files/release-hash.js';
import { ASK_PUBLISHER, type SiteFiles } from '../audit/files/site-files.js';
import { Faults } from '../audit/report/faults.js';
import { TercetError } from '../schema/error.js';
import { RELEASE_FILE, type Release } from '../schema/release.js';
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
  const inventory = openInventory(site, (await readSums(site, faults)) ?? '', faults);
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
