import { openChat, Unfinished } from '../arms/index.js';
import { parseJson } from '../digest/json.js';
import type { JudgeRequest, ScoreRequest } from '../editions/edition.js';
import type { Judgments } from '../grading/judgments.js';
import { Judgment } from '../schema/row.js';
import { storedLines } from '../store/files.js';
import { withinBudget } from './budget.js';
import type { Plan } from './plan.js';
import { workThrough } from './pool.js';
import { askScorer, type Errand } from './scoring.js';

/** Each line of a judgments.jsonl, where there is one. */
export async function* readJudgments(path: string): AsyncGenerator<Judgment> {
  for await (const lines of storedLines(path)) {
    for (const line of lines) {
      const judgment = Judgment.safeParse(parseJson(line)).data;
      if (judgment) yield judgment;
    }
  }
}

async function askJudge(
  plan: Plan,
  requests: JudgeRequest[],
  judgments: Judgments,
  { task, control, keep }: Errand,
): Promise<void> {
  const { grader } = plan.study;
  if (grader.kind !== 'judge' || requests.length === 0) return;
  const where = plan.file.place(['grader']);
  const client = withinBudget(openChat(grader, where), grader, control.budget);
  let done = 0;
  try {
    await workThrough({
      items: requests,
      concurrency: grader.concurrency,
      control,
      async work({ key, body }, signals) {
        const { at, ms, request, reply, error } = await client.send(
          body,
          { ...signals, run: 0, attempt() {} },
          'judge',
        );
        if (error) {
          const fix = 'Mend `grader`, then run the command again. The answers are kept.';
          throw new Unfinished({
            code: 'judge-failed',
            what: `The judge failed: ${error.message}`,
            where,
            fix,
          });
        }
        const judgment = { key, at, ms, request, reply };
        keep?.(judgment);
        judgments.add(judgment);
        control.onEvent?.({
          type: 'progress',
          study: plan.id,
          task: `${task}, judge`,
          done: ++done,
          total: requests.length,
        });
      },
    });
  } finally {
    await client.close();
  }
}

/** Asks the study's scorers and its judge, and adds their replies to `judgments`. */
export async function askGraders(
  plan: Plan,
  requests: (JudgeRequest | ScoreRequest)[],
  judgments: Judgments,
  errand: Errand,
): Promise<void> {
  for (const scorer of plan.scorers) {
    const own = requests.filter((one): one is ScoreRequest => 'scorer' in one && one.scorer === scorer.name);
    await askScorer(plan, scorer, own, judgments, errand);
  }
  await askJudge(
    plan,
    requests.filter((one) => 'body' in one),
    judgments,
    errand,
  );
}
