import type { StudyReport } from '../../claims/report.js';
import {
  artifactsFolder,
  CLAIMS_FILE,
  claimPage,
  pagesFolder,
  RELEASE_FILE,
  type Release,
} from '../../schema/release.js';
import type { Inventory } from '../files/inventory.js';
import { HASH_FILE, SIGNATURE_FILE, SUMS_FILE } from '../files/release-hash.js';
import type { StudyResult } from '../study/study.js';

const REQUIRED = [
  RELEASE_FILE,
  HASH_FILE,
  CLAIMS_FILE,
  'index.html',
  ...['methodology', 'downloads', 'audit'].map((name) => `${name}/index.html`),
];
const OPTIONAL = /^(claims\.schema\.json|sitemap\.xml|check\.py|assets\/[^/]+\.(css|js|svg))$/;
const OF_ANY_STUDY = /^ledger\/index\.html$/;
const OF_PUBLISHED_STUDY =
  /^(citation\.bib|groups\/[^/]+\/index\.html|questions\/((.+\/)?index\.html|search\.json)|charts\/[^/]+\.(svg|csv|vl\.json)|badges\/[^/]+\.svg)$/;

function listRequiredFiles({ id, published, arms, formerArms, claims }: StudyReport): string[] {
  if (!published) return [];
  const runs = [...arms, ...formerArms].flatMap((arm) => arm.runs).filter((run) => run.published);
  return [
    ...[
      'index.html',
      'ledger/index.html',
      'claims.csv',
      'rows.csv',
      ...runs.map((run) => `runs/${run.id}/index.html`),
    ].map((name) => `${pagesFolder(id)}/${name}`),
    ...claims.map((claim) => `${claimPage(id, claim.id)}index.html`),
  ];
}

function listSources({ site, studies }: Release): Set<string | undefined> {
  const prose = [site.home, site.methodology, ...studies.flatMap((study) => study.prose)];
  return new Set([
    site.logo,
    site.stylesheet,
    ...prose.flatMap((one) => (one ? [one.path, ...Object.values(one.files)] : [])),
  ]);
}

/** The site has the pages that its studies call for, and no others. A study has no report after a fault. */
export function verifyLayout({ sums, faults }: Inventory, release: Release, studies: StudyResult[]): void {
  const reports = new Map(
    release.studies.map(({ id }) => [id, studies.find((one) => one.released.id === id)?.report]),
  );
  const required = new Set([
    ...REQUIRED,
    ...[...reports.values()].flatMap((report) => (report ? listRequiredFiles(report) : [])),
  ]);
  for (const path of required) {
    if (!sums.has(path)) faults.add('missing-file', path, `The file is missing from ${SUMS_FILE}.`);
  }
  const sources = listSources(release);
  const byFolder = new Map([...reports].map(([id, report]) => [pagesFolder(id), report]));
  for (const path of sums.keys()) {
    if (
      required.has(path) ||
      sources.has(path) ||
      release.studies.some(({ id }) => path.startsWith(`${artifactsFolder(id)}/`)) ||
      OPTIONAL.test(path)
    )
      continue;
    const [folder = '', ...rest] = path.split('/');
    const below = rest.join('/');
    const report = byFolder.get(folder);
    if (
      byFolder.has(folder) &&
      (!report || OF_ANY_STUDY.test(below) || (report.published && OF_PUBLISHED_STUDY.test(below)))
    )
      continue;
    faults.add('extra-file', path, 'tercet publishes no such file for these studies.');
  }
}

/** A folder holds nothing that SHA256SUMS leaves out. */
export async function verifyListing({ site, sums, faults }: Inventory): Promise<void> {
  for (const path of (await site.list?.()) ?? []) {
    if (sums.has(path) || path === SUMS_FILE || path === SIGNATURE_FILE) continue;
    faults.add('extra-file', path, `${SUMS_FILE} does not list this file.`);
  }
}
