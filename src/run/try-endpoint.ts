import { join } from 'node:path';
import { parseJson } from '../digest/json.js';
import type { Question } from '../schema/question.js';
import { type Exchange, ResponseRow } from '../schema/row.js';
import { storedLines } from '../store/files.js';
import type { OpenRun } from './open-run.js';
import { findRefusal, type Refusals, recordRefused } from './refusals.js';

export interface Trying {
  open: OpenRun;
  refusals: Refusals;
  /** The questions that this command has not yet sent. */
  listUnsent(): Question[];
  /** Asks a question out of its turn, and keeps what comes as any other reply. Gives whether it was answered. */
  askEarly(question: Question): Promise<boolean>;
  /** Makes a call, and keeps nothing. */
  send(question: Question): Promise<Exchange>;
}

async function findAnswered({ folder, plan }: OpenRun): Promise<Question | undefined> {
  for await (const lines of storedLines(join(folder, 'responses.jsonl'))) {
    for (const line of lines) {
      const row = ResponseRow.safeParse(parseJson(line)).data;
      if (row && !row.error && !findRefusal(row))
        return plan.set.questions[plan.set.indexOfId.get(row.id) ?? -1];
    }
  }
  return undefined;
}

const measure = ({ question, context = '' }: Question): number => question.length + context.length;

/** Neighbours in a file may share a fault. So the shortest question is tried, then the middle one and the last. */
const PICKS: ((unsent: Question[]) => Question | undefined)[] = [
  (unsent) => unsent.toSorted((a, b) => measure(a) - measure(b))[0],
  (unsent) => unsent[unsent.length >> 1],
  (unsent) => unsent.at(-1),
];

/** Finds out whether the endpoint refuses every call, and throws Unfinished if it does. */
export async function tryEndpoint({ open, refusals, listUnsent, askEarly, send }: Trying): Promise<void> {
  for (const pick of (await findAnswered(open)) ? [] : PICKS) {
    const question = pick(listUnsent());
    if (question && (await askEarly(question))) return;
  }
  // A slower call may have been answered in the meantime.
  const answered = await findAnswered(open);
  if (!answered) {
    const stop = refusals.blameEndpoint();
    if (stop) throw stop;
    return;
  }
  // Only a question that has worked can show that the endpoint has changed. Its first answer stands.
  const ticket = refusals.begin();
  const exchange = await send(answered);
  const refusal = findRefusal(exchange);
  if (refusal) {
    recordRefused(open, answered.id, exchange, refusal);
    throw refusals.blameEndpoint(refusal);
  }
  const error =
    'Sent again to learn whether the endpoint still answers. It does, and this reply was not kept.';
  open.attempt({ id: answered.id, at: exchange.at, ms: exchange.ms ?? 0, error });
  refusals.clear(ticket);
}
