import { asRecord } from '../../digest/json.js';
import type { ReplyCall } from '../../editions/edition.js';
import type { ApiName } from '../../schema/arm.js';
import type { JsonObject } from '../../schema/basics.js';
import type { ToolSignature } from '../../schema/question.js';

export type Body = Record<string, unknown>;
/** A turn of plain text, as `{ role, content }`, or any other item of a conversation in the API's own shape. */
export type Item = object;
/** A turn of plain text, which every API can take. */
export interface Turn {
  role: 'user' | 'assistant';
  content: string;
}
export type AnsweredCall = ReplyCall & { id: string; result: string; isError: boolean };

/** The provider whose API this is. Its key goes to its own address alone. */
export interface Home {
  url: string;
  keyVariable: string;
  /** Its SDK reads an address from here, and tercet does not. */
  urlVariable: string;
  keyHeader: string;
  headers?: Record<string, string>;
}

/** Gathers a stream's events into the reply that the same call would give unstreamed. */
export interface Fold {
  /** True where the event is the last. */
  add(event: Body): boolean;
  /** Undefined where the stream broke off. */
  finish(): Body | undefined;
}

export interface Answering {
  /** The step limit's words, where these results are the last. */
  closing?: string;
  /** False in a series that began when only some keys of the model's turn were sent back. */
  isWholeTurn: boolean;
}

/**
 * All that differs between model APIs when asking. Requests and replies are read by the edition, under the same
 * name, since an audit must read them too.
 */
export interface Api {
  name: ApiName;

  home: Home;
  /** The root of the API, from the path of a `baseUrl` that has no last slash. */
  findRoot(path: string): string;
  /** A call's path, below the root. */
  locate(model: string, isStreamed: boolean): string;

  frame(model: string, items: Item[]): Body;
  /** Parameters that have chat completions' names get this API's. The rest stay as they are. */
  translate(parameters: Body): Body;
  /** Why the API would ignore or refuse a parameter that has chat completions' name, with what to do. */
  objectTo?(key: string, value: unknown, headers: Record<string, string>): string | undefined;
  /** Where the API needs an output budget. */
  defaultBudget?: number;
  /** Holds the reply to a schema. Without one, to any JSON object. */
  format(name: string, schema: JsonObject | undefined, isStrict: boolean): Body;
  hasFormat(parameters: Body): boolean;
  offer(tools: ToolSignature[]): object[];
  /** `isAlone`: no other tool is on offer. */
  force(name: string, isAlone: boolean): Body;
  /** Leaves the tools in the request, and allows no call. */
  forbidding: Body;
  /** The model's turn and the results of its calls, to add to the conversation. */
  answerCalls(reply: Body, calls: AnsweredCall[], how: Answering): Item[];

  /** What a streamed request adds. */
  streaming: Body;
  startFold(): Fold;

  /** Whether a body that holds no error is a finished reply. */
  isReply(body: Body): boolean;
  /** An error that sits where the answer would. */
  findInnerError?(body: Body): unknown;
  /** A tool call that the server turned down with an error, as the reply in which the model made it. */
  readRefusedCall?(body: Body): { reply: Body; objection: string } | undefined;
}

/** A conversation's first items. The last turn is the question. */
export const listItems = (system: string, turns: Turn[]): Item[] =>
  system ? [{ role: 'system', content: system }, ...turns] : turns;

/** For APIs that take the system prompt beside the conversation. */
export function splitSystem(items: Item[]): { system?: string; rest: Item[] } {
  const { role, content } = asRecord(items[0]);
  return role === 'system' ? { system: String(content), rest: items.slice(1) } : { rest: items };
}

/** The keys under which an API groups settings. */
const GROUPS = ['text', 'reasoning', 'output_config', 'generationConfig', 'thinkingConfig'];

/** As a spread, but a group of settings is added to, and an undefined value replaces nothing. */
export function mergeBodies(first: Body, second: Body): Body {
  const merged = { ...first };
  for (const [key, value] of Object.entries(second)) {
    const added = GROUPS.includes(key) && value ? mergeBodies(asRecord(first[key]), asRecord(value)) : value;
    const isEmptyGroup = GROUPS.includes(key) && Object.keys(asRecord(added)).length === 0;
    if (added !== undefined && !isEmptyGroup) merged[key] = added;
  }
  return merged;
}

export const listStops = (stop: unknown): unknown[] | undefined =>
  stop === undefined ? undefined : [stop].flat();

/** Some APIs refuse a user's turn after a tool's, so the step limit's words end the last result. */
export function closeResults(calls: AnsweredCall[], closing: string | undefined): AnsweredCall[] {
  return calls.map((call) =>
    closing && call === calls.at(-1) ? { ...call, result: `${call.result}\n\n${closing}` } : call,
  );
}
