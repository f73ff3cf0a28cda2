import { formatClaim, formatNumber } from '../../claims/format.js';
import { findClaim, listRanks } from '../../claims/lookup.js';
import type { Claim } from '../../schema/claim.js';
import { countedRuns, type Exported, type MetricName } from './exported.js';
import type { Table } from './tables.js';

function formatCell(claim: Claim): string {
  if (claim.unit === 'rank') return formatClaim(claim) ?? '';
  const [mean = '', interval] = [formatClaim(claim, 'mean'), formatClaim(claim, 'interval')];
  return interval ? `${mean} (${interval})` : mean;
}

function writeSpan(values: number[]): string {
  const ends = new Set([Math.min(...values), Math.max(...values)]);
  return [...ends].map((value) => formatNumber(value)).join(' to ');
}

/** A row for each arm, best first where they are ranked, and a column for each metric. */
export function tabulateArms({ report }: Exported, metrics: MetricName[]): Table {
  const ranked = listRanks(report).map(({ arm }) => arm);
  const arms = report.arms
    .filter(({ passes }) => passes)
    .sort((a, b) => ranked.indexOf(a.id) - ranked.indexOf(b.id));
  const columns = metrics.map(({ id, title }) => {
    const claims = arms.map((arm) => findClaim(report, `${arm.id}.${id}`));
    const own = claims.filter((claim) => claim !== undefined);
    const absent = own.length === 0 ? 'withheld' : 'none';
    const isSized = own.some(({ unit }) => unit !== 'rank');
    return {
      title: isSized ? `${title} (n = ${writeSpan(own.map(({ questions }) => questions))})` : title,
      cells: claims.map((claim) => (claim ? formatCell(claim) : absent)),
    };
  });
  const runs = writeSpan(arms.map((arm) => countedRuns(arm).length));
  const ranks = metrics.some(({ id }) => id === 'rank')
    ? ' A rank is the best and the worst that the real differences allow.'
    : '';
  return {
    caption: `Means over ${runs} runs of n questions, with 95% intervals.${ranks}`,
    columns: [{ title: 'Arm' }, ...columns.map(({ title }) => ({ title, holds: 'figures' as const }))],
    rows: arms.map(({ id }, index) => [id, ...columns.map(({ cells }) => cells[index] ?? '')]),
  };
}
