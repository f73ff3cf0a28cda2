import { formatChance } from '../../claims/chance.js';
import { parseJson } from '../../digest/json.js';
import { CLAIMS_FILE, claimPage, pagesFolder, type Release } from '../../schema/release.js';
import type { Stamps } from '../files/cited-hash.js';
import type { Inventory } from '../files/inventory.js';
import { isInput } from '../files/release.js';
import type { Tally } from '../report/report.js';
import type { StudyResult } from '../study/study.js';
import { verifyClaimsFile } from './claims-file.js';
import { csvBatches } from './csv.js';
import { DataFile } from './data-files.js';
import { checkPage, type Truth } from './pages/page.js';
import { findResults, listClaimResults } from './pages/results.js';
import { isRowFile } from './row-files.js';

function collectStrings(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(collectStrings) : [];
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
    stated: new Set([...new Set(collectStrings(words))].flatMap(findResults)),
  };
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

/** Holds every page, badge, chart and data file to the recomputed claims. */
export async function verifyShown(
  inventory: Inventory,
  release: Release,
  studies: StudyResult[],
  stamps: Stamps,
  tally: Tally,
  isWanted: (path: string) => boolean,
): Promise<void> {
  const { faults, sums } = inventory;
  const truth = gatherTruth(release, studies);
  const studyIn = new Map(release.studies.map(({ id }) => [pagesFolder(id), id]));
  const ownClaim = new Map(
    [...truth.claims].map(([reference, { id }]) => [
      `${claimPage(reference.slice(0, -id.length - 1), id)}index.html`,
      reference,
    ]),
  );

  await inventory.each(
    [...sums.keys()].filter((path) => isWanted(path) && !isInput(path) && !isRowFile(path)),
    async (path) => {
      if (path === CLAIMS_FILE) return verifyClaimsFile(inventory, studies, truth.unknown);
      if (/\.(html|svg)$/.test(path)) {
        const { shown, numbers, marks } = checkPage(path, await stamps.read(path), truth, faults);
        tally.numbers += numbers;
        tally.marks += marks;
        const own = ownClaim.get(path);
        if (own && !shown.has(own))
          faults.add('unmarked-number', path, `The page of ${own} does not show that claim.`);
      } else if (/\/.*\.(csv|json)$/.test(path)) {
        const data = new DataFile(path, studyIn.get(path.split('/')[0] ?? ''), truth, faults);
        await verifyDataFile(inventory, path, data);
        tally.dataRows += data.rows;
      }
    },
  );
}
