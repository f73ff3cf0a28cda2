import { sameValue } from '../digest/canonical.js';
import { TercetError } from '../schema/error.js';
import type { LedgerEntry, LineOf } from '../schema/ledger.js';
import { isPending, type Plan } from './plan.js';
import { storeQuestions } from './questions.js';

/** Arms that begin a new series by hand, each with its reason. */
export type Restarts = ReadonlyMap<string, string>;

export const pendingArms = (plan: Plan): string[] =>
  plan.arms.filter((arm) => isPending(plan, arm)).map(({ id }) => id);

/** Throws where the study has analytic changes that only an amendment may record. */
export function refuseUnamended(plan: Plan, restarts: Restarts = new Map()): void {
  const { changes } = plan.history.affectedBy(plan.method, [...pendingArms(plan), ...restarts.keys()]);
  if (changes.length === 0) return;
  throw new TercetError({
    code: 'needs-amendment',
    what: `The study differs from its ledger: ${changes.join('; ')}.`,
    where: plan.where,
    fix: `Undo the change, or raise \`version\` and run \`tercet regrade ${plan.id} --reason TEXT\`.`,
  });
}

export function seriesEntries(plan: Plan, restarts: Restarts = new Map()): LedgerEntry[] {
  return plan.arms
    .filter((arm) => isPending(plan, arm) || restarts.has(arm.id))
    .map(({ id, settingsHash, settings: { kind, access, model } }) => {
      const series = (plan.history.seriesOf(id)?.series ?? 0) + 1;
      const reason =
        restarts.get(id) ?? (series === 1 ? 'the first series' : 'its measured settings changed');
      return {
        type: 'series',
        arm: id,
        series,
        settings: settingsHash,
        system: { kind, access, model },
        reason,
      };
    });
}

/** Writes the questions, the method and these series in one step. Hold the study's lock. */
export function record(plan: Plan, series: LedgerEntry[], amendment?: LineOf<'method'>['amendment']): void {
  const { id: study, history, method, ledger } = plan;
  storeQuestions(plan.runsDir, method, plan.set);
  const entry: LedgerEntry = { type: 'method', study, method, amendment };
  const changed = amendment || !sameValue(history.method, method) ? [entry] : [];
  // After the first line, series come first: the runs that they supersede are then not touched by the method.
  ledger.append(...(history.method ? [...series, ...changed] : [entry, ...series]));
}

/** Brings the ledger up to the study, so that runs can start. */
export function recordChanges(plan: Plan, restarts?: Restarts): void {
  refuseUnamended(plan, restarts);
  record(plan, seriesEntries(plan, restarts));
}
