import { asRecord } from '../../digest/json.js';
import type { Reply } from '../../editions/edition.js';
import type { Exchange, Usage } from '../../schema/row.js';
import { findOutputBudget } from '../model/parameters.js';
import type { Requests } from '../model/requests.js';
import { compile } from '../model/template.js';
import type { Api, Body, Item } from '../protocols/api.js';
import { readReply } from '../replies.js';
import type { ArmInput } from '../responder.js';
import type { ToolSession } from './toolbox.js';
import { native, type Step, viaJson } from './via.js';

function isCut({ isCutOff, usage: { output = 0 }, hiddenOutput = 0 }: Reply, request: unknown): boolean {
  const budget = findOutputBudget(asRecord(request)) ?? Number.POSITIVE_INFINITY;
  return isCutOff || output === budget || output - hiddenOutput >= budget;
}

/** Undefined for a turn that failed or was cut off. It ends the row, so that the checks see it. */
function readStep(api: Api, { error, request, reply: given }: Exchange): Step | undefined {
  const refused = error && api.readRefusedCall?.(asRecord(given));
  if (error && !refused) return undefined;
  const raw = refused?.reply ?? asRecord(given);
  const reply = readReply(api.name, raw);
  return isCut(reply, request) ? undefined : { reply, raw, objection: refused?.objection };
}

/** Adds the user's words. After a result they replace its ending: many chat templates need roles to alternate. */
function saying(items: Item[], words: string, inPlaceOf = ''): Item[] {
  const last = asRecord(items.at(-1));
  const said = last.content;
  if (last.role !== 'user' || typeof said !== 'string') return [...items, { role: 'user', content: words }];
  return [
    ...items.slice(0, -1),
    { role: 'user', content: said.slice(0, said.length - inPlaceOf.length) + words },
  ];
}

function joined(turns: Exchange[], last: Exchange, { calls }: ToolSession): Exchange {
  const all = [...turns, last];
  const usage: Usage = {};
  for (const key of ['input', 'output'] as const) {
    const counts = all.flatMap((turn) => turn.usage?.[key] ?? []);
    if (counts.length > 0) usage[key] = counts.reduce((sum, count) => sum + count);
  }
  return {
    ...last,
    at: (turns[0] ?? last).at,
    ms: Math.round(all.reduce((sum, turn) => sum + (turn.ms ?? 0), 0) * 100) / 100,
    turns: turns.length > 0 ? turns.map(({ request, reply }) => ({ request, reply })) : undefined,
    calls,
    usage: Object.keys(usage).length > 0 ? usage : undefined,
    cacheHit: all.find((turn) => turn.cacheHit)?.cacheHit,
  };
}

/** Think, call, read, answer. After `maxSteps` turns with calls, the model gets one more in which it may call none. */
export async function runLoop(
  asked: ArmInput,
  requests: Requests,
  session: ToolSession,
  send: (body: Body) => Promise<Exchange>,
): Promise<Exchange> {
  const { api, plan, prompts } = requests;
  if (!plan || !prompts.wording) throw new Error('The arm has no tools.');
  const via = (plan.access.via === 'json' ? viaJson : native)(asked, requests, plan.access, session);
  const turns: Exchange[] = [];
  let items = via.opening;
  if (session.offered.length === 0) return joined(turns, await send(requests.answer(items)), session);
  const askWithoutTools = (words: string): Promise<Exchange> =>
    send(requests.answer(saying(items, words, prompts.wording?.next)));

  const limit = compile(prompts.wording.limit)(asked);
  let closing: (() => Body) | undefined;
  while (turns.length < plan.access.maxSteps) {
    const turn = await send(via.request(items));
    const step = readStep(api, turn);
    const next = step && (await via.follow(step));
    if (!next) return joined(turns, turn, session);
    turns.push(turn);
    closing = next.conclude?.bind(undefined, items, limit);
    items = [...items, ...next.items];
    if (next.ready)
      return joined(turns, await askWithoutTools(compile(prompts.wording.answer ?? '')(asked)), session);
  }
  if (closing) {
    const turn = await send(closing());
    const step = readStep(api, turn);
    // Some servers ignore the ban, as Ollama does. They take a request without tools.
    const isIgnored = step && (step.objection !== undefined || via.asksForTool(step.reply));
    if (!isIgnored) return { ...joined(turns, turn, session), stepLimit: true };
    turns.push(turn);
  }
  return { ...joined(turns, await askWithoutTools(limit), session), stepLimit: true };
}
