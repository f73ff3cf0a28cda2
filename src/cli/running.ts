import { listDatasetCautions } from '../run/dataset-cautions.js';
import { makeBudget } from '../run/make-budget.js';
import { isPending, type Plan, runsLacking } from '../run/plan.js';
import { refuseRenamed } from '../run/renamed.js';
import { listRepeatCautions } from '../run/repeats.js';
import { runStudies } from '../run/run-studies.js';
import { chooseArms, preflightArms } from '../run/session.js';
import { stampLedger } from '../run/stamp.js';
import { decideStudy, gatePlan, readStanding } from '../run/standing.js';
import { tryArm } from '../run/trial.js';
import { listUnwaivable, parseWaivers, waive } from '../run/waive.js';
import { watched } from './progress.js';
import { nextStep } from './report/gate.js';
import { resultLines, trialLines, waiverLines } from './report/runs.js';
import { warningTexts } from './report/warnings.js';
import { EXIT, type ExitCode, say, warn } from './terminal.js';

export interface RunFlags {
  arm?: string[];
  limit?: number;
  maxCost?: number;
  keepGoing?: boolean;
  earlyStop?: boolean;
  newSeries?: boolean;
  extend?: boolean;
  reason?: string;
  waive?: string[];
  quiet?: boolean;
}

export async function runAndReport(plans: Plan[], flags: RunFlags): Promise<ExitCode> {
  const { arm: arms, keepGoing, earlyStop, maxCost, extend, quiet } = flags;
  const waivers = parseWaivers(flags.waive);
  const newSeries = flags.newSeries ? flags.reason?.trim() : undefined;
  // A simulation's questions are lopsided on purpose.
  const unseen = plans.filter(({ history, study }) => !history.method && !(quiet && study.simulated));
  unseen.flatMap((plan) => listDatasetCautions(plan)).forEach(warn);
  for (const [plan, chosen] of chooseArms(plans, arms)) {
    const toRun = chosen.filter((arm) => newSeries !== undefined || runsLacking(plan, arm) > 0);
    for (const caution of listRepeatCautions(plan, toRun)) warn(`${plan.id}: ${caution}`);
  }
  // A waiver that is sure to be refused must not first cost a run. A new series leaves the failures behind.
  const isRefused = chooseArms(plans, arms).some(([plan, chosen]) => {
    const kept = chosen.filter(
      (arm) => arm.arm.kind === 'imported' || (newSeries === undefined && !isPending(plan, arm)),
    );
    return (
      listUnwaivable(
        plan,
        kept.map(({ id }) => id),
        waivers,
      ).length > 0
    );
  });
  const results = isRefused
    ? []
    : await watched(
        (control) =>
          runStudies(plans, { ...control, arms, keepGoing, earlyStop, maxCost, newSeries, extend }),
        (result) => (quiet && result.status === 'clean') || say(resultLines(result).join('\n')),
        quiet,
      );
  let unwaivable = false;
  for (const [plan, chosen] of chooseArms(plans, arms)) {
    const waived = waive(
      plan,
      chosen.map(({ id }) => id),
      waivers,
      flags.reason?.trim(),
    );
    for (const line of waiverLines(waived)) say(`${plan.id}: ${line}`);
    if (waived.recorded.length > 0) await watched((control) => stampLedger(plan, control));
    unwaivable ||= waived.refused.length > 0;
  }
  if (isRefused) {
    say('No run was made. Mend what failed, then run without waiving it.');
    return EXIT.negative;
  }
  const has = (status: string): boolean => results.some((result) => result.status === status);
  if (has('unfinished')) return has('void') && !keepGoing ? EXIT.negative : EXIT.unfinished;

  let damaged = false;
  for (const [plan] of chooseArms(plans, arms)) {
    const decided = await decideStudy(plan, await readStanding(plan));
    const ran = results.some(({ study }) => study === plan.id);
    if (ran && !quiet) (await warningTexts(await gatePlan(plan, 'author', decided.standing))).forEach(warn);
    const short = decided.report.arms.filter(({ passes }) => !passes);
    const standing = short.map(({ id, reasons }) => `${id} does not pass. ${reasons.join(' ')}`).join(' ');
    if (ran || standing || !quiet)
      say(`${plan.id}: ${ran ? '' : 'nothing to run; '}${standing || 'every arm passes the gate.'}`);
    const next =
      short.some(({ runs }) => runs.some(({ unwaived }) => unwaived.length > 0)) && nextStep(decided);
    if (next) say(next);
    damaged ||= short.some(({ runs }) =>
      runs.some(({ id, status }) => status === 'void' && id in decided.standing.damaged),
    );
  }
  return has('void') || damaged || unwaivable ? EXIT.negative : EXIT.done;
}

export async function tryAndReport(plans: Plan[], limit: number, flags: RunFlags): Promise<ExitCode> {
  const work = chooseArms(plans, flags.arm);
  for (const pair of work) {
    pair[1] = pair[1].filter(({ arm }) => arm.kind !== 'imported');
    await refuseRenamed(pair[0]);
    preflightArms(...pair);
  }
  const budget = makeBudget(work, flags.maxCost, {
    onEvent: (event) => event.type === 'note' && warn(`${event.study}/${event.text}`),
  });
  for (const [plan, arms] of work) {
    for (const arm of arms) {
      const trial = await watched((control) => tryArm(plan, arm, limit, { ...control, budget }));
      say(trialLines(`${plan.id}/${arm.id}`, trial).join('\n'));
    }
  }
  return EXIT.done;
}
