import { isRecord } from '../../../digest/json.js';
import type { Edition, Grader, Rules, RunContext } from '../../../editions/edition.js';
import {
  guessOptions,
  guessTask,
  makeRecall,
  type Task,
  toTraceable,
} from '../../../editions/guess-calls.js';
import type { Question } from '../../../schema/question.js';
import type { ResponseRow } from '../../../schema/row.js';
import type { RulesThread } from '../../threads.js';
import type { Job, Result } from './job.js';

/** A thread has less memory than this one, so a longer answer and record stay here. */
const MOST_CHARACTERS = 200_000;

/** A task, and its result once `done` has settled. */
interface Order {
  task: Task;
  done?: Promise<void>;
  result?: Result;
}

/** Rows that the threads are working on. */
export interface Sent {
  done: Promise<unknown>;
  /** Call it before the row at this place is graded. */
  turnTo(at: number): void;
}

/** Equal, member for member. One that is undefined counts as absent. */
function isAlike(one: unknown, other: unknown): boolean {
  if (one === other) return true;
  if (Array.isArray(one) && Array.isArray(other))
    return one.length === other.length && one.every((item, at) => isAlike(item, other[at]));
  if (!isRecord(one) || !isRecord(other)) return false;
  for (const key in one) if (!isAlike(one[key], other[key])) return false;
  for (const key in other) if (one[key] === undefined && other[key] !== undefined) return false;
  return true;
}

/**
 * An edition's rules, whose work other threads may have done ahead. `send` only guesses at what a row will ask of
 * them. A result is used for the very arguments that it was made from, and any other call is worked out here.
 * So a wrong guess, or a thread that fails, costs time and changes nothing.
 */
export class SharedRules {
  readonly edition: Edition;
  /** That of the row which is being graded. */
  private current: Order | undefined;
  private readonly setting: Omit<Job, 'tasks'>;
  private readonly recall = makeRecall<Order>();

  constructor(
    { edition, grading }: Grader,
    private readonly threads: RulesThread[],
  ) {
    const how = grading.kind === 'exact' ? 'gradeExact' : 'grade';
    const options = guessOptions(grading);
    const own = edition.rules;
    const grade: Rules['grade'] = (row, given) => {
      const { task, result } = this.current ?? {};
      const isDone = result && isAlike(row, task?.row) && isAlike(given, options);
      return isDone ? result.grade : own[how](row, given);
    };
    const traceToRecord: Rules['traceToRecord'] = (...given) => {
      const { task, result: { trace } = {} } = this.current ?? {};
      const isDone = task && trace !== undefined && isAlike(given, [toTraceable(task), task.record, options]);
      return isDone ? trace : own.traceToRecord(...given);
    };
    this.setting = { edition: edition.number, how, options };
    this.edition = { ...edition, rules: { ...own, [how]: grade, traceToRecord } };
  }

  private guess(question: Question, row: ResponseRow, { arm }: RunContext): Order | undefined {
    try {
      const task = guessTask(question, row, arm, this.edition);
      const { record, calculation, quotes } = task;
      const texts = [task.row.response, calculation ?? '', ...quotes, ...record];
      if (texts.reduce((sum, { length }) => sum + length, 0) > MOST_CHARACTERS) return undefined;
      // Runs often give one answer. A record that was retrieved may be large, and is not kept.
      if (record.some((passage) => passage !== question.context)) return { task };
      const inputs = [question, record.length, calculation, ...quotes];
      return this.recall(question.question, task.row.response, inputs, () => ({ task }));
    } catch {
      // The assessor may never read this reply, as when its question is answered twice.
      return undefined;
    }
  }

  /** A question always goes to one thread, where what is worked out of it serves every run. */
  send(rows: (ResponseRow | undefined)[], context: RunContext): Sent {
    const { questions, indexOfId } = context.set;
    const shares = this.threads.map(() => new Set<Order>());
    const orders = rows.map((row) => {
      const index = (row && indexOfId.get(row.id)) ?? -1;
      const question = questions[index];
      const order = row && question && this.guess(question, row, context);
      if (order && !order.done) shares[index % shares.length]?.add(order);
      return order;
    });
    for (const [at, thread] of this.threads.entries()) {
      const share = [...(shares[at] ?? [])];
      if (share.length === 0) continue;
      const done = thread.run({ ...this.setting, tasks: share.map(({ task }) => task) }).then((results) => {
        for (const [place, order] of share.entries()) order.result = results?.[place];
      });
      for (const order of share) order.done = done;
    }
    return {
      done: Promise.all(new Set(orders.map((order) => order?.done))),
      turnTo: (at) => {
        this.current = orders[at];
      },
    };
  }
}

export type Share = (grader: Grader) => SharedRules | undefined;

/** Runs that are graded alike get the same rules, since results are remembered by the rules that gave them. */
export function makeShare(threads: RulesThread[]): Share {
  const made = new Map<Edition, { grading: Grader['grading']; shared: SharedRules }>();
  return (grader) => {
    const { edition, grading } = grader;
    if (threads.length > 0 && made.get(edition)?.grading !== grading)
      made.set(edition, { grading, shared: new SharedRules(grader, threads) });
    return made.get(edition)?.shared;
  };
}
