import { formatClaim } from '../../claims/format.js';
import { short } from '../../digest/sha256.js';
import type { Claim } from '../../schema/claim.js';
import { countedRuns, type Exported, getTitle, listCaveats } from './exported.js';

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
  return ['rate', 'count'].includes(claim.unit)
    ? parts(claim, 'fraction').join()
    : `over ${parts(claim, 'of')}`;
}

export function buildReport(one: Exported): Report {
  const { report, history } = one;
  // Claims by group would swamp a printed table. CSV and JSON Lines have them.
  const claims = report.claims.filter(({ group }) => group === undefined);
  const passing = report.arms.filter(({ passes }) => passes);
  const results: Table = {
    caption: 'Results. Counts are over all runs, and the band goes from the lowest run to the highest.',
    columns: [{ title: 'Arm' }, { title: 'Measure' }, ...figures('Count', 'Mean', 'Band', '95% interval')],
    rows: claims
      .filter(({ against }) => against === undefined)
      .map((claim) => [
        claim.arm,
        claim.title,
        formatCount(claim),
        ...parts(claim, 'mean', 'band', 'interval'),
      ]),
  };
  const differences: Table = {
    caption: 'Differences between arms, paired by question.',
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
        claim.title,
        ...parts(claim, 'questions', 'mean', 'floor', 'interval', 'verdict'),
      ]),
  };
  const runs: Table = {
    caption: 'The runs behind these figures.',
    columns: [{ title: 'Arm' }, { title: 'Run' }, { title: 'SHA-256', holds: 'hashes' }],
    rows: passing.flatMap((arm) => countedRuns(arm).map((run) => [arm.id, run.id, short(run.sha256 ?? '')])),
  };
  const notes = [
    report.withheld && `Accuracy and differences are withheld: ${report.withheld}`,
    ...passing.map((arm) => {
      const caveats = listCaveats(one, arm).join('; ');
      return caveats && `${arm.id}: ${caveats}.`;
    }),
    ...history.amendments.map(({ line, reason }) => `Amended in version ${line.method.version}: ${reason}`),
  ];
  return {
    title: `${getTitle(one)} (methodology ${report.version})`,
    tables: [results, differences, runs].filter(({ rows }) => rows.length > 0),
    notes: notes.flatMap((note) => note || []),
  };
}
