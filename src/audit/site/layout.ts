import { listDataParts } from '../../schema/data-parts.js';
import { artifactsFolder, pagesFolder, type Release } from '../../schema/release.js';
import type { Inventory } from '../files/inventory.js';
import { SIGNATURE_FILE, SUMS_FILE } from '../files/release-hash.js';
import type { StudyResult } from '../study/study.js';
import { chooseLayout } from './layouts.js';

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
  const layout = chooseLayout(release);
  const reports = new Map(
    release.studies.map(({ id }) => [id, studies.find((one) => one.released.id === id)?.report]),
  );
  const ofStudies = studies.flatMap(({ released, history, report }) =>
    report?.published ? layout.listRequired(report, { ...released, method: history.method }) : [],
  );
  const isLean = release.studies.some(({ pages }) => pages === 'lean');
  const required = new Set(
    [...layout.required, ...ofStudies].flatMap((path) =>
      isLean && /(claims|rows)\.(csv|json)$/.test(path) ? listDataParts(sums, path) : path,
    ),
  );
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
      layout.optional.test(path)
    )
      continue;
    const [folder = '', ...rest] = path.split('/');
    const below = rest.join('/');
    const report = byFolder.get(folder);
    if (
      byFolder.has(folder) &&
      (!report || layout.ofAnyStudy.test(below) || (report.published && layout.ofPublishedStudy.test(below)))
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
