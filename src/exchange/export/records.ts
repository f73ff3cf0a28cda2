import type { Claim } from '../../schema/claim.js';
import { type CsvCell, csvLine } from './csv.js';
import { type Exported, listCaveats, listClaims, listRunHashes } from './exported.js';

const CLAIM_COLUMNS = [
  'arm',
  'against',
  'metric',
  'group',
  'title',
  'unit',
  'questions',
  'count',
  'of',
  'mean',
  'min',
  'max',
  'floor',
  'lower',
  'upper',
  'verdict',
] as const;

/** These come last, and only where some claim has them, so that a study without them keeps its columns. */
const FURTHER_COLUMNS: Record<string, (claim: Claim) => CsvCell> = {
  range_from: ({ range }) => range?.[0],
  range_to: ({ range }) => range?.[1],
  better: ({ better }) => better,
  extreme_low: ({ extremes }) => extremes?.[0],
  extreme_high: ({ extremes }) => extremes?.[1],
  series: ({ series }) => series,
  rank_by: ({ rankBy }) => rankBy,
  among: ({ among }) => among,
};

function caveatsByArm(one: Exported): (...arms: (string | undefined)[]) => string[] {
  const names = new Set(one.report.claims.flatMap(({ arm, against }) => [arm, against ?? arm]));
  const all = new Map([...names].map((name) => [name, listCaveats(one, name)]));
  return (arm = '', against) =>
    against === undefined
      ? (all.get(arm) ?? [])
      : [arm, against].flatMap((id) => (all.get(id) ?? []).map((caveat) => `${id}: ${caveat}`));
}

/** One record for each published claim. */
export function claimsCsv(studies: Exported[]): string {
  const claims = studies.flatMap(listClaims);
  const further = Object.entries(FURTHER_COLUMNS).filter(([, read]) =>
    claims.some((claim) => read(claim) !== undefined),
  );
  const lines = studies.flatMap((one) => {
    const caveats = caveatsByArm(one);
    return listClaims(one).map((claim) => [
      one.report.id,
      one.report.version,
      claim.id,
      ...CLAIM_COLUMNS.map((column) => claim[column]),
      claim.runs.map(({ id }) => id).join(' '),
      listRunHashes(one, claim).join(' '),
      caveats(claim.arm, claim.against).join('; '),
      ...further.map(([, read]) => read(claim)),
    ]);
  });
  const header = [
    'study',
    'version',
    'claim',
    ...CLAIM_COLUMNS,
    'runs',
    'sha256',
    'caveats',
    ...further.map(([name]) => name),
  ];
  return [header, ...lines].map(csvLine).join('');
}

export function claimsJsonl(studies: Exported[]): string {
  const records = studies.flatMap((one) => {
    const caveats = caveatsByArm(one);
    return listClaims(one).map((claim) => {
      const { id, published: _, runs, ...values } = claim;
      const hashes = listRunHashes(one, claim);
      return {
        study: one.report.id,
        version: one.report.version,
        claim: id,
        ...values,
        runs: runs.map((run, index) => ({ ...run, sha256: hashes[index] })),
        caveats: caveats(claim.arm, claim.against),
      };
    });
  });
  return records.map((record) => `${JSON.stringify(record)}\n`).join('');
}
