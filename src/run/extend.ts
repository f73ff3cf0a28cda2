import { NEWEST_REVISION, resolveSettings } from '../arms/index.js';
import { canonical, sameValue } from '../digest/canonical.js';
import { sha256 } from '../digest/sha256.js';
import { describeMove } from '../editions/index.js';
import { findObstacle } from '../ledger/carrying.js';
import { isClean, isOpen, type RunRecord } from '../ledger/history.js';
import { TercetError } from '../schema/error.js';
import type { LedgerEntry } from '../schema/ledger.js';
import type { Settings } from '../schema/run.js';
import { askedHash } from '../sealed/question-set.js';
import { requireSources } from './carry.js';
import { readRunSettings, readStoredSet, restoreArm, type SeriesPlan } from './earlier-plan.js';
import { type ArmPlan, isPending, type Plan, runsLacking } from './plan.js';
import { listChangedKeys } from './settings-change.js';

/** An arm that has answers, and whose next runs would ask for them again. */
export interface Extension {
  arm: ArmPlan;
  /** The series that has them. */
  from: number;
  /** Why they cannot be carried. */
  obstacle?: string;
  /** The arm as that series asks it, with the new questions. */
  extended?: ArmPlan;
  /** That series, where it has runs to finish first: one that was left would let its author pick. */
  unfinished?: SeriesPlan;
}

/** The arm under the revision that gives these settings. An upgrade of tercet must not cost the answers. */
function findRevision(plan: Plan, arm: ArmPlan, wanted: Settings): ArmPlan | undefined {
  if (sameValue(arm.settings, wanted.arm)) return arm;
  for (let revision = NEWEST_REVISION; revision > 0 && isPending(plan, arm); revision--) {
    const context = { ...arm.context, revision };
    const settings = resolveSettings(context);
    if (!sameValue(settings, wanted.arm)) continue;
    const settingsText = `${canonical({ ...JSON.parse(arm.settingsText), arm: settings })}\n`;
    return { ...arm, context, settings, settingsText, settingsHash: sha256(settingsText) };
  }
  return undefined;
}

async function inspect(plan: Plan, arm: ArmPlan, run: RunRecord): Promise<Omit<Extension, 'arm' | 'from'>> {
  const { history, set, study } = plan;
  const isLive = isPending(plan, arm);
  const method = isLive ? history.method : run.assessments.at(-1)?.method;
  const { settings } = readRunSettings(plan, run) ?? {};
  const before = method && (await readStoredSet(plan, method));
  if (!settings || !before) return { obstacle: `the settings or questions of ${run.id} are damaged` };
  const extended = findRevision(plan, arm, settings);
  if (!extended)
    return { obstacle: `its settings changed (${listChangedKeys(settings.arm, arm.settings).join(', ')})` };
  const kept = set.questions.filter(({ id }) => before.indexOfId.has(id));
  if (kept.length < before.questions.length) return { obstacle: 'a question was removed, or has another id' };
  if (askedHash(kept, settings.arm.columns) !== settings.asked)
    return { obstacle: 'a question, its record or a column that the arm is given has changed' };
  if (kept.length === set.questions.length) return { obstacle: 'no question was added' };

  const own = { ...plan, method, set: before, study: { ...study, runs: 0 } };
  const restored = { ...(restoreArm(plan, run) as ArmPlan), context: extended.context };
  if (isLive && runsLacking(own, restored) > 0) return { extended, unfinished: { plan: own, arm: restored } };
  return { extended, obstacle: findObstacle(history, arm.id, run.series) };
}

async function findExtension(plan: Plan, arm: ArmPlan): Promise<Extension | undefined> {
  const { history } = plan;
  const latest = history.seriesOf(arm.id)?.series ?? 0;
  const isBegun = history.carriedFrom(arm.id, latest) || history.liveRuns(arm.id).some(({ seal }) => seal);
  if (arm.arm.kind === 'imported' || (!isPending(plan, arm) && isBegun)) return undefined;
  // `regrade`, or a run of another arm, may have begun the new series already.
  const from = isPending(plan, arm) ? latest : latest - 1;
  const runs = history.runsOf(arm.id).filter(({ series }) => series === from);
  const run = runs.find(isClean) ?? runs.find(isOpen);
  if (run && (run.seal || isPending(plan, arm))) return { arm, from, ...(await inspect(plan, arm, run)) };
  return history.runsOf(arm.id).some(isClean)
    ? { arm, from, obstacle: `series ${from} has no clean run` }
    : undefined;
}

export async function listExtensions(plan: Plan): Promise<Extension[]> {
  const found: Extension[] = [];
  for (const arm of plan.arms) found.push(...[(await findExtension(plan, arm)) ?? []].flat());
  return found;
}

function refuse({ id, where }: Plan, arm: string, obstacle: string): TercetError {
  return new TercetError({
    code: 'cannot-extend',
    what: `The answers of ${arm} cannot be carried over: ${obstacle}.`,
    where,
    fix:
      '--extend needs questions that were only added. Undo any other change, or ask every question again with ' +
      `\`tercet run ${id} --arm ${arm}\`. The other arms can still be extended.`,
  });
}

/** The extensions to make. It throws rather than let a chosen arm pay for every question. */
export async function planExtensions(plan: Plan, chosen: ArmPlan[], isAlone: boolean): Promise<Extension[]> {
  const all = await listExtensions(plan);
  if (plan.edition.number === 1 && (isAlone || all.length > 0)) {
    const what = 'Edition 1 of the rules cannot carry answers into a new series.';
    throw new TercetError({ code: 'older-edition', what, where: plan.where, fix: describeMove(plan.id) });
  }
  for (const { arm, from, obstacle, unfinished } of all) {
    if (obstacle && chosen.includes(arm)) throw refuse(plan, arm.id, obstacle);
    if (unfinished && !chosen.includes(arm)) {
      const what = `${arm.id} has a run to finish, and every arm begins its new series at once.`;
      throw new TercetError({ code: 'cannot-extend', what, where: '--arm', fix: `Add --arm ${arm.id}.` });
    }
    if (!obstacle) await requireSources(plan, arm.id, from);
  }
  const possible = all.filter(({ obstacle }) => !obstacle);
  for (const { arm, extended } of possible) Object.assign(arm, extended);
  return possible;
}

/** The ledger's lines for these extensions, once their series have no run left to finish. */
export function listCarries(plan: Plan, extensions: Extension[]): LedgerEntry[] {
  return extensions.map(({ arm, from }) => {
    const obstacle = findObstacle(plan.history, arm.id, from);
    if (obstacle) throw refuse(plan, arm.id, obstacle);
    return { type: 'carry', arm: arm.id, series: from + 1 };
  });
}

/** What to say before these arms pay again for answers that they have. */
export async function adviseExtension(
  plan: Plan,
  arms: ArmPlan[],
  isRunning = true,
): Promise<string | undefined> {
  const ids = (await listExtensions(plan)).flatMap(({ arm, obstacle }) =>
    !obstacle && arms.includes(arm) ? arm.id : [],
  );
  if (ids.length === 0) return undefined;
  const move =
    plan.edition.number === 1 ? ` It needs a later edition of the rules. ${describeMove(plan.id)}` : '';
  return (
    `questions were only added, and ${ids.join(', ')} will be asked all of them again. To ask only the new ones, ` +
    `${isRunning ? 'stop now and ' : ''}use \`tercet run ${plan.id} --extend\`.${move}`
  );
}
