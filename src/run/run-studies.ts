import { isVersionUsed, listChanges, type Restarts, recordChanges, refuseUnamended } from './changes.js';
import type { Control, RunResult } from './control.js';
import { adviseExtension, type Extension, listCarries, planExtensions } from './extend.js';
import { recordStops } from './losses.js';
import { makeBudget } from './make-budget.js';
import { type ArmPlan, isPending, type Plan, runsLacking } from './plan.js';
import { regrade } from './regrade.js';
import { refuseRenamed } from './renamed.js';
import { chooseArms, preflightArms } from './session.js';
import { stampLedger } from './stamp.js';
import { topUp } from './top-up.js';

export interface RunOptions extends Control {
  /** Only these arms. */
  arms?: string[];
  keepGoing?: boolean;
  earlyStop?: boolean;
  maxCost?: number;
  /** The reason for beginning a new series by hand. */
  newSeries?: string;
  /** Where questions were only added, carry the answers so far into the new series. */
  extend?: boolean;
}

/** Stops that would meet every other arm too. */
const STOPS_ALL = ['interrupted', 'max-cost', 'disk-full'];
const stopsAll = (results: RunResult[]): boolean =>
  results.some(({ problem }) => problem && STOPS_ALL.includes(problem.code));

function listRestarts(plan: Plan, arms: ArmPlan[], reason: string | undefined): Restarts {
  if (reason === undefined) return new Map();
  const { history } = plan;
  // The same command, run again after a stop, continues the series that it began.
  const continues = (arm: ArmPlan): boolean =>
    !isPending(plan, arm) &&
    history.seriesOf(arm.id)?.reason === reason &&
    arms.some((one) => runsLacking(plan, one) > 0);
  return new Map(
    arms.filter((arm) => arm.arm.kind !== 'imported' && !continues(arm)).map(({ id }) => [id, reason]),
  );
}

const isLive = (plan: Plan, arm: ArmPlan, run: string): boolean =>
  !isPending(plan, arm) && plan.history.liveRuns(arm.id).some(({ id }) => id === run);

/** What one command does in one study. */
interface Work {
  plan: Plan;
  arms: ArmPlan[];
  restarts: Restarts;
  extensions: Extension[];
  /** It records an amendment first. */
  amends: boolean;
}

async function planWork(
  plan: Plan,
  chosen: ArmPlan[],
  options: RunOptions,
  { stopped, isAlone }: { stopped: Set<ArmPlan>; isAlone: boolean },
): Promise<Work> {
  const restarts = listRestarts(plan, chosen, options.newSeries);
  for (const arm of chosen) if (restarts.has(arm.id)) Object.assign(arm, arm.renewed);
  // A new series comes with a reason, so a new version is all that its amendment lacks.
  const amends = restarts.size > 0 && !isVersionUsed(plan) && listChanges(plan, restarts).changes.length > 0;
  if (!amends) refuseUnamended(plan, restarts);
  const extensions = options.extend ? await planExtensions(plan, chosen, isAlone) : [];
  const arms = chosen.filter(
    (arm) => restarts.has(arm.id) || (runsLacking(plan, arm) > 0 && !stopped.has(arm)),
  );
  preflightArms(plan, arms);
  const advice = !options.extend && restarts.size === 0 && (await adviseExtension(plan, arms));
  if (advice) options.onEvent?.({ type: 'note', study: plan.id, text: `ledger: ${advice}` });
  return { plan, arms, restarts, extensions, amends };
}

async function doWork(
  { plan, arms, restarts, extensions, amends }: Work,
  options: RunOptions,
): Promise<RunResult[]> {
  const results: RunResult[] = [];
  for (const { unfinished } of extensions) {
    if (unfinished) results.push(...(await topUp(unfinished.plan, unfinished.arm, options)));
    if (results.some(({ status }) => status !== 'clean')) return results;
  }
  const { nextSeq } = plan.ledger;
  if (amends) {
    const { from, changes } = await regrade(plan, options.newSeries ?? '', options, restarts);
    const text = `ledger: amended from version ${from} to ${plan.method.version}: ${changes.join('; ')}.`;
    options.onEvent?.({ type: 'note', study: plan.id, text });
  } else if (arms.length > 0 || !plan.arms.some((arm) => isPending(plan, arm))) {
    // An imported arm cannot be run again, so nothing here may supersede its runs in passing.
    recordChanges(plan, restarts, listCarries(plan, extensions));
  }
  if (arms.length === 0 && plan.ledger.nextSeq > nextSeq) await stampLedger(plan, options);
  for (const arm of arms) {
    results.push(...(await topUp(plan, arm, options)));
    if (stopsAll(results)) break;
  }
  return results;
}

/** Tops up each arm of these studies. Every mistake in any of them is found before the first call. */
export async function runStudies(plans: Plan[], options: RunOptions = {}): Promise<RunResult[]> {
  const results: RunResult[] = [];
  const named = chooseArms(plans, options.arms);
  const stopped = new Set<ArmPlan>();
  for (const [plan] of named) {
    await refuseRenamed(plan);
    for (const result of await recordStops(plan)) {
      results.push(result);
      options.onEvent?.({ type: 'result', result });
      // An arm stops at its first void run, and this is one.
      const arm = plan.arms.find((one) => isLive(plan, one, result.id));
      if (arm && !options.keepGoing && options.newSeries === undefined) stopped.add(arm);
    }
  }
  const work: Work[] = [];
  for (const [plan, chosen] of named)
    work.push(await planWork(plan, chosen, options, { stopped, isAlone: named.length === 1 }));
  const budget = makeBudget(
    work.map(({ plan, arms }) => [plan, arms]),
    options.maxCost,
    options,
  );
  for (const one of work) {
    results.push(...(await doWork(one, { ...options, budget })));
    if (stopsAll(results)) break;
  }
  return results;
}
