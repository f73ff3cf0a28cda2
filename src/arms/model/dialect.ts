import type { ChatCompletionCreateParamsNonStreaming as ChatBody } from 'openai/resources/chat/completions';
import type { ResponseCreateParamsNonStreaming as ResponsesBody } from 'openai/resources/responses/responses';
import { asList, asRecord } from '../../digest/json.js';
import type { ReplyCall } from '../../editions/edition.js';
import type { JsonObject } from '../../schema/basics.js';
import type { ToolSignature } from '../../schema/question.js';
import type { Body, Protocol } from '../http/client.js';
import { isStrict } from '../json-schema.js';

/** A message, or another item of a conversation, in the API's own shape. */
export type Item = object;
/** A turn of plain text, which every API can take. */
export interface Turn {
  role: 'user' | 'assistant';
  content: string;
}
export type AnsweredCall = ReplyCall & { id: string; result: string };

/** A conversation's first items. The last turn is the question. */
export const listItems = (system: string, turns: Turn[]): Item[] =>
  system ? [{ role: 'system', content: system }, ...turns] : turns;

/** What differs between chat completions and the Responses API. */
export interface Dialect {
  conversationKey: string;
  budgetKey: string;
  /** Without a schema, any JSON object. */
  format(name: string, schema: JsonObject | undefined): Body;
  tool(tool: ToolSignature): object;
  force(name: string): Body;
  /** The model's turn and the results of its calls, to add to the conversation. */
  results(reply: unknown, calls: AnsweredCall[]): Item[];
}

const named = (name: string, schema: JsonObject) => ({
  name,
  schema,
  ...(isStrict(schema) && { strict: true }),
});

const chat: Dialect = {
  conversationKey: 'messages' satisfies keyof ChatBody,
  budgetKey: 'max_tokens' satisfies keyof ChatBody,
  format: (name, schema): Pick<ChatBody, 'response_format'> => ({
    response_format: schema
      ? { type: 'json_schema', json_schema: named(name, schema) }
      : { type: 'json_object' },
  }),
  tool: ({ name, description, parameters }): NonNullable<ChatBody['tools']>[number] => ({
    type: 'function',
    function: { name, description, parameters },
  }),
  // With one tool on offer this forces it, and llama-server understands no other form.
  force: (): Pick<ChatBody, 'tool_choice'> => ({ tool_choice: 'required' }),
  results(reply, calls) {
    const message = asRecord(asRecord(asList(asRecord(reply).choices)[0]).message);
    const given = asList(message.tool_calls).map(asRecord);
    // Providers sign their reasoning and want it back, so what they sent is kept.
    const { content = null, reasoning_content, reasoning_details } = message;
    const tool_calls = calls.map((call, at) => ({
      ...given[at],
      id: call.id,
      type: 'function',
      function: { name: call.name, arguments: call.arguments },
    }));
    return [
      { role: 'assistant', content, reasoning_content, reasoning_details, tool_calls },
      ...calls.map(({ id, result }) => ({ role: 'tool', tool_call_id: id, content: result })),
    ];
  },
};

const responses: Dialect = {
  conversationKey: 'input' satisfies keyof ResponsesBody,
  budgetKey: 'max_output_tokens' satisfies keyof ResponsesBody,
  format: (name, schema): Pick<ResponsesBody, 'text'> => ({
    text: {
      format: schema
        ? { type: 'json_schema', strict: false, ...named(name, schema) }
        : { type: 'json_object' },
    },
  }),
  tool: ({ name, description, parameters }): NonNullable<ResponsesBody['tools']>[number] => ({
    type: 'function',
    name,
    description,
    parameters,
    strict: false,
  }),
  force: (name): Pick<ResponsesBody, 'tool_choice'> => ({ tool_choice: { type: 'function', name } }),
  results: (reply, calls) => [
    ...asList(asRecord(reply).output).map(asRecord),
    ...calls.map(({ id, result }) => ({ type: 'function_call_output', call_id: id, output: result })),
  ],
};

export const DIALECTS: Record<Protocol, Dialect> = { chat, responses };
