import { formatChance } from '../../claims/chance.js';
import { parseJson } from '../../digest/json.js';
import { findClaimPage } from '../../schema/claim-address.js';
import { listDataParts } from '../../schema/data-parts.js';
import { CLAIMS_FILE, pagesFolder, type Release } from '../../schema/release.js';
import type { Stamps } from '../files/cited-hash.js';
import type { Inventory } from '../files/inventory.js';
import { isInput } from '../files/release.js';
import type { StudyAudit, StudyResult } from '../study/study.js';
import { verifyClaimsFile } from './claims-file.js';
import { csvBatches } from './csv.js';
import { DataFile } from './data-files.js';
import { PageBatches } from './pages/batches.js';
import type { Truth } from './pages/page.js';
import { findResults, listClaimResults } from './pages/results.js';
import { isRowFile } from './row-files.js';

function collectStrings(value: unknown, found = new Set<string>()): Set<string> {
  if (typeof value === 'string') found.add(value);
  else if (typeof value === 'object' && value !== null)
    for (const inner of Object.values(value)) collectStrings(inner, found);
  return found;
}

function gatherTruth(release: Release, studies: StudyResult[]): Truth {
  const reports = studies.flatMap(({ report }) => report ?? []);
  const words = [
    release.site,
    release.studies,
    reports,
    studies.map(({ history }) => history.ledger.lines),
    '95%',
  ];
  return {
    claims: new Map(reports.flatMap(({ id, claims }) => claims.map((claim) => [`${id}/${claim.id}`, claim]))),
    chances: new Map(reports.flatMap(({ id, chance }) => (chance ? [[id, formatChance(chance)]] : []))),
    unknown: new Set(
      release.studies.map(({ id }) => id).filter((id) => !reports.some((one) => one.id === id)),
    ),
    claimed: new Set(reports.flatMap(({ claims }) => claims.flatMap(listClaimResults))),
    stated: new Set([...collectStrings(words)].flatMap(findResults)),
  };
}

/** The claims that each page is the address of. */
function listOwnClaims(studies: StudyResult[]): Map<string, string[]> {
  const pages = new Map<string, string[]>();
  for (const { released, history, report } of studies) {
    const study = { ...released, method: history.method };
    for (const claim of report?.claims ?? []) {
      const path = `${findClaimPage(study, claim)}index.html`;
      if (!pages.has(path)) pages.set(path, []);
      pages.get(path)?.push(`${study.id}/${claim.id}`);
    }
  }
  return pages;
}

async function verifyDataFile(inventory: Inventory, path: string, data: DataFile): Promise<void> {
  if (path.endsWith('.json')) return data.json(parseJson(await inventory.text(path)));
  let header: string[] | undefined;
  let number = 0;
  for await (const records of csvBatches(inventory.open(path))) {
    for (const cells of records) {
      if (header)
        data.row(
          Object.fromEntries(header.map((name, index) => [name, cells[index]])),
          `${path}, row ${++number}`,
        );
      header ??= cells;
    }
  }
}

const isPage = (path: string): boolean => /\.(html|svg)$/.test(path);

/** Holds every page, badge, chart and data file to the recomputed claims. */
export async function verifyShown(
  { inventory, release, tally, threads }: StudyAudit,
  studies: StudyResult[],
  stamps: Stamps,
  isWanted: (path: string) => boolean,
): Promise<void> {
  const { faults, sums } = inventory;
  const truth = gatherTruth(release, studies);
  const studyIn = new Map(release.studies.map(({ id }) => [pagesFolder(id), id]));
  const ownClaims = listOwnClaims(studies);
  const [claimsFile] = listDataParts(sums, CLAIMS_FILE);
  const paths = [...sums.keys()].filter((path) => isWanted(path) && !isInput(path) && !isRowFile(path));
  const reading = threads?.forPages(paths.filter(isPage).length, truth) ?? [];
  const pages = new PageBatches(truth, reading);

  try {
    await inventory.each(paths, async (path) => {
      if (path === claimsFile) return verifyClaimsFile(inventory, studies, truth.unknown);
      if (isPage(path)) {
        await pages.add({ path, text: await stamps.read(path), own: ownClaims.get(path) ?? [] });
      } else if (/\/.*\.(csv|json)$/.test(path)) {
        const data = new DataFile(path, studyIn.get(path.split('/')[0] ?? ''), truth, faults);
        await verifyDataFile(inventory, path, data);
        tally.dataRows += data.rows;
      }
    });
    for (const checked of await pages.finish()) {
      faults.absorb(checked);
      tally.numbers += checked.numbers;
      tally.marks += checked.marks;
    }
  } finally {
    for (const thread of reading) thread.stop();
  }
}
