import type { ChatCompletionCreateParamsStreaming as ChatBody } from 'openai/resources/chat/completions';
import { asList, asRecord, asText } from '../../digest/json.js';
import { type Api, type Body, closeResults, type Home } from './api.js';
import { startChatFold } from './chat-stream.js';

export const OPENAI: Home = {
  url: 'https://api.openai.com/v1',
  keyVariable: 'OPENAI_API_KEY',
  urlVariable: 'OPENAI_BASE_URL',
  keyHeader: 'authorization',
};

export const findOpenAiRoot = (path: string): string =>
  path.replace(/\/*\/(chat\/completions|responses)$/, '');

/** The server gave up, and the model did not. */
const FAILED = /^(error|abort(ed)?|cancell?ed|network_error|insufficient_system_resource)$/i;
const CALLED = /<function=([\w.-]+)|"name"\s*:\s*"([^"]+)"|call tool '([\w.-]+)/;

const getChoice = (body: Body): Body => asRecord(asList(body.choices)[0]);

/** Servers fill a message with empty keys that they would refuse in a request. */
const dropEmpty = (message: Body): Body =>
  Object.fromEntries(
    Object.entries(message).filter(([, value]) => value !== null && !(Array.isArray(value) && !value.length)),
  );

export const chat: Api = {
  name: 'chat',
  home: OPENAI,
  findRoot: findOpenAiRoot,
  locate: () => '/chat/completions',

  frame: (model, messages) => ({ model, messages }) satisfies Partial<Record<keyof ChatBody, unknown>>,
  translate: (parameters) => parameters,
  format: (name, schema, isStrict): Pick<ChatBody, 'response_format'> => ({
    response_format: schema
      ? { type: 'json_schema', json_schema: { name, schema, ...(isStrict && { strict: true }) } }
      : { type: 'json_object' },
  }),
  hasFormat: (parameters) => Boolean(parameters.response_format),
  offer: (tools): NonNullable<ChatBody['tools']> =>
    tools.map(({ name, description, parameters }) => ({
      type: 'function',
      function: { name, description, parameters },
    })),
  // llama-server understands only `required`.
  force: (name, isAlone): Pick<ChatBody, 'tool_choice'> => ({
    tool_choice: isAlone ? 'required' : { type: 'function', function: { name } },
  }),
  forbidding: { tool_choice: 'none' } satisfies Partial<ChatBody>,

  answerCalls(reply, calls, { closing, isWholeTurn }) {
    const message = asRecord(getChoice(reply).message);
    const given = asList(message.tool_calls).map(asRecord);
    // Providers sign their reasoning and want it back.
    const { content = null, reasoning_content, reasoning_details } = message;
    const { function_call, ...whole } = dropEmpty(message);
    const kept = isWholeTurn ? whole : { reasoning_content, reasoning_details };
    const tool_calls = calls.map((call, at) => ({
      ...given[at],
      id: call.id,
      type: 'function',
      function: { name: call.name, arguments: call.arguments },
    }));
    return [
      { role: 'assistant', content, ...kept, tool_calls },
      ...closeResults(calls, closing).map(({ id, result }) => ({
        role: 'tool',
        tool_call_id: id,
        content: result,
      })),
    ];
  },

  streaming: { stream: true, stream_options: { include_usage: true } } satisfies Partial<ChatBody>,
  startFold: startChatFold,

  isReply: (body) => asList(body.choices)[0] === getChoice(body),
  findInnerError(body) {
    const { error, finish_reason: finish } = getChoice(body);
    if (error || finish === 'stop' || !FAILED.test(asText(finish))) return error;
    return `The provider failed while answering (${finish}).`;
  },
  readRefusedCall(body) {
    const { code, message, failed_generation } = asRecord(body.error);
    if (code !== 'tool_use_failed') return undefined;
    const written = asText(failed_generation);
    const name =
      CALLED.exec(`${written}\n${asText(message)}`)
        ?.slice(1)
        .find(Boolean) ?? 'unknown';
    const tool_calls = [{ function: { name, arguments: written } }];
    return { reply: { choices: [{ message: { tool_calls } }] }, objection: asText(message) };
  },
};
