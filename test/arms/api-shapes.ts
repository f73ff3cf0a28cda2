// Each API's replies and streams as its SDK's types give them, for scripted servers. None of this is a model.
import { randomUUID } from 'node:crypto';

const halve = (text) => [text.slice(0, 3), text.slice(3)];
const THOUGHT = 'Perhaps it is 9999.';
export const SIGNATURE = 'signed-by-the-script';

/**
 * `reply({ text, call, end })` gives a body in which thinking took 40 of 45 output tokens, after 20 of input.
 * `events(body)` gives its stream. `view(request)` gives what a request asks, in one shape.
 */
const chat = {
  arm: { kind: 'openai' },
  path: () => '/v1/chat/completions',
  key: ({ authorization }) => authorization?.replace('Bearer ', ''),
  reply({ text = null, call, end }) {
    const called = call && { name: call.name, arguments: JSON.stringify(call.arguments) };
    const tool_calls = call && [
      { id: 'call_1', type: 'function', function: called, extra_content: { signature: SIGNATURE } },
    ];
    const finish_reason =
      { cut: 'length', filtered: 'content_filter' }[end] ?? (call ? 'tool_calls' : 'stop');
    const message = { role: 'assistant', content: text, reasoning: THOUGHT, tool_calls };
    return {
      id: `chatcmpl-${randomUUID()}`,
      object: 'chat.completion',
      created: 1,
      model: 'scripted',
      choices: [{ index: 0, message, finish_reason }],
      usage: { prompt_tokens: 20, completion_tokens: 45, total_tokens: 65 },
    };
  },
  events({ choices: [{ message, finish_reason }], usage, ...head }) {
    const piece = (delta, reason = null) => ({
      ...head,
      object: 'chat.completion.chunk',
      choices: [{ index: 0, delta, finish_reason: reason }],
      usage: null,
    });
    const calls = (message.tool_calls ?? []).flatMap(({ function: called, ...call }, index) => [
      { index, ...call, function: { name: called.name, arguments: '' } },
      ...halve(called.arguments).map((part) => ({ index, function: { arguments: part } })),
    ]);
    return [
      ...halve(message.reasoning).map((reasoning) => piece({ role: 'assistant', reasoning })),
      ...(message.content === null ? [] : halve(message.content)).map((content) => piece({ content })),
      ...calls.map((call) => piece({ tool_calls: [call] })),
      piece({}, finish_reason),
      { ...head, choices: [], usage },
      '[DONE]',
    ];
  },
  failure: (message) => ({ error: { message, type: 'server_error' } }),
  view: ({ messages, tools, tool_choice, response_format, max_tokens }) => ({
    said: messages.filter(({ role }) => role !== 'tool').map(({ role, content }) => `${role}: ${content}`),
    results: messages.filter(({ role }) => role === 'tool').map(({ content }) => content),
    turn: messages.find(({ tool_calls }) => tool_calls),
    tools: tools?.map((tool) => tool.function.name),
    isForbidden: tool_choice === 'none',
    schema: response_format?.json_schema?.schema,
    budget: max_tokens,
  }),
  turnOf: (reply) => reply.choices[0].message,
};

const responses = {
  ...chat,
  arm: { kind: 'openai', api: 'responses' },
  path: () => '/v1/responses',
  reply: ({ text, call, end }) => ({
    id: `resp_${randomUUID()}`,
    created_at: 1,
    model: 'scripted',
    status: end ? 'incomplete' : 'completed',
    incomplete_details: end ? { reason: end === 'cut' ? 'max_output_tokens' : 'content_filter' } : null,
    output: [
      { type: 'reasoning', summary: [{ type: 'summary_text', text: THOUGHT }], encrypted_content: SIGNATURE },
      call
        ? {
            type: 'function_call',
            call_id: 'call_1',
            name: call.name,
            arguments: JSON.stringify(call.arguments),
          }
        : { type: 'message', role: 'assistant', content: [{ type: 'output_text', text }] },
    ],
    usage: { input_tokens: 20, output_tokens: 45, total_tokens: 65 },
  }),
  events: (response) => [
    { type: 'response.created', response: { ...response, status: 'in_progress', output: [] } },
    ...response.output.map((item) => ({ type: 'response.output_item.done', item })),
    { type: `response.${response.status}`, response },
  ],
  failure: (message) => ({ type: 'error', code: 'server_error', message }),
  view: ({ input, tools, tool_choice, text, max_output_tokens }) => ({
    said: input.filter(({ role }) => role).map(({ role, content }) => `${role}: ${content}`),
    results: input.filter(({ type }) => type === 'function_call_output').map(({ output }) => output),
    turn: input.filter(({ type }) => type === 'reasoning' || type === 'function_call'),
    tools: tools?.map(({ name }) => name),
    isForbidden: tool_choice === 'none',
    schema: text?.format.schema,
    budget: max_output_tokens,
  }),
  turnOf: (reply) => reply.output,
};

function listDeltas({ type, text, thinking, signature, input, ...rest }) {
  if (type === 'text')
    return [{ type, text: '' }, halve(text).map((part) => ({ type: 'text_delta', text: part }))];
  if (type === 'tool_use') {
    const parts = halve(JSON.stringify(input)).map((partial_json) => ({
      type: 'input_json_delta',
      partial_json,
    }));
    return [{ type, ...rest, input: {} }, parts];
  }
  const parts = halve(thinking).map((part) => ({ type: 'thinking_delta', thinking: part }));
  return [{ type, thinking: '', signature: '' }, [...parts, { type: 'signature_delta', signature }]];
}

const anthropic = {
  arm: { kind: 'anthropic' },
  path: () => '/v1/messages',
  key: (headers) => headers['anthropic-version'] && chat.key(headers),
  reply: ({ text, call, end }) => ({
    id: `msg_${randomUUID()}`,
    type: 'message',
    role: 'assistant',
    model: 'scripted',
    content: [
      { type: 'thinking', thinking: THOUGHT, signature: SIGNATURE },
      call
        ? { type: 'tool_use', id: 'toolu_1', name: call.name, input: call.arguments }
        : { type: 'text', text },
    ],
    stop_reason: { cut: 'max_tokens', filtered: 'refusal' }[end] ?? (call ? 'tool_use' : 'end_turn'),
    usage: {
      input_tokens: 5,
      cache_read_input_tokens: 12,
      cache_creation_input_tokens: 3,
      output_tokens: 45,
    },
  }),
  events: ({ content, stop_reason, usage, ...head }) => [
    {
      type: 'message_start',
      message: { ...head, content: [], stop_reason: null, usage: { ...usage, output_tokens: 1 } },
    },
    { type: 'ping' },
    ...content
      .map(listDeltas)
      .flatMap(([content_block, deltas], index) => [
        { type: 'content_block_start', index, content_block },
        ...deltas.map((delta) => ({ type: 'content_block_delta', index, delta })),
        { type: 'content_block_stop', index },
      ]),
    { type: 'message_delta', delta: { stop_reason }, usage: { input_tokens: null, output_tokens: 45 } },
    { type: 'message_stop' },
  ],
  failure: (message) => ({ type: 'error', error: { type: 'overloaded_error', message } }),
  view: ({ system, messages, tools, tool_choice, output_config, max_tokens }) => ({
    said: [{ role: 'system', content: system }, ...messages].map(
      ({ role, content }) => `${role}: ${content}`,
    ),
    results: messages
      .flatMap(({ content }) => content)
      .filter(({ tool_use_id }) => tool_use_id === 'toolu_1')
      .map(({ content }) => content),
    turn: messages.find(({ role }) => role === 'assistant')?.content,
    tools: tools?.map(({ name }) => name),
    isForbidden: tool_choice?.type === 'none',
    schema: output_config?.format?.schema,
    budget: max_tokens,
  }),
  turnOf: (reply) => reply.content,
};

const gemini = {
  arm: { kind: 'gemini' },
  path: (isStreamed) => `/v1/models/m:${isStreamed ? 'streamGenerateContent?alt=sse' : 'generateContent'}`,
  key: (headers) => headers['x-goog-api-key'],
  reply({ text, call, end }) {
    const part = call
      ? { functionCall: { name: call.name, args: call.arguments }, thoughtSignature: SIGNATURE }
      : { text };
    const content = { role: 'model', parts: [{ text: THOUGHT, thought: true }, part] };
    return {
      responseId: randomUUID(),
      modelVersion: 'scripted',
      candidates: [{ content, finishReason: { cut: 'MAX_TOKENS', filtered: 'RECITATION' }[end] ?? 'STOP' }],
      usageMetadata: { promptTokenCount: 20, candidatesTokenCount: 5, thoughtsTokenCount: 40 },
    };
  },
  events({ candidates: [{ content, finishReason }], usageMetadata, ...head }) {
    const piece = (part, rest) => ({
      ...head,
      candidates: [{ content: { role: 'model', parts: [part] }, ...rest }],
    });
    const parts = content.parts.flatMap((part) =>
      part.text ? halve(part.text).map((text) => ({ ...part, text })) : part,
    );
    return [...parts.map((part) => piece(part)), { ...piece({ text: '' }, { finishReason }), usageMetadata }];
  },
  failure: (message) => ({ error: { code: 503, message, status: 'UNAVAILABLE' } }),
  view: ({ systemInstruction, contents, tools, toolConfig, generationConfig }) => ({
    said: [{ role: 'system', ...systemInstruction }, ...contents].map(
      ({ role, parts }) =>
        `${{ model: 'assistant', user: 'user', system: 'system' }[role]}: ${parts?.[0].text}`,
    ),
    results: contents
      .flatMap(({ parts }) => parts)
      .flatMap((part) => part.functionResponse?.response.output ?? []),
    turn: contents.find(({ role }) => role === 'model'),
    tools: tools?.[0].functionDeclarations.map(({ name }) => name),
    isForbidden: toolConfig?.functionCallingConfig.mode === 'NONE',
    schema: generationConfig?.responseJsonSchema,
    budget: generationConfig?.maxOutputTokens,
  }),
  turnOf: (reply) => reply.candidates[0].content,
};

export const SHAPES = { chat, responses, anthropic, gemini };

export const writeEvents = (events) =>
  events
    .map((event) => {
      const data = typeof event === 'string' ? event : JSON.stringify(event);
      return `${event.type ? `event: ${event.type}\r\n` : ''}data: ${data}\r\n\r\n`;
    })
    .join(': still here\n\n');

export const streamed = (events) => ({
  headers: { 'content-type': 'text/event-stream' },
  body: writeEvents(events),
});

/** A script for `serve`. `say(view, info)` gives `{ text, call, end }`, or `{ raw }` for any other response. */
export const speaking = (shape, say) => (body, info) => {
  const said = say(shape.view(body), info);
  if ('raw' in said) return said.raw;
  info.reply = JSON.parse(JSON.stringify(shape.reply(said)));
  return body.stream || info.path.includes('alt=sse')
    ? streamed(shape.events(info.reply))
    : { body: info.reply };
};
