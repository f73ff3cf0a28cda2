import { readText } from '../../digest/lines.js';
import { History } from '../../ledger/history.js';
import { parseLedger } from '../../ledger/parse.js';
import { TercetError } from '../../schema/error.js';
import { artifactsFolder, RELEASE_FILE, Release } from '../../schema/release.js';
import { parseStored } from '../../schema/stored.js';
import type { Faults } from '../report/faults.js';
import { Inventory, type Progress, parseSums } from './inventory.js';
import { SUMS_FILE } from './release-hash.js';
import { type SiteFiles, Unreadable } from './site-files.js';

export const ledgerPath = (study: string): string => `${artifactsFolder(study)}/ledger.jsonl`;
export const isInput = (path: string): boolean => /^(artifacts|source)\//.test(path);

/** A site that has lost its SHA256SUMS fails its audit. An address with no site at all is a mistake. */
async function requireSite(site: SiteFiles, cause: Unreadable): Promise<void> {
  try {
    await readText(site.open(RELEASE_FILE));
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    const missing = cause.code === 'missing-file';
    throw new TercetError({
      code: missing ? 'no-site' : cause.code,
      what: `No tercet site was found at ${site.where}. ${cause.message}`,
      where: SUMS_FILE,
      fix: missing ? `Give the site's root, which holds ${SUMS_FILE} and ${RELEASE_FILE}.` : cause.fix,
    });
  }
}

export async function readSums(site: SiteFiles, faults: Faults): Promise<string | undefined> {
  try {
    return await readText(site.open(SUMS_FILE));
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    await requireSite(site, error);
    faults.add(error.code, SUMS_FILE, error.message);
    return undefined;
  }
}

export function openInventory(site: SiteFiles, sums: string, faults: Faults, progress?: Progress): Inventory {
  return new Inventory(site, parseSums(sums, faults), faults, { progress });
}

export async function readRelease(inventory: Inventory): Promise<Release> {
  const release = parseStored(Release, await inventory.text(RELEASE_FILE), RELEASE_FILE);
  const ids = release.studies.map(({ id }) => id);
  const twice = ids.find((id, index) => ids.indexOf(id) !== index);
  if (twice) inventory.faults.add('damaged-file', RELEASE_FILE, `The study ${twice} is listed twice.`);
  return release;
}

/** Follows a study's ledger. A study that never ran has none. */
export async function readHistory(inventory: Inventory, release: Release, study: string): Promise<History> {
  const path = ledgerPath(study);
  const listed = inventory.sums.has(path) || Object.hasOwn(release.inputs, path);
  return new History(parseLedger(listed ? await inventory.text(path) : '', path));
}

/** release.json names every input, and no other file is among them. */
export function verifyInputs({ sums, digests, faults }: Inventory, { inputs }: Release): void {
  for (const [path, expected] of Object.entries(inputs)) {
    const found = digests.get(path);
    if (!sums.has(path)) faults.add('missing-file', path, `The file is missing from ${SUMS_FILE}.`);
    // A file that fails SHA256SUMS has its fault already.
    if (!found || found.sha256 !== sums.get(path)) continue;
    const what = `The file does not match its hash and size in ${RELEASE_FILE}.`;
    if (found.sha256 !== expected.sha256)
      faults.add('changed-file', path, what, { expected: expected.sha256, found: found.sha256 });
    else if (found.bytes !== expected.bytes)
      faults.add('changed-file', path, what, { expected: expected.bytes, found: found.bytes });
  }
  for (const path of sums.keys()) {
    if (isInput(path) && !Object.hasOwn(inputs, path))
      faults.add('extra-file', path, `${RELEASE_FILE} does not list this file.`);
  }
}
