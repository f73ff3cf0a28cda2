import { openClient } from '../http/client.js';
import type { Requests } from '../model/requests.js';
import { type Asking, Unfinished } from '../responder.js';

const TRIAL = { items: [{ role: 'user', content: 'Say OK.' }], budget: 16, seconds: 60 };
const known = new WeakMap<Requests, boolean>();

async function tryBudgetKey({ arm, api }: Requests, where: string, asking: Asking): Promise<boolean> {
  const client = openClient({ ...arm, retries: 0, timeoutSeconds: TRIAL.seconds }, where);
  let isRefused = false;
  const attempt: Asking['attempt'] = ({ waitMs }) => {
    // With no retries, only a switch of keys is followed by another call.
    isRefused ||= waitMs === 0;
  };
  try {
    const body = { ...api.frame(arm.model, TRIAL.items), max_tokens: TRIAL.budget };
    await client.send(body, { ...asking, attempt, bookLost: undefined }, 'trial');
  } catch (error) {
    // A server may take batches alone. The batch itself then shows what is wrong.
    if (!(error instanceof Unfinished)) throw error;
  } finally {
    await client.close();
  }
  return isRefused;
}

/** Whether the model refuses `max_tokens`. One direct call finds out what a batch would take a day to. */
export async function needsNewBudgetKey(requests: Requests, where: string, asking: Asking): Promise<boolean> {
  if (requests.api.name !== 'chat' || !('max_tokens' in requests.answer([]))) return false;
  const found = known.get(requests) ?? (await tryBudgetKey(requests, where, asking));
  known.set(requests, found);
  return found;
}
