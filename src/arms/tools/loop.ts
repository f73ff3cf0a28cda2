import { asRecord, asText, isRecord, parseJson } from '../../digest/json.js';
import type { Reply } from '../../editions/edition.js';
import type { JsonObject } from '../../schema/basics.js';
import type { Exchange, Usage } from '../../schema/row.js';
import type { ToolAccess } from '../../schema/tools.js';
import type { Body } from '../http/client.js';
import { bounded } from '../json-schema.js';
import type { AnsweredCall, Item } from '../model/dialect.js';
import { findOutputBudget } from '../model/parameters.js';
import { NO_TOOL } from '../model/prompt.js';
import type { Requests } from '../model/requests.js';
import { compile } from '../model/template.js';
import { isAnswerCall, readReply } from '../replies.js';
import type { ArmInput } from '../responder.js';
import { describeTool, type Offered, toolList } from './offer.js';
import type { ToolSession } from './toolbox.js';

/** One way of offering tools to a model. */
interface Via {
  opening: Item[];
  request(items: Item[]): Body;
  /** Carries out a turn's calls. `ready`: the model wants to be asked for its answer. Undefined: it gave one. */
  follow(reply: Reply, raw: unknown): Promise<{ items: Item[]; ready?: true } | undefined>;
}

/** Hosted APIs refuse a tool's name that has a dot, or is long. */
function wireNames(offered: Offered[]): Map<string, Offered> {
  const names = new Map<string, Offered>();
  for (const tool of offered) {
    let name = tool.name.replace(/[^\w-]/g, '_').slice(-64);
    while (names.has(name)) name = `${name.slice(-63)}_`;
    names.set(name, tool);
  }
  return names;
}

function native(asked: ArmInput, requests: Requests, access: ToolAccess, session: ToolSession): Via {
  const names = wireNames(session.offered);
  const tools = [...names].map(([name, tool]) => ({
    ...tool,
    name,
    description: describeTool(tool, access),
  }));
  return {
    opening: requests.opening(asked),
    request: (items) => requests.offer(items, tools),
    async follow({ calls }, raw) {
      if (calls.length === 0 || calls.every((call) => isAnswerCall(call, tools))) return undefined;
      const answered: AnsweredCall[] = [];
      for (const [at, call] of calls.entries()) {
        const args = call.arguments.trim() ? (parseJson(call.arguments) ?? call.arguments) : {};
        const result = isAnswerCall(call, tools)
          ? 'Error: Read the results of your other calls, then answer.'
          : (await session.call(names.get(call.name)?.name ?? call.name, args)).result;
        // Some servers refuse a conversation that holds arguments that are not JSON.
        const echoed = isRecord(args) ? call.arguments.trim() || '{}' : '{}';
        answered.push({
          ...call,
          arguments: echoed,
          id: call.id ?? `call_${session.calls.length}_${at}`,
          result,
        });
      }
      return { items: requests.dialect.results(raw, answered) };
    },
  };
}

function stepSchema(offered: Offered[], { think, maxLength }: ToolAccess): JsonObject {
  const step = (name: string, rest: JsonObject): JsonObject => {
    const properties = { ...(think && { thought: { type: 'string' } }), tool: { enum: [name] }, ...rest };
    return bounded({ type: 'object', properties, required: Object.keys(properties) }, maxLength);
  };
  return {
    anyOf: [...offered.map((tool) => step(tool.name, { arguments: tool.parameters })), step(NO_TOOL, {})],
  };
}

function viaJson(asked: ArmInput, requests: Requests, access: ToolAccess, session: ToolSession): Via {
  const schema = stepSchema(session.offered, access);
  return {
    opening: requests.opening(asked, toolList(session.offered, access)),
    request: (items) => requests.step(items, schema),
    async follow({ text }) {
      const visible = text.slice(text.lastIndexOf('</think>') + 1);
      const step = asRecord(parseJson(visible.slice(visible.indexOf('{'), visible.lastIndexOf('}') + 1)));
      const isBroken = !('tool' in step) && /\{\s*"(tool|thought)"\s*:/.test(visible);
      // A server that ignores the schema may answer at once.
      if (!('tool' in step) && !isBroken) return undefined;
      // A model copies its own white space and adds to it at each step, so its step goes back without any.
      const said = { role: 'assistant', content: isBroken ? text : JSON.stringify(step) };
      const name = isBroken ? (/"tool"\s*:\s*"([^"]*)"/.exec(visible)?.[1] ?? '') : asText(step.tool);
      if (name === NO_TOOL || (name === '' && !isBroken)) return { items: [said], ready: true };
      const { result } = await session.call(name, isBroken ? visible : (step.arguments ?? {}));
      const { result: heading, next } = requests.prompts.wording ?? {};
      return { items: [said, { role: 'user', content: `${heading} ${name}: ${result}\n\n${next}` }] };
    },
  };
}

/** A turn that was cut off ends the row, so that the check on truncation sees it. */
function isCut(reply: Reply, request: unknown): boolean {
  const budget = findOutputBudget(asRecord(request)) ?? Number.POSITIVE_INFINITY;
  return (
    reply.finish === 'length' || reply.finish === 'content_filter' || (reply.usage.output ?? 0) >= budget
  );
}

/** Adds the user's words. After a result they replace its ending: many chat templates need roles to alternate. */
function saying(items: Item[], words: string, inPlaceOf = ''): Item[] {
  const last = asRecord(items.at(-1));
  if (last.role !== 'user') return [...items, { role: 'user', content: words }];
  const said = asText(last.content);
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

/** Think, call, read, answer. After `maxSteps` turns with calls, the model gets one more without tools. */
export async function runLoop(
  asked: ArmInput,
  requests: Requests,
  session: ToolSession,
  send: (body: Body) => Promise<Exchange>,
): Promise<Exchange> {
  const { plan, prompts } = requests;
  if (!plan || !prompts.wording) throw new Error('The arm has no tools.');
  const via = (plan.access.via === 'json' ? viaJson : native)(asked, requests, plan.access, session);
  const turns: Exchange[] = [];
  let items = via.opening;
  if (session.offered.length === 0) return joined(turns, await send(requests.answer(items)), session);
  const conclude = async (template = ''): Promise<Exchange> =>
    joined(
      turns,
      await send(requests.answer(saying(items, compile(template)(asked), prompts.wording?.next))),
      session,
    );

  while (turns.length < plan.access.maxSteps) {
    const turn = await send(via.request(items));
    const reply = readReply(turn.protocol, turn.reply);
    const next = turn.error || isCut(reply, turn.request) ? undefined : await via.follow(reply, turn.reply);
    if (!next) return joined(turns, turn, session);
    turns.push(turn);
    items = [...items, ...next.items];
    if (next.ready) return conclude(prompts.wording.answer);
  }
  return { ...(await conclude(prompts.wording.limit)), stepLimit: true };
}
