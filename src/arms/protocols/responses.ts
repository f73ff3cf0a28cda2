import type { ResponseCreateParamsStreaming as ResponsesBody } from 'openai/resources/responses/responses';
import { asList, asRecord, asText } from '../../digest/json.js';
import { type AnsweredCall, type Api, type Body, closeResults, type Fold, mergeBodies } from './api.js';
import { findOpenAiRoot, OPENAI } from './chat.js';

type Keys = Partial<Record<keyof ResponsesBody, unknown>>;

/** The last event holds the whole reply, though some servers leave out the items that they have sent. */
function startFold(): Fold {
  const items: unknown[] = [];
  let reply: Body | undefined;
  return {
    add({ type, item, response }) {
      if (type === 'response.output_item.done') items.push(item);
      if (!/^response\.(completed|incomplete|failed)$/.test(asText(type))) return false;
      reply = asRecord(response);
      return true;
    },
    finish: () => (reply && asList(reply.output).length === 0 ? { ...reply, output: items } : reply),
  };
}

/** Some servers refuse a conversation that holds arguments that are not JSON. */
function mendArguments(item: Body, calls: AnsweredCall[]): Body {
  const call = item.type === 'function_call' && calls.find(({ id }) => id === item.call_id);
  return call && call.arguments === '{}' ? { ...item, arguments: call.arguments } : item;
}

export const responses: Api = {
  name: 'responses',
  home: OPENAI,
  findRoot: findOpenAiRoot,
  locate: () => '/responses',

  frame: (model, input) => ({ model, input }) satisfies Keys,
  translate: ({ max_tokens, max_completion_tokens, reasoning_effort, ...rest }) =>
    mergeBodies(rest, {
      max_output_tokens: max_tokens ?? max_completion_tokens,
      reasoning: { effort: reasoning_effort },
    } satisfies Keys),
  format: (name, schema, strict): Pick<ResponsesBody, 'text'> => ({
    text: { format: schema ? { type: 'json_schema', strict, name, schema } : { type: 'json_object' } },
  }),
  hasFormat: (parameters) => Boolean(parameters.response_format || asRecord(parameters.text).format),
  offer: (tools): NonNullable<ResponsesBody['tools']> =>
    tools.map(({ name, description, parameters }) => ({
      type: 'function',
      name,
      description,
      parameters,
      strict: false,
    })),
  force: (name): Pick<ResponsesBody, 'tool_choice'> => ({ tool_choice: { type: 'function', name } }),
  forbidding: { tool_choice: 'none' } satisfies Partial<ResponsesBody>,
  answerCalls: (reply, calls, { closing, isWholeTurn }) => [
    ...asList(reply.output)
      .map(asRecord)
      .map((item) => (isWholeTurn ? mendArguments(item, calls) : item)),
    ...closeResults(calls, closing).map(({ id, result }) => ({
      type: 'function_call_output',
      call_id: id,
      output: result,
    })),
  ],

  streaming: { stream: true } satisfies Partial<ResponsesBody>,
  startFold,

  isReply: ({ output, status }) =>
    Array.isArray(output) && !/failed|cancelled|queued|in_progress/.test(asText(status)),
};
