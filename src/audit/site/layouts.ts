import type { StudyReport } from '../../claims/report.js';
import { CLAIMS_FILE, claimPage, pagesFolder, RELEASE_FILE, type Release } from '../../schema/release.js';
import { HASH_FILE } from '../files/release-hash.js';

/** Which files a site has. A released layout may come to allow more files, and never to require more. */
export interface Layout {
  required: string[];
  optional: RegExp;
  listRequired(published: StudyReport): string[];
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
  optional: /^(claims\.schema\.json|sitemap\.xml|check\.py|assets\/[^/]+\.(css|js|svg))$/,
  listRequired({ id, arms, formerArms, claims }) {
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
      ...claims.map((claim) => `${claimPage(id, claim.id)}index.html`),
    ];
  },
  ofAnyStudy: /^ledger\/index\.html$/,
  ofPublishedStudy: new RegExp(
    '^(citation\\.bib|groups/[^/]+/index\\.html|questions/((.+/)?index\\.html|search\\.json)' +
      '|charts/[^/]+\\.(svg|csv|vl\\.json)|badges/[^/]+\\.svg|review/[^/]+/index\\.html)$',
  ),
};

const LAYOUTS = [one];

/** release.json has been read by now, so its layout is a known one. */
export const chooseLayout = ({ layout = 1 }: Release): Layout => LAYOUTS[layout - 1] as Layout;
