import { openArm } from '../arms/index.js';
import { type AssessedRow, Assessor } from '../grading/assessor.js';
import { Judgments } from '../grading/judgments.js';
import { buildRunContext } from '../grading/run-context.js';
import type { CheckResult } from '../schema/check.js';
import { buildRoster, countedIndexes, questionSet } from '../sealed/question-set.js';
import { askWithin } from './budget.js';
import { findAffected, record } from './changes.js';
import { type Collecting, toArmInput } from './collect.js';
import { askGraders } from './judging.js';
import type { ArmPlan, Plan } from './plan.js';
import { workThrough } from './pool.js';
import { watchPassages } from './unread-passages.js';

export interface Trial {
  rows: AssessedRow[];
  /** The checks that a real run would have failed. */
  failed: CheckResult[];
}

/** Asks an arm a few questions. The ledger notes it; no answer is stored, and no series begins. */
export async function tryArm(plan: Plan, arm: ArmPlan, limit: number, options: Collecting): Promise<Trial> {
  const { method, set } = plan;
  const counted = countedIndexes(set);
  const chosen = new Set(counted.slice(0, limit));
  const questions = set.questions.filter((_, index) => chosen.has(index));
  const commitments = set.commitments.filter((_, index) => chosen.has(index));

  const responder = await openArm(arm.context);
  const ask = watchPassages(plan, arm, askWithin(options.budget, arm, responder));
  const lines = new Map<string, string>();
  try {
    // Expectations count as stated in advance only if the ledger has them before this.
    if (findAffected(plan, []).changes.length === 0) record(plan, []);
    plan.ledger.append({ type: 'trial', arm: arm.id, questions: questions.length });
    await workThrough({
      items: questions,
      concurrency: arm.arm.concurrency,
      control: options,
      async work(question, signals) {
        const exchange = await ask(toArmInput(question, arm.settings), { ...signals, run: 0, attempt() {} });
        lines.set(question.id, JSON.stringify({ id: question.id, salt: question.salt, ...exchange }));
        const task = `${arm.id}, trial`;
        options.onEvent?.({
          type: 'progress',
          study: plan.id,
          task,
          done: lines.size,
          total: questions.length,
        });
      },
    });
  } finally {
    await responder.close();
  }

  const judgments = new Judgments(plan.edition, method.scorers);
  const context = await buildRunContext({
    method,
    judgments,
    armId: arm.id,
    arm: arm.settings,
    settingsHash: arm.settingsHash,
    set: questionSet(buildRoster(commitments), questions),
  });
  for (;;) {
    const assessor = new Assessor(context);
    const rows = questions.flatMap(({ id }) => assessor.add(lines.get(id) ?? '') ?? []);
    const { checks, awaited } = assessor.finish();
    const failed = checks.filter(({ id, status }) => status === 'failed' && id !== 'registered');
    if (awaited.size === 0) return { rows, failed };
    await askGraders(plan, [...awaited.values()], judgments, { task: arm.id, control: options });
  }
}
