import { csvLine } from './csv.js';
import { type Exported, listCaveats, listRunHashes } from './exported.js';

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

function caveatsByArm(one: Exported): (...arms: (string | undefined)[]) => string[] {
  const all = new Map(one.report.arms.map((arm) => [arm.id, listCaveats(one, arm)]));
  return (arm = '', against) =>
    against === undefined
      ? (all.get(arm) ?? [])
      : [arm, against].flatMap((id) => (all.get(id) ?? []).map((caveat) => `${id}: ${caveat}`));
}

/** One record for each published claim. */
export function claimsCsv(studies: Exported[]): string {
  const lines = studies.flatMap((one) => {
    const caveats = caveatsByArm(one);
    return one.report.claims.map((claim) => [
      one.report.id,
      one.report.version,
      claim.id,
      ...CLAIM_COLUMNS.map((column) => claim[column]),
      claim.runs.map(({ id }) => id).join(' '),
      listRunHashes(one, claim).join(' '),
      caveats(claim.arm, claim.against).join('; '),
    ]);
  });
  const header = ['study', 'version', 'claim', ...CLAIM_COLUMNS, 'runs', 'sha256', 'caveats'];
  return [header, ...lines].map(csvLine).join('');
}

export function claimsJsonl(studies: Exported[]): string {
  const records = studies.flatMap((one) => {
    const caveats = caveatsByArm(one);
    return one.report.claims.map((claim) => {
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
