// From edition 2, an amendment regrades earlier series too, so that two series are always compared under one method.

import type { EarlierQuestions } from '../schema/ledger.js';
import type { Method } from '../schema/method.js';
import type { History } from './history.js';
import { gradingChanges } from './method-change.js';
import { type AssessmentRecord, listFailed, type RunRecord } from './runs.js';

const RUNS_TO_PASS = 3;

/** A superseded series that an amendment regrades. */
export interface EarlierSeries {
  runs: RunRecord[];
  /** The method that it was last graded under. */
  own: Method;
  /** The new method, with the series' own questions and limits. */
  method: Method;
  changes: string[];
}

export function withQuestions(method: Method, { text, commitments }: EarlierQuestions): Method {
  return { ...method, questions: { ...method.questions, text, commitments } };
}

/** Limits belong to the system that was measured. Answers that were carried on still belong to the present one. */
function adaptMethod(method: Method, own: Method, arm: string, keepsLimits: boolean): Method {
  const { count, sample, text, commitments } = own.questions;
  const limits = keepsLimits ? own.arms.find(({ id }) => id === arm) : undefined;
  return {
    ...method,
    questions: { ...method.questions, count, sample, text, commitments },
    arms: method.arms.map((one) => (one.id === arm ? (limits ?? one) : one)),
  };
}

/** How a series differs from this method in all but its questions and limits. */
export const listRuleChanges = (own: Method, method: Method, arm: string): string[] =>
  gradingChanges(own, adaptMethod(method, own, arm, true), arm);

/** One that an amendment made fail is kept too, since the next may mend it. */
const hasEverPassed = (runs: RunRecord[]): boolean =>
  runs.filter(({ assessments }) => assessments.some(({ checks }) => listFailed(checks).length === 0))
    .length >= RUNS_TO_PASS;

/** The earlier series that an amendment to this method regrades. Arms in `restarting` are about to leave theirs. */
export function listEarlierSeries(
  history: History,
  method: Method,
  restarting: readonly string[],
): EarlierSeries[] {
  if (method.edition === 1) return [];
  const hasNewQuestions =
    history.method?.questions.commitments.sha256 !== method.questions.commitments.sha256;
  return method.arms.flatMap(({ id: arm }) => {
    const latest = (history.seriesOf(arm)?.series ?? 0) + Number(restarting.includes(arm));
    const found: EarlierSeries[] = [];
    let isCarriedOn = true;
    for (let series = latest - 1; series > 0; series--) {
      const isCarried = history.carriedFrom(arm, series + 1) === series;
      isCarriedOn &&= isCarried;
      const runs = history.runsOf(arm).filter((run) => run.series === series && run.seal);
      const own = runs
        .flatMap(({ assessments }) => assessments)
        .reduce<AssessmentRecord | undefined>(
          (last, one) => (last && last.seq > one.seq ? last : one),
          undefined,
        )?.method;
      if (!own || !(isCarried || hasEverPassed(runs))) continue;
      const adapted = adaptMethod(method, own, arm, !isCarriedOn);
      const changes = gradingChanges(own, adapted, arm);
      if (hasNewQuestions || changes.length > 0 || runs.some(({ isBehind }) => isBehind))
        found.unshift({ runs, own, method: adapted, changes });
    }
    return found;
  });
}
