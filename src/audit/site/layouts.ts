import type { StudyReport } from '../../claims/report.js';
import { findClaimPage, type PagedStudy } from '../../schema/claim-address.js';
import { CLAIMS_FILE, pagesFolder, RELEASE_FILE, type Release } from '../../schema/release.js';
import { HASH_FILE } from '../files/release-hash.js';

/** Which files a site has. A released layout may come to allow more files, and never to require more. */
export interface Layout {
  required: string[];
  optional: RegExp;
  listRequired(published: StudyReport, study: PagedStudy): string[];
  /** By their paths below the study's folder. */
  ofAnyStudy: RegExp;
  ofPublishedStudy: RegExp;
}

const one: Layout = {
  required: [
    RELEASE_FILE,
    HASH_FILE,
    CLAIMS_FILE,
    'index.html',
    ...['methodology', 'downloads', 'audit'].map((name) => `${name}/index.html`),
  ],
  optional: new RegExp(
    '^(claims\\.schema\\.json|sitemap\\.xml|check\\.py|assets/[^/]+\\.(css|js|svg)' +
      '|404\\.html|audit/sizes\\.json|downloads/hashes\\.json)$',
  ),
  listRequired({ id, arms, formerArms, claims }, study) {
    const runs = [...arms, ...formerArms].flatMap((arm) => arm.runs).filter((run) => run.published);
    const names = [
      'index.html',
      'ledger/index.html',
      'claims.csv',
      'rows.csv',
      ...runs.map((run) => `runs/${run.id}/index.html`),
    ];
    return [
      ...names.map((name) => `${pagesFolder(id)}/${name}`),
      ...claims.map((claim) => `${findClaimPage(study, claim)}index.html`),
    ];
  },
  ofAnyStudy: /^ledger\/index\.html$/,
  ofPublishedStudy: new RegExp(
    '^(citation\\.bib|groups/[^/]+/index\\.html|questions/((.+/)?index\\.html|search(-\\d+)?\\.json)' +
      '|charts/[^/]+\\.(svg|csv|vl\\.json)|badges/[^/]+\\.svg|review/[^/]+/index\\.html)$',
  ),
};

const LAYOUTS = [one];

/** release.json has been read by now, so its layout is a known one. */
export const chooseLayout = ({ layout = 1 }: Release): Layout => LAYOUTS[layout - 1] as Layout;
