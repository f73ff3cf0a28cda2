import { openChat, Unfinished } from '../arms/index.js';
import { parseJson } from '../digest/json.js';
import type { JudgeRequest } from '../editions/edition.js';
import { Judgment } from '../schema/row.js';
import { storedLines } from '../store/files.js';
import type { Control } from './control.js';
import type { Plan } from './plan.js';
import { workThrough } from './pool.js';

/** Each line of a judgments.jsonl, where there is one. */
export async function* readJudgments(path: string): AsyncGenerator<Judgment> {
  for await (const lines of storedLines(path)) {
    for (const line of lines) {
      const judgment = Judgment.safeParse(parseJson(line)).data;
      if (judgment) yield judgment;
    }
  }
}

/** Asks the study's judge, and adds the word of each reply to `judged`. */
export async function askJudge(
  plan: Plan,
  requests: JudgeRequest[],
  judged: Map<string, string>,
  { task, control, keep }: { task: string; control: Control; keep?(judgment: Judgment): void },
): Promise<void> {
  const { grader } = plan.study;
  if (grader.kind !== 'judge' || requests.length === 0) return;
  const where = plan.file.place(['grader']);
  const client = openChat(grader, where);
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
        keep?.({ key, at, ms, request, reply });
        judged.set(key, plan.edition.judge.readWord(reply));
        control.onEvent?.({ type: 'progress', study: plan.id, task, done: ++done, total: requests.length });
      },
    });
  } finally {
    await client.close();
  }
}
