import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { digestChunks } from '../digest/lines.js';
import { sha256 } from '../digest/sha256.js';
import { type EarlierSeries, withQuestions } from '../ledger/earlier-series.js';
import type { RunRecord } from '../ledger/history.js';
import type { Method } from '../schema/method.js';
import { Settings } from '../schema/run.js';
import { amendQuestions, digestQuestions } from '../sealed/earlier-questions.js';
import { readQuestionSet } from '../sealed/question-changes.js';
import { commitmentsPath, type QuestionSet, questionsPath } from '../sealed/question-set.js';
import { isStored, openIn, readStored } from '../store/files.js';
import type { ArmPlan, Plan } from './plan.js';

/** The study and an arm as one series has them, which may no longer be as study.yaml does. */
export interface SeriesPlan {
  plan: Plan;
  arm: ArmPlan;
}

/** Undefined where the file is missing or changed. */
export function readRunSettings(
  { runsDir }: Pick<Plan, 'runsDir'>,
  { id, start }: RunRecord,
): { text: string; settings: Settings } | undefined {
  const path = join(runsDir, id, 'settings.json');
  const text = existsSync(path) ? readFileSync(path, 'utf8') : '';
  return sha256(text) === start.settings ? { text, settings: Settings.parse(JSON.parse(text)) } : undefined;
}

/** Undefined where either file is missing or changed. */
export async function readStoredSet(
  { runsDir }: Pick<Plan, 'runsDir'>,
  method: Method,
): Promise<QuestionSet | undefined> {
  const { text, commitments } = method.questions;
  const hashes = { [questionsPath(method)]: text.sha256, [commitmentsPath(method)]: commitments.sha256 };
  for (const [below, hash] of Object.entries(hashes)) {
    const path = join(runsDir, below);
    if (!isStored(path) || (await digestChunks(readStored(path))).sha256 !== hash) return undefined;
  }
  return readQuestionSet({ has: () => true, open: openIn(runsDir) }, method);
}

/** The arm with the measured settings that this run was made with. */
export function restoreArm(plan: Plan, run: RunRecord): ArmPlan | undefined {
  const stored = readRunSettings(plan, run);
  const arm = plan.arms.find(({ id }) => id === run.arm);
  if (!arm || !stored) return undefined;
  return {
    ...arm,
    settings: stored.settings.arm,
    settingsText: stored.text,
    settingsHash: run.start.settings,
  };
}

/** What an amendment regrades an earlier series with. Undefined where its questions or settings are damaged. */
export async function planEarlier(
  plan: Plan,
  { runs, own, method }: EarlierSeries,
): Promise<SeriesPlan | undefined> {
  const arm = runs.map((run) => restoreArm(plan, run)).find(Boolean);
  const stored = await readStoredSet(plan, own);
  if (!arm || !stored) return undefined;
  const set = amendQuestions(stored, plan.set, plan.method, arm.settings.columns);
  return { arm, plan: { ...plan, set, method: withQuestions(method, digestQuestions(set)) } };
}
