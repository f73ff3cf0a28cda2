import { openArm, type Responder, Unfinished } from '../arms/index.js';
import { isOpen, type RunRecord } from '../ledger/history.js';
import { isOutOfRoom, type Problem } from '../schema/error.js';
import { requireSources, startNextRun } from './carry.js';
import { type Collecting, collect } from './collect.js';
import type { RunResult } from './control.js';
import { LostAnswers, recordLoss } from './losses.js';
import { OpenRun } from './open-run.js';
import { type ArmPlan, type Plan, runsLacking } from './plan.js';
import { stampLedger } from './stamp.js';

/** With `keepGoing`, the void runs after which an arm stops all the same. */
export const MOST_VOID_RUNS = 3;

export interface ToppingUp extends Collecting {
  keepGoing?: boolean;
}

/** The problem behind a stop that the next `run` can get past. */
export function passingProblem(error: unknown): Problem | undefined {
  if (error instanceof Unfinished) {
    return { code: error.code, what: error.message, where: error.where, fix: error.fix };
  }
  if (!isOutOfRoom(error)) return undefined;
  const fix = 'Make room, then run the command again. The answers that were stored are kept.';
  return { code: 'disk-full', what: 'The disk is full, or a file has reached its size limit.', fix };
}

/** Collects the run's answers and, once `turn` has come, seals it. */
async function carryOut(
  { plan, arm, responder, options }: { plan: Plan; arm: ArmPlan; responder: Responder; options: ToppingUp },
  run: RunRecord,
  turn?: Promise<unknown>,
): Promise<RunResult> {
  let open: OpenRun | undefined;
  try {
    open = await OpenRun.open(plan, arm, run);
    const { ms } = await collect(open, responder, options);
    if (turn) {
      // The checks compare a run with those sealed before it, so it is read again after them.
      await turn;
      open.close();
      open = await OpenRun.open(plan, arm, run, open.mark);
    }
    const result = await open.seal(options, ms);
    await stampLedger(plan, options);
    return result;
  } catch (error) {
    if (error instanceof LostAnswers) return recordLoss(plan, run, error.found);
    const problem = passingProblem(error);
    try {
      // Closing first frees the room that the drafts of its grades took.
      open?.close();
      if (isOpen(run)) open?.pause(problem?.code ?? 'error');
    } catch (failure) {
      // The first error is the one to tell. Where no pause fits on the disk, the next command records the stop.
      if (problem && !isOutOfRoom(failure)) throw failure;
    }
    if (!problem) throw error;
    const answered = open?.answered ?? run.pauses.at(-1)?.answered ?? 0;
    return { study: plan.id, id: run.id, status: 'unfinished', answered, problem };
  } finally {
    open?.close();
  }
}

/** Brings one arm up to the study's number of clean runs. */
export async function topUp(plan: Plan, arm: ArmPlan, options: ToppingUp): Promise<RunResult[]> {
  const results: RunResult[] = [];
  if (runsLacking(plan, arm) === 0) return results;
  const from = plan.history.carriedFrom(arm.id, plan.history.seriesOf(arm.id)?.series ?? 0);
  if (from) await requireSources(plan, arm.id, from);
  const responder = await openArm(arm.context);
  const work = { plan, arm, responder, options };
  const mayGoOn = (): boolean =>
    results.every(({ status }) => status !== 'unfinished') &&
    results.filter(({ status }) => status === 'void').length < (options.keepGoing ? MOST_VOID_RUNS : 1);
  try {
    while (runsLacking(plan, arm) > 0 && mayGoOn()) {
      // A batch takes hours whatever its size, so all of an arm's runs wait side by side.
      const count = responder.askAll ? runsLacking(plan, arm) : 1;
      const runs = plan.history.liveRuns(arm.id).filter(isOpen).slice(0, count);
      while (runs.length < count) runs.push(await startNextRun(plan, arm));
      await stampLedger(plan, options);
      const started: Promise<RunResult>[] = [];
      for (const run of runs)
        started.push(carryOut(work, run, started.length > 0 ? Promise.allSettled([...started]) : undefined));
      for (const settled of await Promise.allSettled(started)) {
        if (settled.status === 'rejected') throw settled.reason;
        results.push(settled.value);
        options.onEvent?.({ type: 'result', result: settled.value });
      }
    }
    if (results.some(({ status }) => status === 'unfinished')) await stampLedger(plan, options);
  } finally {
    await responder.close();
  }
  return results;
}
