import { RELEASE_FILE, type Release } from '../schema/release.js';
import { Stamps } from './files/cited-hash.js';
import type { Inventory, Progress } from './files/inventory.js';
import { ledgerPath, openInventory, readRelease, readSums, verifyInputs } from './files/release.js';
import { HASH_FILE, SUMS_FILE } from './files/release-hash.js';
import { type VerifySignature, verifySignature } from './files/signature.js';
import type { SiteFiles } from './files/site-files.js';
import { compareWithOlder, type OlderStudy } from './history/changes-since.js';
import { Faults } from './report/faults.js';
import { listNotChecked, listNotes, NEVER_SHOWN } from './report/notes.js';
import { type AuditedStudy, type AuditReport, emptyTally, type Tally } from './report/report.js';
import { verifyLayout, verifyListing } from './site/layout.js';
import { verifyShown } from './site/published-numbers.js';
import { type StudyAudit, type StudyResult, verifyStudy } from './study/study.js';
import { auditTime } from './time/report.js';
import { loadRoots, type RootFile } from './time/verify.js';

export interface SiteAuditOptions {
  /** The release hash that the site must have, or its first characters, in lower case. */
  expect?: string;
  older?: OlderStudy[];
  bundle?: SiteFiles;
  signature?: VerifySignature;
  /** Builds the site again from its inputs. Gives that site's release hash, and the files that differ. */
  rebuild?(): Promise<{ release: string; differing: string[] }>;
  /** Root certificates, to one of which every timestamp must lead. */
  authority?: RootFile[];
  progress?: Progress;
}

interface Findings {
  release: Release;
  studies: StudyResult[];
  hash: string | undefined;
}

/** All that the site's own files can show. */
async function verifySite(audit: StudyAudit): Promise<Findings> {
  const { inventory, release, tally } = audit;
  // Each study, from its ledger to its claims: hashes, grades, checks and the gate.
  const studies: StudyResult[] = [];
  for (const released of release.studies) {
    const result = await inventory.faults.attempt(ledgerPath(released.id), () =>
      verifyStudy(released, audit),
    );
    if (result) studies.push(result);
  }
  // What the site shows, against those claims.
  const stamps = await Stamps.of(inventory);
  await verifyShown(inventory, release, studies, stamps, tally);
  // Which files it has, and the one hash of them all.
  verifyLayout(inventory, release, studies);
  await verifyListing(inventory);
  const hash = await stamps.finish();
  verifyInputs(inventory, release);
  return { release, studies, hash };
}

/** What only the reader's own records, or a rebuild, can show. */
async function verifyOptions(
  { site, faults }: Inventory,
  sums: string,
  { release, studies, hash }: Findings,
  options: SiteAuditOptions,
): Promise<Pick<AuditReport, 'changes' | 'signer'>> {
  const { expect, older, signature, rebuild } = options;
  if (expect && !hash?.startsWith(expect)) {
    const values = { expected: expect, found: hash ?? 'no hash, since a file cannot be read' };
    faults.add('unexpected-release', HASH_FILE, 'This is not the release that you expect.', values);
  }
  const ids = release.studies.map(({ id }) => id);
  const changes = older && compareWithOlder(older, studies, ids, faults);
  const signer = signature && (await verifySignature(site, sums, signature, faults));
  const rebuilt = faults.count === 0 ? await rebuild?.() : undefined;
  if (rebuilt && rebuilt.release !== hash) {
    for (const path of rebuilt.differing.length > 0 ? rebuilt.differing : [HASH_FILE]) {
      faults.add('not-rebuilt', path, "tercet does not make this file, as it is, from the site's inputs.");
    }
  }
  return { changes, signer };
}

function summariseStudy({ released, history, gradesChecked, report }: StudyResult): AuditedStudy {
  const { version, edition } = history.method ?? {};
  const { published = false, claims = [] } = report ?? {};
  const ledger = history.ledger.hashes.at(-1);
  return { id: released.id, published, version, edition, gradesChecked, ledger, claims };
}

function listUnusedOptions(
  site: SiteFiles,
  { expect, older, signature, rebuild }: SiteAuditOptions,
): string[] {
  return [
    !site.list && `Files that ${SUMS_FILE} does not list: an address cannot reveal them.`,
    !rebuild &&
      'The words, styles and scripts around the numbers, and answers as pages quote them (`audit --rebuild`).',
    !(expect || older) &&
      'Whether the whole history was made anew (`audit --expect` or `--since`, with what you saved earlier).',
    !signature && 'Who published it (`audit --signers`, where the site is signed).',
    NEVER_SHOWN,
  ].filter((gap) => gap !== false);
}

function completed(tally: Tally, { digests }: Inventory, studies: AuditedStudy[]): Tally {
  const bytes = [...digests.values()].reduce((sum, digest) => sum + digest.bytes, 0);
  return { ...tally, files: digests.size, bytes, claims: studies.flatMap(({ claims }) => claims).length };
}

/** The whole audit. It reads nothing but what it is handed, and runs none of it. */
export async function auditSite(site: SiteFiles, options: SiteAuditOptions = {}): Promise<AuditReport> {
  const faults = new Faults();
  const tally = emptyTally();
  const roots = options.authority && (await loadRoots(options.authority));
  const sums = await readSums(site, faults);
  const inventory = openInventory(site, sums ?? '', faults, options.progress);
  const release =
    sums === undefined ? undefined : await faults.attempt(RELEASE_FILE, () => readRelease(inventory));
  const found = release && (await verifySite({ inventory, release, tally, bundle: options.bundle }));
  const time = found && (await auditTime(inventory, found.release, found.studies, roots));
  const asked = found && (await verifyOptions(inventory, sums ?? '', found, options));

  const results = found?.studies ?? [];
  const studies = results.map(summariseStudy);
  const gaps = found
    ? results.flatMap(listNotChecked)
    : [`All else, since ${SUMS_FILE} or ${RELEASE_FILE} cannot be read.`];
  return {
    ok: faults.count === 0,
    site: site.where,
    release: found?.hash ?? null,
    ...asked,
    // A failed audit confirms no date.
    times: roots && (faults.count === 0 ? time?.times : []),
    faults: faults.listed,
    faultCount: faults.count,
    notes: [...results.flatMap(listNotes), ...(time?.notes ?? [])],
    notChecked: [...gaps, ...(time?.notChecked ?? []), ...listUnusedOptions(site, options)],
    checked: completed(tally, inventory, studies),
    studies,
  };
}
