import type {
  ContentBlockParam,
  MessageCreateParamsStreaming as MessagesBody,
  Tool,
} from '@anthropic-ai/sdk/resources/messages/messages';
import { asList, asRecord, asText, isRecord } from '../../digest/json.js';
import type { JsonObject } from '../../schema/basics.js';
import { rewrite } from '../json-schema.js';
import { startAnthropicFold } from './anthropic-stream.js';
import { type Api, listStops, mergeBodies, splitSystem } from './api.js';

type Keys = Partial<Record<keyof MessagesBody, unknown>>;

/** The version whose types the SDK has. It is the first without sampling settings. */
const VERSION = '2026-10-21';
const SAMPLING = ['temperature', 'top_p', 'top_k'];
const ENFORCED = new Set([
  ...['type', 'title', 'description', 'enum', 'const', 'properties', 'required', 'items'],
  ...['anyOf', 'allOf', '$ref', '$defs', 'definitions'],
]);

/** The API wants closed objects and refuses bounds. As in its SDK, they become words of the description. */
const toOutputSchema = (schema: JsonObject): JsonObject =>
  rewrite(schema, ({ $schema, additionalProperties, oneOf, ...part }) => {
    const entries = Object.entries(part);
    const bounds = entries.filter(([key]) => !ENFORCED.has(key));
    const told = `${asText(part.description)} ${JSON.stringify(Object.fromEntries(bounds))}`.trim();
    const isObject = [part.type].flat().includes('object') || 'properties' in part;
    return {
      ...Object.fromEntries(entries.filter(([key]) => ENFORCED.has(key))),
      ...(oneOf !== undefined && { anyOf: oneOf }),
      ...(bounds.length > 0 && { description: told }),
      ...(isObject && { additionalProperties: false }),
    };
  });

/** A stream may give a call whose input is no JSON object, and the API refuses to be sent one. */
const mendInput = (block: unknown): unknown =>
  isRecord(block) && block.type === 'tool_use' && !isRecord(block.input) ? { ...block, input: {} } : block;

export const anthropic: Api = {
  name: 'anthropic',
  home: {
    url: 'https://api.anthropic.com/v1',
    keyVariable: 'ANTHROPIC_API_KEY',
    urlVariable: 'ANTHROPIC_BASE_URL',
    keyHeader: 'authorization',
    headers: { 'anthropic-version': VERSION },
  },
  // Its SDK takes an address without the version, so other servers give theirs in that form.
  findRoot: (path) => `${path.replace(/(\/v1)?(\/messages)?$/, '')}/v1`,
  locate: () => '/messages',

  frame(model, items) {
    const { system, rest } = splitSystem(items);
    return { model, ...(system && { system }), messages: rest } satisfies Keys;
  },
  translate: ({ max_completion_tokens, max_output_tokens, stop, reasoning_effort, ...rest }) =>
    mergeBodies(rest, {
      max_tokens: max_completion_tokens ?? max_output_tokens,
      stop_sequences: listStops(stop),
      output_config: { effort: reasoning_effort },
    } satisfies Keys),
  objectTo(key, _, headers) {
    if (/^(seed|n|(frequency|presence)_penalty|logit_bias|(top_)?logprobs|verbosity)$/.test(key))
      return 'Remove it.';
    const named = Object.entries(headers).find(([name]) => name.toLowerCase() === 'anthropic-version');
    if (!SAMPLING.includes(key) || (named?.[1] ?? VERSION) < VERSION) return undefined;
    return 'Remove it. For an older model or another server that takes it, set `headers: { anthropic-version: 2023-06-01 }`.';
  },
  defaultBudget: 8192,
  format: (_, schema): Pick<MessagesBody, 'output_config'> =>
    schema ? { output_config: { format: { type: 'json_schema', schema: toOutputSchema(schema) } } } : {},
  hasFormat: (parameters) => Boolean(asRecord(parameters.output_config).format),
  offer: (tools): Tool[] =>
    tools.map(({ name, description, parameters }) => ({
      name,
      description,
      input_schema: { ...parameters, type: 'object' },
    })),
  // Current models refuse to be forced, so only the prompt asks for the call.
  force: () => ({}),
  forbidding: { tool_choice: { type: 'none' } } satisfies Partial<MessagesBody>,

  answerCalls(reply, calls, { closing }) {
    const results: ContentBlockParam[] = calls.map(({ id, result, isError }) => ({
      type: 'tool_result',
      tool_use_id: id,
      content: result,
      ...(isError && { is_error: true }),
    }));
    if (closing) results.push({ type: 'text', text: closing });
    // Thinking blocks are signed, so they go back untouched.
    return [
      { role: 'assistant', content: asList(reply.content).map(mendInput) },
      { role: 'user', content: results },
    ];
  },

  streaming: { stream: true } satisfies Partial<MessagesBody>,
  startFold: startAnthropicFold,

  // Ollama's blank reply has a null `content`, and a blank is never asked for again.
  isReply: (body) => Boolean(body.stop_reason),
};
