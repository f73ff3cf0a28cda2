import { formatClaim, formatNumber } from '../../claims/format.js';
import { findClaim, findReviewed, listRanks, REVIEWED } from '../../claims/lookup.js';
import type { StudyReport } from '../../claims/report.js';
import { findBetter, judgeDifference, listLeading } from '../../editions/comparing.js';
import type { GatedStudy } from '../../run/standing.js';
import type { Claim } from '../../schema/claim.js';

/** A table for a terminal or for Markdown, with a line above it and lines below. */
export interface Results {
  caption?: string;
  head: string[];
  rows: string[][];
  notes: string[];
}

/** More arms than this get a line each, in order, and not a line for each claim. */
export const FEW_ARMS = 3;
const MOST_METRICS = 4;
const MOST_BESIDE = 2;

export const part = (claim: Claim | undefined, name?: string): string =>
  (claim && formatClaim(claim, name)) ?? '';

/** Another metric says the same: each of these is a part of `correct`, or what is left of it or of `invented`. */
const IMPLIED = [
  'correct_verified',
  'wrong',
  'correctly_declined',
  'unusable_answerable',
  'unusable_unanswerable',
];
const UNLESS_ZERO = ['refused_answerable', 'unusable'];

/** The few metrics that tell how a study came out, the one that ranks its arms first. */
function chooseMetrics({ report, measured }: GatedStudy): string[] {
  const listOwn = (metric: string): Claim[] =>
    measured.flatMap(({ id }) => findClaim(report, `${id}.${metric}`) ?? []);
  const isTelling = (metric: string): boolean =>
    !IMPLIED.includes(metric) &&
    listOwn(metric).some(({ mean }) => mean > 0 || !UNLESS_ZERO.includes(metric));
  const leading = listLeading(measured.flatMap(({ metrics }) => metrics));
  const scores = leading.flatMap(({ id, better }) => (better ? id : []));
  const ids = [
    ...leading.map(({ id }) => id).filter((id) => id !== 'refused_answerable'),
    'refused_answerable',
  ];
  const rankBy = listRanks(report)[0]?.rankBy;
  // Arms with other tools can answer other questions, and a rate over those cannot put them in order.
  const isAlike = (metric: string): boolean =>
    new Set(listOwn(metric).map(({ questions }) => questions)).size === 1;
  const telling = [...new Set(ids)].filter(isTelling);
  const lead = telling.find((metric) => isAlike(metric) && listOwn(metric).length === measured.length);
  const first = [...new Set([...(lead ? [lead] : []), ...telling])].slice(0, MOST_METRICS);
  return [...new Set([...(rankBy ? [rankBy] : []), ...first, ...scores, ...['unusable'].filter(isTelling)])];
}

/** What an id and a number leave unsaid. */
function annotate(claim: Claim): string {
  const isDifference = claim.against !== undefined;
  const notes = [
    !claim.published && 'withheld',
    judgeDifference(claim),
    isDifference && claim.series !== undefined && `on ${formatNumber(claim.questions)} shared questions`,
    !isDifference && claim.range && `on a scale of ${claim.range.join(' to ')}`,
    !isDifference && claim.better === 'lower' && 'lower is better',
    /^(?:any|all)_of_\d+$/.test(claim.metric) && claim.title.toLowerCase(),
    claim.rankBy && `by ${claim.rankBy}`,
  ];
  return notes.filter(Boolean).join(', ');
}

function tabulate(claims: Claim[]): Results {
  const rows = claims.map((claim) => [
    claim.id,
    part(claim),
    part(claim, 'band'),
    claim.rankBy ? '' : part(claim, 'interval'),
    annotate(claim),
  ]);
  return { head: ['claim', 'result', 'band of the runs', '95% interval', ''], rows, notes: [] };
}

/** Over all of an arm's runs, where they disagree. */
function listConsistency(report: StudyReport, arm: string, runs: number): Claim[] {
  const pair = ['any', 'all'].flatMap((which) => findClaim(report, `${arm}.${which}_of_${runs}`) ?? []);
  return pair[0]?.mean === pair[1]?.mean ? [] : pair;
}

/** Each arm's telling claims; then the differences on the first of them, and the real ones on the others. */
function listTelling(gated: GatedStudy, metrics: string[]): Claim[] {
  const { report, measured } = gated;
  const own = measured.flatMap(({ id, runs }) => [
    ...['rank', ...metrics]
      .flatMap((metric) => findClaim(report, `${id}.${metric}`) ?? [])
      .flatMap((claim) => [claim, findReviewed(report, claim) ?? []].flat()),
    ...listConsistency(report, id, runs.length),
  ]);
  const differences = report.claims.filter(({ arm, against, metric, group, verdict }) => {
    if (against === undefined || group !== undefined || arm.includes('@')) return false;
    const place = metrics.findIndex((one) => one === metric || REVIEWED + one === metric);
    return place === 0 || (place > 0 && verdict === 'real');
  });
  return [...new Set([...own, ...differences])];
}

/** Each arm's claim on the study's first metric, the best first. */
export function listLeads(gated: GatedStudy): Claim[] {
  const [metric] = chooseMetrics(gated);
  const leads = gated.measured.flatMap(({ id }) => findClaim(gated.report, `${id}.${metric}`) ?? []);
  return leads.sort((a, b) => (findBetter(a) === 'lower' ? a.mean - b.mean : b.mean - a.mean));
}

function tabulateArms(gated: GatedStudy, [, ...others]: string[], mostRows: number): Results {
  const { report, steps, plan } = gated;
  const leads = listLeads(gated);
  const [best] = leads;
  if (!best) return tabulate([]);
  const isRanked = listRanks(report).length > 0;
  const find = (id: string): Claim | undefined => findClaim(report, id);
  const findChange = ({ arm, metric }: Claim): Claim | undefined =>
    find(
      `${steps.find(({ later, isPrevious }) => later.arm === arm && later.isCurrent && isPrevious)?.prefix}.${metric}`,
    );
  const baseline = isRanked ? undefined : plan.method.comparisons[0]?.[1];
  const columns: [string, (claim: Claim) => string][] = [
    ['rank', ({ arm }) => part(find(`${arm}.rank`)).replace(/ of \d+$/, '')],
    ['arm', ({ arm }) => arm],
    [best.metric, (claim) => part(claim, 'mean')],
    ['95% interval', (claim) => part(claim, 'interval')],
    [`against ${baseline}`, ({ arm, metric }) => part(find(`${arm}-vs-${baseline}.${metric}`))],
    ['against its previous series', (claim) => part(findChange(claim))],
    ...others
      .slice(0, MOST_BESIDE)
      .map((metric): (typeof columns)[number] => [
        metric,
        ({ arm }) => part(find(`${arm}.${metric}`), 'mean'),
      ]),
  ];
  const shown = leads.slice(0, mostRows);
  const filled = columns.filter(([, cell]) => shown.some(cell));
  const left = leads.length - shown.length;
  return {
    caption: `By ${best.metric}${annotate(best) && ` (${annotate(best)})`}, the best first.`,
    head: filled.map(([title]) => title),
    rows: shown.map((claim) => filled.map(([, cell]) => cell(claim))),
    notes: [
      ...(left > 0 ? [`and ${left} more, down to ${part(leads.at(-1), 'mean')}.`] : []),
      isRanked
        ? 'A rank runs from the best to the worst place that the real differences allow.'
        : 'Order is no proof of a difference. `comparisons: all` says which arms can be told apart.',
    ],
  };
}

/** What a newcomer needs of a study's claims, in about a screen. */
export function summarise(gated: GatedStudy, mostRows = Number.POSITIVE_INFINITY): Results {
  const metrics = chooseMetrics(gated);
  return gated.measured.length > FEW_ARMS
    ? tabulateArms(gated, metrics, mostRows)
    : tabulate(listTelling(gated, metrics));
}

/** Many arms in their order, and then every claim. */
export function listEverything(gated: GatedStudy): Results[] {
  return [...(gated.measured.length > FEW_ARMS ? [summarise(gated)] : []), tabulate(gated.report.claims)];
}

export function describeExpectations({ claims, expectations }: StudyReport): string[] {
  return expectations.map(({ claim: id, rows, late }) => {
    const claim = findClaim({ claims }, id);
    const observed = claim ? `observed ${part(claim, 'rows')}` : 'not measured yet';
    return `${id}: expected to move ${rows} rows${late ? ' (added later)' : ''}, ${observed}`;
  });
}
