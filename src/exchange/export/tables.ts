import { formatClaim } from '../../claims/format.js';
import { short } from '../../digest/sha256.js';
import type { Claim } from '../../schema/claim.js';
import { tabulateArms } from './by-arm.js';
import { type Exported, listCaveats, nameMeasure } from './exported.js';

export interface Column {
  title: string;
  /** Figures are set flush right, and hashes in a fixed-width face. */
  holds?: 'figures' | 'hashes';
}

export interface Table {
  caption: string;
  columns: Column[];
  rows: string[][];
}

/** A study for people to read, as plain text that each format escapes in its own way. */
export interface Report {
  title: string;
  tables: Table[];
  notes: string[];
}

const figures = (...titles: string[]): Column[] => titles.map((title) => ({ title, holds: 'figures' }));
const parts = (claim: Claim, ...names: string[]): string[] =>
  names.map((name) => formatClaim(claim, name) ?? '');

/** A sum of times or scores is no count, so those give their denominator alone. */
function formatCount(claim: Claim): string {
  if (claim.review?.strata) return `${claim.review.labels} labels`;
  if (claim.of === undefined) return `${parts(claim, 'questions')} questions`;
  return ['rate', 'count'].includes(claim.unit)
    ? parts(claim, 'fraction').join()
    : `over ${parts(claim, 'of')}`;
}

function tabulateClaims(claims: Claim[], first: string, caption: string): Table {
  const describe = (claim: Claim): string[] =>
    claim.unit === 'rank'
      ? ['', ...parts(claim, 'full'), '', '']
      : [formatCount(claim), ...parts(claim, 'mean', 'band', 'interval')];
  return {
    caption,
    columns: [{ title: first }, { title: 'Measure' }, ...figures('Count', 'Mean', 'Band', '95% interval')],
    rows: claims.map((claim) => [claim.arm, nameMeasure(claim), ...describe(claim)]),
  };
}

function tabulateAll({ report }: Exported): Table[] {
  // Claims by group would swamp a printed table. CSV and JSON Lines have them.
  const claims = report.claims.filter(({ group }) => group === undefined);
  const own = claims.filter(({ against }) => against === undefined);
  const results = tabulateClaims(
    own.filter(({ series }) => series === undefined),
    'Arm',
    'Results. Counts are over all runs, and the band goes from the lowest run to the highest.',
  );
  const trends = tabulateClaims(
    own.filter(({ series }) => series !== undefined),
    'Series',
    'History: each series that passed, on its own questions.',
  );
  const differences: Table = {
    caption: 'Differences, paired by question.',
    columns: [
      { title: 'Arms' },
      { title: 'Measure' },
      ...figures('Questions', 'Difference', 'Noise floor', '95% interval'),
      { title: 'Verdict' },
    ],
    rows: claims
      .filter(({ against }) => against !== undefined)
      .map((claim) => [
        `${claim.arm} vs ${claim.against}`,
        nameMeasure(claim),
        ...parts(claim, 'questions', 'mean', 'floor', 'interval', 'verdict'),
      ]),
  };
  const used = new Set(own.flatMap((claim) => claim.runs.map(({ id }) => id)));
  const runs: Table = {
    caption: 'The runs behind these figures.',
    columns: [{ title: 'Arm' }, { title: 'Run' }, { title: 'SHA-256', holds: 'hashes' }],
    rows: [...report.arms, ...report.formerArms].flatMap((arm) =>
      arm.runs.filter(({ id }) => used.has(id)).map((run) => [arm.id, run.id, short(run.sha256 ?? '')]),
    ),
  };
  return [results, trends, differences, runs];
}

/** Among many arms, what holds for all is said once. */
function writeCaveats(one: Exported): string[] {
  const arms = one.report.arms.filter(({ passes }) => passes).map(({ id }) => id);
  const series = one.chosen ? [] : (one.report.trends ?? []).flatMap((trend) => trend.series);
  const names = [...arms, ...series.filter(({ isCurrent }) => !isCurrent).map(({ name }) => name)];
  const lists = names.map((name) => listCaveats(one, name));
  const [first = []] = lists;
  const common =
    names.length > 2 ? first.filter((caveat) => lists.every((list) => list.includes(caveat))) : [];
  const own = lists.map((list) => list.filter((caveat) => !common.includes(caveat)));
  return [common, ...own].flatMap((list, index) =>
    list.length > 0 ? `${names[index - 1] ?? 'Every arm'}: ${list.join('; ')}.` : [],
  );
}

export function buildReport(one: Exported): Report {
  const { about, report, history, chosen } = one;
  const tables = chosen ? [tabulateArms(one, chosen)] : tabulateAll(one);
  return {
    title: `${about.title} (methodology ${report.version})`,
    tables: tables.filter(({ rows }) => rows.length > 0),
    notes: [
      ...(report.withheld ? [`Accuracy and differences are withheld: ${report.withheld}`] : []),
      ...writeCaveats(one),
      ...history.amendments.map(({ line, reason }) => `Amended in version ${line.method.version}: ${reason}`),
      `As of ledger ${short(history.ledger.hashes.at(-1) ?? '')}.`,
    ],
  };
}
