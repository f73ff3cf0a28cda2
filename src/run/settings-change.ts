import { sameValue } from '../digest/canonical.js';
import { asRecord } from '../digest/json.js';
import type { Settings } from '../schema/run.js';
import { readRunSettings } from './earlier-plan.js';
import type { ArmPlan, Plan } from './plan.js';

/** Settings whose own keys are tercet's or an API's. The keys of any other may be the author's private words. */
const OPENED = ['parameters', 'tools', 'gate'];

/** The settings of the arm's latest run that still has them. */
function readLastSettings(plan: Plan, arm: string): Settings | undefined {
  for (const run of plan.history.runsOf(arm).reverse()) {
    const stored = readRunSettings(plan, run);
    if (stored) return stored.settings;
  }
  return undefined;
}

export function listChangedKeys(before: unknown, after: unknown): string[] {
  const [was, is] = [asRecord(before), asRecord(after)];
  return Object.keys({ ...was, ...is })
    .filter((key) => !sameValue(was[key], is[key]))
    .sort();
}

function nameQuestionEdits({ questionEdits }: Plan): string | undefined {
  const counts = (['added', 'removed', 'reworded'] as const).flatMap((edit) =>
    questionEdits?.[edit] ? `${questionEdits[edit]} ${edit}` : [],
  );
  return counts.length > 0 ? `the questions (${counts.join(', ')})` : undefined;
}

/** Which measured settings differ from those of the arm's last run. Names are public, so no value is given. */
export function nameChangedSettings(plan: Plan, arm: ArmPlan): string[] {
  const last = readLastSettings(plan, arm.id);
  const edits = nameQuestionEdits(plan);
  if (!last) {
    const { kind, access, model } = arm.settings;
    const system = plan.history.seriesOf(arm.id)?.system;
    return system ? [...listChangedKeys(system, { kind, access, model }), ...(edits ? [edits] : [])] : [];
  }
  const names = listChangedKeys(last.arm, arm.settings).flatMap((key) =>
    OPENED.includes(key)
      ? listChangedKeys(last.arm[key], arm.settings[key]).map((inner) => `${key}.${inner}`)
      : key,
  );
  // Other columns give the same questions another hash.
  const isAskedAnew =
    last.asked !== JSON.parse(arm.settingsText).asked && (edits || !names.includes('columns'));
  return isAskedAnew ? [...names, edits ?? 'the questions'] : names;
}

/** Why a pending arm begins a new series. */
export function describeSettingsChange(plan: Plan, arm: ArmPlan): string {
  const names = nameChangedSettings(plan, arm);
  return `its measured settings changed${names.length > 0 ? `: ${names.join(', ')}` : ''}`;
}
