import { chooseHeadline } from '../claims/headline.js';
import type { StartWorker } from '../sandbox/sandbox.js';
import { RELEASE_FILE, type Release } from '../schema/release.js';
import { Stamps } from './files/cited-hash.js';
import type { Inventory, Progress } from './files/inventory.js';
import { ledgerPath, openInventory, readRelease, readSums, verifyInputs } from './files/release.js';
import { HASH_FILE, SUMS_FILE } from './files/release-hash.js';
import { type VerifySignature, verifySignature } from './files/signature.js';
import type { SiteFiles } from './files/site-files.js';
import { compareWithOlder, type OlderStudy } from './history/changes-since.js';
import { chooseOlder } from './history/older-release.js';
import { Faults } from './report/faults.js';
import { describeInstallation } from './report/installation.js';
import { listNotChecked, listNotes, NEVER_SHOWN } from './report/notes.js';
import { type AuditedStudy, type AuditReport, emptyTally, type Tally } from './report/report.js';
import { verifyLayout, verifyListing } from './site/layout.js';
import { verifyShown } from './site/published-numbers.js';
import { listRebuildGaps, type Rebuild, type Rebuilder, verifyRebuild } from './site/rebuild.js';
import { chooseScope, listScopeGaps, requireStudy, type Scope } from './site/scope.js';
import { type StudyAudit, type StudyResult, verifyStudy } from './study/study.js';
import type { Threads } from './threads.js';
import { auditTime } from './time/report.js';
import { loadRoots, type RootFile } from './time/verify.js';

export interface SiteAuditOptions {
  /** The release hash that the site must have, or its first characters, in lower case. */
  expect?: string;
  older?: OlderStudy[];
  bundle?: SiteFiles;
  signature?: VerifySignature;
  /** Without one, the pages are unchecked. */
  rebuilder?: Rebuilder;
  /** The one study to audit. */
  study?: string;
  /** Root certificates, to one of which every timestamp must lead. */
  authority?: RootFile[];
  progress?: Progress;
  /** For module scorers. */
  startWorker: StartWorker;
  /** Without them, this thread grades every row and reads every page. The report is the same. */
  threads?: Threads;
}

interface Findings {
  release: Release;
  studies: StudyResult[];
  hash: string | undefined;
}

function prepareScope({ inventory, release }: StudyAudit, options: SiteAuditOptions): Scope {
  const { study, older = [], expect, rebuilder } = options;
  if (study !== undefined) {
    const isKnown = chooseOlder(older, release, study).some(({ ledger }) => ledger.lines.length > 0);
    const isRenamed = release.studies.some(({ formerly }) => formerly === study);
    // A study that the reader knew, or one that damage may hide, is no slip of the reader's.
    if ((!isKnown || isRenamed) && inventory.faults.count === 0) requireStudy(release, study);
  }
  return chooseScope(study, { hash: expect !== undefined, inputs: rebuilder !== undefined });
}

/** All that the site's own files can show. */
async function verifySite(audit: StudyAudit, options: SiteAuditOptions): Promise<Findings> {
  const { inventory, release } = audit;
  const scope = prepareScope(audit, options);
  if (inventory.faults.count === 0) options.rebuilder?.start(release);
  // Each study, from its ledger to its claims: hashes, grades, checks and the gate.
  const studies: StudyResult[] = [];
  for (const released of release.studies) {
    if (!scope.checks(ledgerPath(released.id))) continue;
    const result = await inventory.faults.attempt(ledgerPath(released.id), () =>
      verifyStudy(released, audit),
    );
    if (result) studies.push(result);
  }
  // What the site shows, against those claims.
  const stamps = await Stamps.of(inventory);
  await verifyShown(audit, studies, stamps, scope.checks);
  // Which files it has, and the one hash of them all.
  verifyLayout(inventory, release, studies);
  await verifyListing(inventory);
  const hash = await stamps.finish(scope.hashes);
  verifyInputs(inventory, release);
  return { release, studies, hash };
}

/** What only the reader's own records can show. */
async function verifyOptions(
  { site, faults }: Inventory,
  sums: string,
  { release, studies, hash }: Findings,
  options: SiteAuditOptions,
): Promise<Pick<AuditReport, 'changes' | 'signer'>> {
  const { expect, older, signature, study } = options;
  if (expect && !hash?.startsWith(expect)) {
    const values = { expected: expect, found: hash ?? 'no hash, since a file cannot be read' };
    faults.add('unexpected-release', HASH_FILE, 'This is not the release that you expect.', values);
  }
  const ids = release.studies.map(({ id }) => id).filter((id) => id === (study ?? id));
  const kept = older && study !== undefined ? chooseOlder(older, release, study) : older;
  const changes = kept && compareWithOlder(kept, studies, ids, faults);
  const signer = signature && (await verifySignature(site, sums, signature, faults));
  return { changes, signer };
}

async function rebuildSite(
  { sums, faults }: Inventory,
  { hash }: Findings,
  { rebuilder, study }: SiteAuditOptions,
): Promise<Rebuild> {
  if (faults.count > 0) return { skipped: 'the audit had already failed' };
  if (rebuilder && hash) return rebuilder.finish({ sums, cited: hash });
  return {
    skipped: study === undefined ? 'they were not built again' : "building them needs every study's files",
  };
}

function summariseStudy({ released, history, gradesChecked, report }: StudyResult): AuditedStudy {
  const { version, edition } = history.method ?? {};
  const { published = false, claims = [] } = report ?? {};
  const ledger = history.ledger.hashes.at(-1);
  const headline = report && chooseHeadline({ ...report, headline: released.headline })?.id;
  return { id: released.id, published, headline, version, edition, gradesChecked, ledger, claims };
}

function listUnusedOptions(site: SiteFiles, { expect, older, signature }: SiteAuditOptions): string[] {
  return [
    !site.list && `Files that ${SUMS_FILE} does not list: an address cannot reveal them.`,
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
export async function auditSite(site: SiteFiles, options: SiteAuditOptions): Promise<AuditReport> {
  const faults = new Faults();
  const tally = emptyTally();
  const roots = options.authority && (await loadRoots(options.authority));
  const sums = await readSums(site, faults);
  const inventory = openInventory(site, sums ?? '', faults, options.progress);
  const release =
    sums === undefined ? undefined : await faults.attempt(RELEASE_FILE, () => readRelease(inventory));
  const { bundle, startWorker, threads } = options;
  const found =
    release && (await verifySite({ inventory, release, tally, bundle, startWorker, threads }, options));
  const time = found && (await auditTime(inventory, found.release, found.studies, roots));
  const asked = found && (await verifyOptions(inventory, sums ?? '', found, options));
  const rebuild = found && (await rebuildSite(inventory, found, options));
  const rebuilt = rebuild !== undefined && verifyRebuild(rebuild, found?.hash, faults);
  const { study, rebuilder } = options;

  const results = found?.studies ?? [];
  const studies = results.map(summariseStudy);
  const gaps =
    found && rebuild
      ? [
          ...listRebuildGaps(rebuild, found.release),
          ...(study === undefined ? [] : listScopeGaps(study, found.hash)),
          ...results.flatMap(listNotChecked),
        ]
      : [`All else, since ${SUMS_FILE} or ${RELEASE_FILE} cannot be read.`];
  return {
    ok: faults.count === 0 && (rebuilt || !rebuilder?.required),
    site: site.where,
    study,
    rebuilt,
    install: release && !rebuilt ? describeInstallation(release) : undefined,
    release: found?.hash ?? null,
    ...asked,
    // A failed audit confirms no date.
    times: roots && (faults.count === 0 ? time?.times : []),
    ...faults.summarise(),
    notes: [...results.flatMap(listNotes), ...(time?.notes ?? [])],
    notChecked: [...gaps, ...(time?.notChecked ?? []), ...listUnusedOptions(site, options)],
    checked: completed(tally, inventory, studies),
    studies,
  };
}
