import { DATA_KEYS } from '../../audit/site/markup.js';
import { type CsvCell, csvLine } from '../../exchange/export/csv.js';
import type { Claim } from '../../schema/claim.js';

export function renderCsv(rows: Record<string, CsvCell>[]): string {
  const columns = Object.keys(rows[0] ?? {});
  return csvLine(columns) + rows.map((row) => csvLine(columns.map((column) => row[column]))).join('');
}

export function claimRows(study: string, claims: Claim[]): Record<string, string | number | undefined>[] {
  return claims.map((claim) => {
    const { id, arm, against, metric, group, title, unit } = claim;
    const values = Object.fromEntries(DATA_KEYS.map((key) => [key, claim[key]]));
    return { study, claim: id, arm, against, metric, group, title, unit, ...values };
  });
}
