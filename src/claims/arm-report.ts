import { listUncarried } from '../ledger/carrying.js';
import {
  getLatestChecks,
  type History,
  isClean,
  isOpen,
  listFailed,
  type RunRecord,
} from '../ledger/history.js';
import { reportLoss } from '../ledger/stops.js';
import type { CheckResult } from '../schema/check.js';
import type { Standing } from '../schema/standing.js';
import { type ArmReport, RUNS_TO_PASS, type RunReport } from './report.js';

function reportRun(run: RunRecord, live: boolean, damage: string[] | undefined): RunReport {
  const unrecorded = isOpen(run) ? damage?.slice(0, 1).map(reportLoss) : undefined;
  const checks =
    unrecorded ??
    getLatestChecks(run).map((check): CheckResult => {
      if (check.id !== 'intact' || !damage) return check;
      const evidence = damage.map((found) => ({ found }));
      return {
        ...check,
        status: 'failed',
        measured: 'hashed again after sealing',
        offences: damage.length,
        evidence,
      };
    });
  const failed = listFailed(checks);
  const unsupported = checks.filter(({ status }) => status === 'unsupported').map(({ id }) => id);
  const own = failed.length > 0 ? 'void' : run.seal ? 'clean' : 'unfinished';
  return {
    id: run.id,
    status: live ? own : 'superseded',
    sha256: run.seal?.sha256 ?? null,
    failed,
    counts: {},
    series: run.series,
    published: false,
    startedAt: run.start.at,
    sealedAt: run.seal?.at,
    model: run.seal?.model,
    checks,
    waived: unsupported.filter((id) => run.waived.includes(id)),
    unwaived: unsupported.filter((id) => !run.waived.includes(id)),
  };
}

export const isCounted = (run: RunReport): boolean => run.sha256 !== null && run.failed.length === 0;

/** Why a series does not pass. Every clean run counts, so one that is damaged or lacks a waiver stops it. */
function reasonsAgainst(runs: RunReport[], lost: string[]): string[] {
  const clean = runs.filter(isCounted);
  const reasons: string[] = [];
  if (clean.length < RUNS_TO_PASS) {
    reasons.push(
      `It has ${clean.length} clean ${clean.length === 1 ? 'run' : 'runs'}, and needs ${RUNS_TO_PASS}.`,
    );
  }
  if (lost.length > 0) reasons.push(`The files of ${lost.join(', ')} no longer match their hashes.`);
  const unwaived = [...new Set(clean.flatMap((run) => run.unwaived))];
  if (unwaived.length > 0)
    reasons.push(`Its runs cannot support, and have no waiver for: ${unwaived.join(', ')}.`);
  return reasons;
}

/** Decided from the ledger alone: no score has a say in what is published. */
export function reportArm(
  history: History,
  id: string,
  standing: Standing,
  removed = false,
  isDraft = false,
): ArmReport {
  const pending = standing.pending.includes(id);
  const latest = history.seriesOf(id);
  const live = pending || removed ? undefined : latest?.series;
  const records = history.runsOf(id);
  const damage = (run: string): string[] | undefined =>
    Object.hasOwn(standing.damaged, run) ? standing.damaged[run] : undefined;
  const runs = records.map((run) => reportRun(run, run.series === live, damage(run.id)));
  const inSeries = (series: number | undefined): RunReport[] => runs.filter((run) => run.series === series);
  /** An audit holds carried answers to the runs that made them, so a series needs those too. */
  const listNeeded = (series = 0): RunRecord[] => {
    const from = history.carriedFrom(id, series);
    return [
      ...(from ? listNeeded(from) : []),
      ...records.filter((run) => run.series === series && isClean(run)),
    ];
  };
  const listReasons = (series: number | undefined): string[] => {
    const lost = listNeeded(series).flatMap((run) => (damage(run.id) ? run.id : []));
    if (isDraft && series === live && lost.length === 0 && inSeries(series).some(isCounted)) return [];
    const left = listUncarried(history, id, series ?? 0).map((run) => run.id);
    const uncarried =
      left.length > 0 ? [`No clean run of it carries the answers of ${left.join(', ')}.`] : [];
    return [...reasonsAgainst(inSeries(series), lost), ...uncarried];
  };

  const earlier = new Set(runs.filter((run) => run.series !== live).map((run) => run.series));
  for (const series of new Set(runs.map((run) => run.series))) {
    if (standing.withdrawn || standing.differs.length > 0) break;
    if (listReasons(series).length > 0) continue;
    const needed = new Set(listNeeded(series).map((run) => run.id));
    for (const run of runs) run.published ||= needed.has(run.id);
  }

  let reasons = listReasons(live);
  if (pending && runs.length > 0) {
    const names = Object.entries(standing.changed ?? {}).find(([arm]) => arm === id)?.[1] ?? [];
    const which = names.length > 0 ? ` What changed: ${names.join(', ')}.` : '';
    reasons = [`Its measured settings changed, and it has not run since.${which}`];
  }
  if (removed) reasons = ['It was removed from the study.'];
  if (standing.withdrawn) reasons = ['The study was withdrawn.'];
  if (standing.differs.length > 0) reasons.unshift('The study differs from its ledger.');
  return {
    id,
    passes: reasons.length === 0,
    reasons,
    disqualified: false,
    system: latest?.system,
    earlierSeries: earlier.size,
    voidRuns: runs.filter((run) => run.failed.length > 0).length,
    runs,
  };
}
