import type { Subject } from '../../audit/explain/subject.js';
import { formatRate, nameReviewers } from '../../claims/format.js';
import { findClaim, stripSeries } from '../../claims/lookup.js';
import type { ArmReport, RunReport, StudyReport } from '../../claims/report.js';
import type { Open } from '../../digest/lines.js';
import type { History } from '../../ledger/history.js';
import type { Claim } from '../../schema/claim.js';
import { isPublishersWord } from '../../schema/scorer.js';

export interface MetricName {
  id: string;
  title: string;
}

/** A published study. Its report is the gate's public view, so no withheld value is in reach. */
export interface Exported {
  about: Subject['about'];
  report: StudyReport;
  history: History;
  /** What its arms are measured by, withheld or not, and those that were asked for. */
  metrics: MetricName[];
  chosen?: MetricName[];
  /** Opens one of the study's files. Absent for a site that keeps their text private. */
  open?: Open;
}

export const listClaims = ({ report, chosen }: Exported): Claim[] =>
  report.claims.filter(({ metric }) => chosen?.some(({ id }) => id === metric) ?? true);

/** The runs that an arm's claims rest on. */
export const countedRuns = (arm: ArmReport): RunReport[] =>
  arm.runs.filter(({ status, published }) => published && status === 'clean');

export const listRunHashes = ({ history }: Exported, claim: Claim): string[] =>
  claim.runs.map(({ id }) => history.runs.get(id)?.seal?.sha256 ?? '');

/** What the site says beside an arm's results, so that a table never travels without it. */
export function listCaveats({ about, history, report }: Exported, name: string): string[] {
  const arm = [...report.arms, ...report.formerArms].find(({ id }) => id === stripSeries(name));
  if (!arm) return [];
  const { review } = findClaim(report, `${name}.grader_agrees`) ?? {};
  const isOpen = report.reviews.some((draw) => draw.arm === name && draw.status === 'open');
  const point = report.trends?.flatMap(({ series }) => series).find((one) => one.name === name);
  const runs = point
    ? arm.runs.filter((run) => run.published && run.series === point.series)
    : countedRuns(arm);
  const sources = runs.flatMap(({ id }) => history.runs.get(id)?.start.source ?? []);
  const distinct = (items: (string | undefined)[]): string => [...new Set(items.filter(Boolean))].join(', ');
  const tools = distinct(sources.map(({ tool }) => tool));
  const graders = history.method?.grader.kind === 'source' && distinct(sources.map(({ grader }) => grader));
  const waived = distinct(runs.flatMap((run) => run.waived));
  const scorers = Object.entries(history.method?.scorers ?? {});
  const trusted = distinct(scorers.map(([scorer, how]) => (isPublishersWord(how) ? scorer : undefined)));
  const { count: unusable = 0, of } = findClaim(report, `${name}.unusable`) ?? {};
  const share = history.method?.allowUnusable;
  return [
    about.simulated && 'simulated',
    runs.some(({ counts }) => counts.invented) && 'disqualified: it invented an answer',
    tools && `imported from ${tools}`,
    graders && `graded by the source's ${graders}`,
    sources.some(({ cannotShow }) => cannotShow['no-blanks']) && 'scores only, with no replies',
    trusted && `scores that are the publisher's word: ${trusted}`,
    share !== undefined &&
      unusable > 0 &&
      `unusable rows: ${unusable} of ${of}, with the bar lowered to allow ${formatRate(share)}`,
    review && `reviewed: ${review.labels} answers, by ${nameReviewers(review)}`,
    isOpen && 'a review is open',
    waived && `waived checks: ${waived}`,
    arm.voidRuns > 0 && `void runs: ${arm.voidRuns}`,
    point?.isComparable === false && `graded under methodology ${point.version}`,
    !point && arm.earlierSeries > 0 && `earlier series: ${arm.earlierSeries}`,
  ].flatMap((caveat) => caveat || []);
}

/** A score means little without its scale. */
export function nameMeasure({ title, range, better }: Pick<Claim, 'title' | 'range' | 'better'>): string {
  return range ? `${title}, ${range.join(' to ')}${better === 'lower' ? ', lower is better' : ''}` : title;
}
