import { short } from '../digest/sha256.js';
import { RELEASE_FILE } from '../schema/release.js';
import { Faults } from './faults.js';
import type { Inventory, Progress } from './inventory.js';
import { verifyLayout, verifyListing } from './layout.js';
import { inventoryOf, ledgerPath, readRelease, readSums, verifyInputs } from './release.js';
import { HASH_FILE, SUMS_FILE } from './release-hash.js';
import { NEVER_SHOWN, notCheckedOf, notesOn } from './remarks.js';
import { type AuditedStudy, type AuditReport, emptyTally } from './report.js';
import { verifyShown } from './shown.js';
import { type VerifySignature, verifySignature } from './signature.js';
import { compareWithOlder, type OlderStudy } from './since.js';
import type { SiteFiles } from './site-files.js';
import { Stamps } from './stamps.js';
import { type StudyResult, verifyStudy } from './study.js';

export interface SiteAuditOptions {
  /** The release hash that the site must have, or its first characters, in lower case. */
  expect?: string;
  older?: OlderStudy[];
  bundle?: SiteFiles;
  signature?: VerifySignature;
  /** Builds the site again from its inputs, and adds a fault for each file that comes out otherwise. */
  rebuild?(inventory: Inventory): Promise<void>;
  progress?: Progress;
}

function summaryOf({ released, history, gradesChecked, verdict }: StudyResult): AuditedStudy {
  const { version, edition } = history.method ?? {};
  const [published, claims] = [verdict?.published ?? false, verdict?.claims ?? []];
  return {
    id: released.id,
    published,
    version,
    edition,
    gradesChecked,
    ledger: history.ledger.hashes.at(-1),
    claims,
  };
}

function notAsked(site: SiteFiles, { expect, older, signature, rebuild }: SiteAuditOptions): string[] {
  return [
    !site.list && `Files that ${SUMS_FILE} does not list: an address cannot reveal them.`,
    !rebuild &&
      'The words, styles and scripts around the numbers, and answers as pages quote them (`audit --rebuild`).',
    !expect &&
      !older &&
      'Whether the whole history was made anew (`audit --expect` or `--since`, with what you saved earlier).',
    !signature && 'Who published it (`audit --signers`, where the site is signed).',
    NEVER_SHOWN,
  ].filter((gap) => gap !== false);
}

/** The whole audit, as a list of steps. It reads nothing but what it is handed, and runs none of it. */
export async function auditSite(site: SiteFiles, options: SiteAuditOptions = {}): Promise<AuditReport> {
  const faults = new Faults();
  const tally = emptyTally();
  const studies: StudyResult[] = [];
  const found: Pick<AuditReport, 'release' | 'signer' | 'changes'> = { release: null };

  const sums = await readSums(site, faults);
  const inventory = inventoryOf(site, sums ?? '', faults, options.progress);
  const release =
    sums === undefined ? undefined : await faults.attempt(RELEASE_FILE, () => readRelease(inventory));
  if (sums !== undefined && release) {
    // Each study from its ledger to its claims: hashes, grades, checks and the gate.
    for (const released of release.studies) {
      const step = () => verifyStudy(released, { inventory, release, tally, bundle: options.bundle });
      const result = await faults.attempt(ledgerPath(released.id), step);
      if (result) studies.push(result);
    }
    // What the site shows, against those claims.
    const stamps = await Stamps.of(inventory);
    await verifyShown(inventory, release, studies, stamps, tally);
    // Which files it has, and the one hash of them all.
    verifyLayout(inventory, release, studies);
    await verifyListing(inventory);
    found.release = (await stamps.finish()) ?? null;
    verifyInputs(inventory, release);
    // What only the reader's own records, or a rebuild, can show.
    const { expect, older, signature, rebuild } = options;
    if (expect && !found.release?.startsWith(expect)) {
      const shown = found.release && expect.length < 64 ? short(found.release) : found.release;
      faults.add('unexpected-release', HASH_FILE, 'This is not the release that you expect.', {
        expected: expect,
        found: shown ?? 'no hash, since a file cannot be read',
      });
    }
    if (older)
      found.changes = compareWithOlder(
        older,
        studies,
        release.studies.map(({ id }) => id),
        faults,
      );
    if (signature) found.signer = await verifySignature(site, sums, signature, faults);
    if (rebuild && faults.count === 0) await rebuild(inventory);
  }

  for (const { bytes } of inventory.digests.values()) tally.bytes += bytes;
  tally.files = inventory.digests.size;
  tally.claims = studies.reduce((sum, { verdict }) => sum + (verdict?.claims.length ?? 0), 0);
  const stopped = release ? [] : [`Anything else, since ${SUMS_FILE} or ${RELEASE_FILE} cannot be read.`];
  return {
    ...{
      ok: faults.count === 0,
      site: site.where,
      ...found,
      faults: faults.listed,
      faultCount: faults.count,
    },
    notes: studies.flatMap(notesOn),
    notChecked: [...stopped, ...studies.flatMap(notCheckedOf), ...notAsked(site, options)],
    checked: tally,
    studies: studies.map(summaryOf),
  };
}
