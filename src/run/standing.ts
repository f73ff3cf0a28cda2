import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  decideGate,
  type Gated,
  type GateInput,
  gateStudy,
  type Outcomes,
  storedOutcomes,
} from '../claims/gate.js';
import { sameValue } from '../digest/canonical.js';
import { digestChunks } from '../digest/lines.js';
import { short } from '../digest/sha256.js';
import { type AssessmentRecord, isOpen, type RunRecord } from '../ledger/history.js';
import { Manifest } from '../schema/run.js';
import type { Standing } from '../schema/standing.js';
import { parseStored } from '../schema/stored.js';
import type { OutcomeTable } from '../sealed/outcome-table.js';
import { commitmentsPath } from '../sealed/question-set.js';
import { errorCode, openIn, readStored } from '../store/files.js';
import { loadStudy } from '../store/workspace.js';
import { listChanges, pendingArms } from './changes.js';
import { recallTable } from './grading-pass.js';
import { readStoredRows } from './losses.js';
import { type Plan, planStudy } from './plan.js';
import { nameChangedSettings } from './settings-change.js';

/** What is wrong with the files of a sealed run, of its amendments and of its questions' commitments. */
export async function findDamage(runsDir: string, run: RunRecord): Promise<string[]> {
  const found: string[] = [];
  const matches = async (path: string, expected: string): Promise<boolean> => {
    try {
      const { sha256 } = await digestChunks(readStored(join(runsDir, path)));
      if (sha256 === expected) return true;
      found.push(`${path} has the hash ${short(sha256)}, and was sealed as ${short(expected)}`);
    } catch (error) {
      if (errorCode(error) !== 'ENOENT' && errorCode(error) !== 'damaged-file') throw error;
      found.push(`${path} is ${errorCode(error) === 'ENOENT' ? 'missing' : 'damaged'}`);
    }
    return false;
  };
  const path = `${run.id}/manifest.json`;
  if (!run.seal || !(await matches(path, run.seal.sha256))) return found;
  const manifest = parseStored(Manifest, readFileSync(join(runsDir, path), 'utf8'), path);
  for (const { folder, files = manifest.files, method } of run.assessments) {
    for (const [name, { sha256 }] of Object.entries(files)) await matches(`${folder}/${name}`, sha256);
    await matches(commitmentsPath(method), method.questions.commitments.sha256);
  }
  return found;
}

/** Hashes every sealed file again, and compares the study with its ledger. */
export async function readStanding(plan: Plan): Promise<Standing> {
  const { history, method } = plan;
  const pending = pendingArms(plan);
  const damaged: Standing['damaged'] = {};
  for (const run of history.runs.values()) {
    const loss = isOpen(run) ? (await readStoredRows(plan, run)).loss : undefined;
    const found = loss ? [loss] : await findDamage(plan.runsDir, run);
    if (found.length > 0) damaged[run.id] = found;
  }
  const changed = plan.arms
    .filter(({ id }) => pending.includes(id) && history.runsOf(id).length > 0)
    .map((arm) => [arm.id, nameChangedSettings(plan, arm)]);
  const recorded = history.method?.expectations ?? [];
  return {
    pending,
    differs: listChanges(plan).changes,
    changed: changed.length > 0 ? Object.fromEntries(changed) : undefined,
    damaged,
    expectations: method.expectations.filter((one) => !recorded.some((other) => sameValue(one, other))),
    prices: Object.fromEntries(plan.arms.flatMap(({ id, arm }) => (arm.prices ? [[id, arm.prices]] : []))),
    requireReview: plan.study.requireReview || undefined,
  };
}

/** What is published and what is withheld. Its report has no claims or counts. */
export interface DecidedStudy extends Pick<Gated, 'report'> {
  plan: Plan;
  standing: Standing;
}

export type GatedStudy = DecidedStudy & Gated;

function openOutcomes(plan: Plan): Outcomes {
  const stored = storedOutcomes(openIn(plan.runsDir), plan.runsWhere);
  const table = async (assessment: AssessmentRecord): Promise<OutcomeTable> => {
    const isInOrder = sameValue(assessment.method.questions, plan.method.questions);
    return (isInOrder && recallTable(plan, assessment.folder)) || stored.table(assessment);
  };
  return { ...stored, table };
}

export async function decideStudy(plan: Plan, standing: Standing, isDraft = false): Promise<DecidedStudy> {
  const { id, history } = plan;
  const { report } = await decideGate({ id, history, standing, outcomes: openOutcomes(plan), isDraft });
  return { plan, standing, report };
}

export async function gatePlan(plan: Plan, view: GateInput['view'], known?: Standing): Promise<GatedStudy> {
  const { id, history } = plan;
  const standing = known ?? (await readStanding(plan));
  return {
    ...(await gateStudy({ id, history, standing, outcomes: openOutcomes(plan), view })),
    plan,
    standing,
  };
}

export async function gateWorkspace(root: string, id: string, view: GateInput['view']): Promise<GatedStudy> {
  return gatePlan(await planStudy(await loadStudy(root, id)), view);
}
