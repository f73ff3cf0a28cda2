import { loadEnv, preflight, preflightEndpoint, preflightTools } from '../arms/index.js';
import { isModelArm } from '../schema/arm.js';
import { TercetError } from '../schema/error.js';
import { lock, type Unlock } from '../store/lock.js';
import { suggestName } from '../store/nearest.js';
import { loadStudy, studyIds } from '../store/workspace.js';
import { type ArmPlan, type Plan, planStudy } from './plan.js';
import { preflightScorers } from './scoring.js';

/** Does work on the named study, or on all, while no other tercet can. */
export async function withStudies<Result>(
  root: string,
  named: string | undefined,
  work: (plans: Plan[]) => Promise<Result>,
): Promise<Result> {
  const releases: Unlock[] = [];
  try {
    const plans: Plan[] = [];
    for (const id of studyIds(root, named)) {
      releases.push(await lock(root, `runs/${id}`));
      plans.push(await planStudy(await loadStudy(root, id)));
    }
    return await work(plans);
  } finally {
    for (const release of releases) await release();
  }
}

/** Each study's arms, or only those named. */
export function chooseArms(plans: Plan[], named: string[] = []): [Plan, ArmPlan[]][] {
  const ids = [...new Set(plans.flatMap(({ arms }) => arms.map(({ id }) => id)))];
  const unknown = named.find((id) => !ids.includes(id));
  if (unknown !== undefined) {
    const what = `There is no arm "${unknown}".`;
    throw new TercetError({ code: 'unknown-arm', what, where: '--arm', fix: suggestName(unknown, ids) });
  }
  return plans
    .map((plan): [Plan, ArmPlan[]] => [
      plan,
      plan.arms.filter(({ id }) => named.length === 0 || named.includes(id)),
    ])
    .filter(([, arms]) => arms.length > 0);
}

export function preflightJudge(plan: Plan): void {
  const { root, study, file } = plan;
  loadEnv(root);
  preflightScorers(plan);
  if (study.grader.kind === 'judge') preflightEndpoint(study.grader, file.place(['grader']));
}

/** Throws, before any call, for whatever would stop these arms. */
export function preflightArms(plan: Plan, arms: ArmPlan[]): void {
  for (const { id, arm, context } of arms) {
    preflight(context);
    preflightTools(context, plan.set.questions);
    if (arm.access !== 'context' || !isModelArm(arm)) continue;
    if (plan.set.questions.some(({ context: record }) => record)) continue;
    throw plan.file.error(['arms', id, 'access'], {
      code: 'no-record',
      what: 'This arm is to be given the record, and no question has one.',
      fix: "Name the record's column in `dataset.columns.context`, or set `access: closed-book`.",
    });
  }
  if (arms.length > 0) preflightJudge(plan);
}
