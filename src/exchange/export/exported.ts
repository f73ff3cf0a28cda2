import { nameReviewers } from '../../claims/format.js';
import type { ArmReport, RunReport, StudyReport } from '../../claims/report.js';
import type { Open } from '../../digest/lines.js';
import type { History } from '../../ledger/history.js';
import type { Claim } from '../../schema/claim.js';
import type { Study } from '../../schema/study.js';

/** A published study. Its report is the gate's public view, so no withheld value is in reach. */
export interface Exported {
  study: Study;
  report: StudyReport;
  history: History;
  /** Opens a file below runs/<study>/. */
  open: Open;
}

export const getTitle = ({ study, report }: Exported): string => study.title ?? report.id;

/** The runs that an arm's claims rest on. */
export const countedRuns = (arm: ArmReport): RunReport[] =>
  arm.runs.filter(({ status, published }) => published && status === 'clean');

export function listRunHashes({ report }: Exported, claim: Claim): string[] {
  const runs = report.arms.flatMap((arm) => arm.runs);
  return claim.runs.map(({ id }) => runs.find((run) => run.id === id)?.sha256 ?? '');
}

/** What the site says beside an arm's results, so that a table never travels without it. */
export function listCaveats({ study, history, report }: Exported, arm: ArmReport): string[] {
  const { review } = report.claims.find(({ id }) => id === `${arm.id}.grader_agrees`) ?? {};
  const isOpen = report.reviews.some((draw) => draw.arm === arm.id && draw.status === 'open');
  const runs = countedRuns(arm);
  const sources = runs.flatMap(({ id }) => history.runs.get(id)?.start.source ?? []);
  const distinct = (items: (string | undefined)[]): string => [...new Set(items.filter(Boolean))].join(', ');
  const tools = distinct(sources.map(({ tool }) => tool));
  const graders = history.method?.grader.kind === 'source' && distinct(sources.map(({ grader }) => grader));
  const waived = distinct(runs.flatMap((run) => run.waived));
  return [
    study.simulated && 'simulated',
    arm.disqualified && 'disqualified: it invented an answer',
    tools && `imported from ${tools}`,
    graders && `graded by the source's ${graders}`,
    review && `reviewed: ${review.labels} answers, by ${nameReviewers(review)}`,
    isOpen && 'a review is open',
    waived && `waived checks: ${waived}`,
    arm.voidRuns > 0 && `void runs: ${arm.voidRuns}`,
    arm.earlierSeries > 0 && `earlier series: ${arm.earlierSeries}`,
  ].flatMap((caveat) => caveat || []);
}
