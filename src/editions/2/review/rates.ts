import type { Claim, ClaimReview } from '../../../schema/claim.js';
import { decideDifference, pairSpreads } from '../../1/stats/difference.js';
import { correctedZ } from '../../1/stats/normal.js';
import type {
  Basis,
  ClaimsInput,
  Difference,
  Draw,
  Interval,
  LabelledRow,
  MeasuredArm,
  Metric,
} from '../../edition.js';
import { type Draft, joinExtremes, type Measurement, measure } from '../claims/measure.js';
import { computeShare, estimateDifference, estimateRate, type StratumCount } from './estimate.js';
import { relabel, type Stratum, toStratum } from './labels.js';

const STRATA: Stratum[] = [
  'correct',
  'wrong',
  'refused_answerable',
  'correctly_declined',
  'invented',
  'right_without_tool',
  'unusable_answerable',
  'unusable_unanswerable',
];

type Strata = NonNullable<ClaimReview['strata']>;

/** The strata, had every unusable row counted for the rate, or none. */
function assume(strata: Strata, counts: boolean): StratumCount[] {
  return strata.map((one) =>
    one.verdict.startsWith('unusable') ? { ...one, reviewed: one.rows, counted: counts ? one.rows : 0 } : one,
  );
}

function estimateBothWays(strata: Strata, nEff: number): Interval & Pick<Draft, 'mean' | 'extremes'> {
  const [low, high] = [estimateRate(assume(strata, false), nEff), estimateRate(assume(strata, true), nEff)];
  return low.mean === high.mean ? low : { ...low, upper: high.upper, extremes: [low.mean, high.mean] };
}

/** The rates that a review corrects. Each has a twin, the grader's own, whose id is its stratum. */
export const REVIEWED: [twin: Stratum, title: string][] = [
  ['correct', 'Correct'],
  ['refused_answerable', 'Refused something answerable'],
  ['wrong', 'Wrong'],
  ['correctly_declined', 'Correctly declined'],
  ['invented', 'Invented'],
];

export function describeLabels(rows: LabelledRow[]): ClaimReview {
  const voters = rows.flatMap((row) => row.voters);
  const reviewers = [...new Map(voters.map((one) => [`${one.kind} ${one.by}`, one]))];
  return {
    labels: rows.length,
    reviewers: reviewers.sort(([a], [b]) => (a < b ? -1 : 1)).map(([, one]) => one),
  };
}

/** A title travels to tables, charts and badges, so it is the title that says when a model gave the labels. */
export function qualify(title: string, { reviewers }: ClaimReview): string {
  if (reviewers.every(({ kind }) => kind === 'person')) return title;
  return `${title} (${reviewers.every(({ kind }) => kind === 'model') ? '' : 'partly '}model-labelled)`;
}

export interface ReviewedRate {
  /** The grader's own rate, from the same verdicts. */
  twin: Measurement;
  rows: LabelledRow[];
  title: string;
  draft: Draft;
}

export interface Reviewing {
  input: ClaimsInput;
  arm: MeasuredArm;
  basis: Basis;
  draw: Draw;
}

/** Undefined where the arm has no question on the metric's side. */
export function measureReviewed(
  { input, arm, basis, draw }: Reviewing,
  metric: Metric,
  title: string,
): ReviewedRate | undefined {
  const { roster, runs } = basis;
  const twin = measure({ ...arm, runs }, metric, input.edition.listSlices(roster)[0], { ...input, roster });
  if (!twin) return undefined;
  const inScope = new Set(twin.indexes);
  const rows = draw.rows.filter(({ index }) => inScope.has(index));
  const sizesByRun = runs.map(({ table }) => {
    const sizes = new Map<Stratum, number>();
    for (const outcome of twin.indexes.flatMap((index) => table.outcome(index) ?? [])) {
      sizes.set(toStratum(outcome), (sizes.get(toStratum(outcome)) ?? 0) + 1);
    }
    return sizes;
  });
  const strata = STRATA.map((verdict) => {
    const drawn = rows.filter(({ outcome }) => toStratum(outcome) === verdict);
    return {
      verdict,
      rows: sizesByRun.reduce((sum, sizes) => sum + (sizes.get(verdict) ?? 0), 0),
      reviewed: drawn.length,
      counted: drawn.filter(({ outcome, label }) => label && relabel(outcome, label) === metric.id).length,
      graderCounts: verdict === metric.id,
    };
  }).filter((stratum) => stratum.rows > 0);
  const means = sizesByRun.map(
    (sizes) =>
      strata.reduce((sum, one) => sum + (sizes.get(one.verdict) ?? 0) * computeShare(one), 0) /
      twin.indexes.length,
  );
  const { questions, clusters, nEff = questions } = twin.draft;
  const review = { ...describeLabels(rows), draw: draw.seq, strata };
  const [min, max] = [Math.min(...means), Math.max(...means)];
  const draft: Draft = {
    id: `${arm.id}.reviewed_${metric.id}`,
    arm: arm.id,
    metric: `reviewed_${metric.id}`,
    title: qualify(`${title}, reviewed`, review),
    formula:
      "the sum, over the grader's verdicts, of the share of rows with that verdict " +
      `times the share of its reviewed rows whose label makes them ${metric.id}`,
    unit: 'rate',
    questions,
    clusters,
    ...estimateBothWays(strata, nEff),
    min,
    max,
    floor: max - min,
    nEff,
    runs: runs.map(({ id }, at) => ({ id, mean: means[at] })),
    review,
  };
  return { twin, rows, title, draft };
}

/** Undefined where the arms faced different questions, as with the grader's own difference. */
export function compareReviewed(a: ReviewedRate, b: ReviewedRate, comparisons: number): Draft | undefined {
  if (a.twin.indexes.join() !== b.twin.indexes.join()) return undefined;
  const [first = [], second = []] = [a, b].map(({ draft }) => draft.review?.strata);
  const floor = Math.max(a.draft.floor ?? 0, b.draft.floor ?? 0);
  const decide = (aCounts: boolean, bCounts: boolean): Difference => {
    const [one, other] = [a.twin.ways?.[Number(aCounts)] ?? a.twin, b.twin.ways?.[Number(bCounts)] ?? b.twin];
    const { variance } = pairSpreads(one.spread, other.spread);
    const strata = [assume(first, aCounts), assume(second, bCounts)] as const;
    return decideDifference(estimateDifference(...strata, variance, correctedZ(comparisons)), floor);
  };
  const estimate = decide(false, false);
  const { arm, metric, questions, clusters } = a.draft;
  const review = describeLabels([...a.rows, ...b.rows]);
  return {
    id: `${arm}-vs-${b.draft.id}`,
    arm,
    against: b.draft.arm,
    metric,
    title: qualify(`${a.title}, reviewed`, review),
    formula: `${a.draft.id} minus ${b.draft.id}, paired by question`,
    unit: 'rate',
    questions,
    clusters,
    ...estimate,
    ...((a.twin.ways || b.twin.ways) && joinExtremes(decide(false, true), decide(true, false))),
    rows: estimate.mean * questions,
    runs: [...a.draft.runs, ...b.draft.runs],
    review,
  };
}

export function projectInterval({ review, questions, nEff = questions }: Claim, labels: number): Interval {
  const total = review?.strata?.reduce((sum, { rows }) => sum + rows, 0) ?? 0;
  const strata = (review?.strata ?? []).map((stratum) => {
    const reviewed = Math.max(stratum.reviewed, (labels * stratum.rows) / total);
    return { ...stratum, reviewed, counted: reviewed * computeShare(stratum) };
  });
  return estimateBothWays(strata, nEff);
}
