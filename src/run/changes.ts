import { sameValue } from '../digest/canonical.js';
import type { Affected } from '../ledger/history.js';
import { TercetError } from '../schema/error.js';
import type { LedgerEntry, LineOf } from '../schema/ledger.js';
import { storeScorers } from '../scorers/plan.js';
import { isPending, type Plan } from './plan.js';
import { storeQuestions } from './questions.js';
import { describeSettingsChange, nameChangedSettings } from './settings-change.js';

/** Arms that begin a new series by hand, each with its reason. */
export type Restarts = ReadonlyMap<string, string>;

export const pendingArms = (plan: Plan): string[] =>
  plan.arms.filter((arm) => isPending(plan, arm)).map(({ id }) => id);

/** The study's analytic changes, and the runs that they touch. Arms in `restarting` leave their runs behind. */
export const findAffected = (plan: Plan, restarting: string[]): Affected =>
  plan.history.affectedBy(plan.method, restarting, plan.questionEdits?.revised);

export const listChanges = (plan: Plan, restarts: Restarts = new Map()): Affected =>
  findAffected(plan, [...pendingArms(plan), ...restarts.keys()]);

export const isVersionUsed = ({ history, method }: Plan): boolean =>
  history.ledger.lines.some((line) => line.type === 'method' && line.method.version === method.version);

/** What is left to do before the study's changes are an amendment. */
export function adviseAmendment(plan: Plan, restarts: Restarts = new Map()): string {
  const step =
    restarts.size > 0
      ? 'run this command again, which records its --reason for the change too'
      : `run \`tercet regrade ${plan.id} --reason TEXT\``;
  return isVersionUsed(plan)
    ? `Undo the change, or raise \`version\` from "${plan.method.version}" in ${plan.where} and ${step}.`
    : `Undo the change, or ${step}.`;
}

/** Throws where the study has analytic changes that only an amendment may record. */
export function refuseUnamended(plan: Plan, restarts?: Restarts): void {
  const { changes } = listChanges(plan, restarts);
  if (changes.length === 0) return;
  throw new TercetError({
    code: 'needs-amendment',
    what: `The study differs from its ledger: ${changes.join('; ')}.`,
    where: plan.where,
    fix: adviseAmendment(plan, restarts),
  });
}

export function seriesEntries(plan: Plan, restarts: Restarts = new Map()): LedgerEntry[] {
  return plan.arms
    .filter((arm) => isPending(plan, arm) || restarts.has(arm.id))
    .map((arm) => {
      const { id, settingsHash } = arm;
      const { kind, access, model } = arm.settings;
      const series = (plan.history.seriesOf(id)?.series ?? 0) + 1;
      const isChanged = series > 1 && isPending(plan, arm);
      const reason = restarts.get(id) ?? (isChanged ? describeSettingsChange(plan, arm) : 'the first series');
      return {
        type: 'series',
        arm: id,
        series,
        settings: settingsHash,
        system: { kind, access, model },
        reason,
        changed: isChanged ? nameChangedSettings(plan, arm) : undefined,
      };
    });
}

/** Writes the questions, the method and these series in one step. Hold the study's lock. */
export function record(plan: Plan, series: LedgerEntry[], amendment?: LineOf<'method'>['amendment']): void {
  const { history, method, ledger } = plan;
  const study = history.study ?? plan.id;
  storeQuestions(plan.runsDir, method, plan.set);
  storeScorers(plan.runsDir, plan.scorers);
  const entry: LedgerEntry = { type: 'method', study, method, amendment };
  const changed = amendment || !sameValue(history.method, method) ? [entry] : [];
  // After the first line, series come first: the runs that they supersede are then not touched by the method.
  ledger.append(...(history.method ? [...series, ...changed] : [entry, ...series]));
  plan.questionEdits = undefined;
}

/** Brings the ledger up to the study, so that runs can start. */
export function recordChanges(plan: Plan, restarts?: Restarts, carries: LedgerEntry[] = []): void {
  refuseUnamended(plan, restarts);
  record(plan, [...seriesEntries(plan, restarts), ...carries]);
}
