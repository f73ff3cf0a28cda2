import { isTooDeepJson } from '../../digest/depth.js';
import { asRecord, asText, isRecord, parseJson } from '../../digest/json.js';
import type { Reply } from '../../editions/edition.js';
import type { JsonObject } from '../../schema/basics.js';
import type { ToolAccess } from '../../schema/tools.js';
import { bounded } from '../json-schema.js';
import { NO_TOOL } from '../model/prompt.js';
import type { Requests } from '../model/requests.js';
import type { AnsweredCall, Body, Item } from '../protocols/api.js';
import { isAnswerCall } from '../replies.js';
import type { ArmInput } from '../responder.js';
import { describeTool, type Offered, toolList } from './offer.js';
import type { ToolSession } from './toolbox.js';

export interface Step {
  reply: Reply;
  raw: Body;
  /** Why the server turned the model's call down. */
  objection?: string;
}

export interface Followed {
  items: Item[];
  /** The model wants to be asked for its answer. */
  ready?: true;
  /** The request for the answer at the step limit, where it is not the one that offers no tools. */
  conclude?(before: Item[], closing: string): Body;
}

/** One way of offering tools to a model. */
export interface Via {
  opening: Item[];
  request(items: Item[]): Body;
  asksForTool(reply: Reply): boolean;
  /** Carries out a turn's calls. Undefined where the model gave its answer. */
  follow(step: Step): Promise<Followed | undefined>;
}

const parseShallow = (text: string): unknown => (isTooDeepJson(text) ? undefined : parseJson(text));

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

export function native(asked: ArmInput, requests: Requests, access: ToolAccess, session: ToolSession): Via {
  const { api, isHosted: isWholeTurn } = requests;
  const names = wireNames(session.offered);
  const tools = [...names].map(([name, tool]) => ({
    ...tool,
    name,
    description: describeTool(tool, access),
  }));
  const asksForTool = ({ calls }: Reply): boolean => calls.some((call) => !isAnswerCall(call, tools));
  return {
    opening: requests.opening(asked),
    request: (items) => requests.offer(items, tools),
    asksForTool,
    async follow({ reply, raw, objection }) {
      if (objection === undefined && !asksForTool(reply)) return undefined;
      const answered: AnsweredCall[] = [];
      for (const [at, call] of reply.calls.entries()) {
        const args = call.arguments.trim() ? (parseShallow(call.arguments) ?? call.arguments) : {};
        const early = objection ?? 'Read the results of your other calls, then answer.';
        const { result, error } = isAnswerCall(call, tools)
          ? { result: `Error: ${early}`, error: true }
          : await session.call(names.get(call.name)?.name ?? call.name, args, objection);
        // Some servers refuse a conversation that holds arguments that are not JSON.
        const echoed = isRecord(args) && objection === undefined ? call.arguments.trim() || '{}' : '{}';
        const id = call.id ?? `call_${session.calls.length}_${at}`;
        answered.push({ ...call, arguments: echoed, id, result, isError: Boolean(error) });
      }
      const conclude = (before: Item[], closing: string): Body =>
        requests.conclude([...before, ...api.answerCalls(raw, answered, { isWholeTurn, closing })], tools);
      return {
        items: api.answerCalls(raw, answered, { isWholeTurn }),
        conclude: isWholeTurn ? conclude : undefined,
      };
    },
  };
}

/** `isFlat`: hosted APIs want an object at the root, though it cannot tie a tool's name to its arguments. */
function stepSchema(offered: Offered[], { think, maxLength }: ToolAccess, isFlat: boolean): JsonObject {
  const step = (tool: JsonObject, rest: JsonObject): JsonObject => {
    const properties = { ...(think && { thought: { type: 'string' } }), tool, ...rest };
    return bounded({ type: 'object', properties, required: Object.keys(properties) }, maxLength);
  };
  if (isFlat) {
    const shapes = [...offered.map(({ parameters }) => parameters), { type: 'object', required: [] }];
    const names = [...offered.map(({ name }) => name), NO_TOOL];
    const longest = Math.max(maxLength, ...names.map((name) => name.length));
    return step({ type: 'string', enum: names, maxLength: longest }, { arguments: { anyOf: shapes } });
  }
  const calls = offered.map(({ name, parameters }) => step({ enum: [name] }, { arguments: parameters }));
  return { anyOf: [...calls, step({ enum: [NO_TOOL] }, {})] };
}

export function viaJson(asked: ArmInput, requests: Requests, access: ToolAccess, session: ToolSession): Via {
  const schema = stepSchema(session.offered, access, requests.isHosted);
  return {
    opening: requests.opening(asked, toolList(session.offered, access)),
    request: (items) => requests.step(items, schema),
    asksForTool: () => false,
    async follow({ reply: { text } }) {
      const visible = text.slice(text.lastIndexOf('</think>') + 1);
      const step = asRecord(parseShallow(visible.slice(visible.indexOf('{'), visible.lastIndexOf('}') + 1)));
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
