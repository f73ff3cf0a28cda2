import { randomUUID } from 'node:crypto';
import { createServer } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';

/**
 * A chat completion with a fresh id. `content` is text, or an object that becomes JSON text.
 * `toolCalls` are `{ name, arguments }`. `message` and any other key are merged in as they are.
 */
export function completion({
  content = null,
  toolCalls,
  finish,
  input = 20,
  output = 5,
  message,
  ...rest
} = {}) {
  const text = (value) => (typeof value === 'string' ? value : JSON.stringify(value));
  const tool_calls = toolCalls?.map((call) => ({
    id: `call_${randomUUID()}`,
    type: 'function',
    function: { name: call.name, arguments: text(call.arguments ?? {}) },
  }));
  return {
    id: `chatcmpl-${randomUUID()}`,
    object: 'chat.completion',
    created: Math.floor(Date.now() / 1000),
    model: 'scripted',
    choices: [
      {
        index: 0,
        message: {
          role: 'assistant',
          content: content === null ? null : text(content),
          tool_calls,
          ...message,
        },
        finish_reason: finish ?? (tool_calls ? 'tool_calls' : 'stop'),
      },
    ],
    usage: { prompt_tokens: input, completion_tokens: output, total_tokens: input + output },
    ...rest,
  };
}

/** An error in OpenAI's shape. */
export const failure = (status, error = {}, headers = {}) => ({
  status,
  headers,
  body: { error: { message: 'Scripted failure.', ...error } },
});

function parsed(raw) {
  try {
    return JSON.parse(raw);
  } catch {
    return undefined;
  }
}

/**
 * A scripted OpenAI-compatible server on loopback. `script(body, info)` may be async, and returns
 * the answer's text, a whole body such as `completion({…})`, `{ status, headers, body }`, or
 * undefined once it has dealt with `info.response` itself (to stall it or drop it).
 *
 * `info` is `{ index, method, path, headers, raw, body, prompt, request, response }`, where `prompt`
 * is the first user message. `server.requests` holds each body, and `server.calls` each `info`.
 */
export async function serve(script, { delayMs = 0 } = {}) {
  const requests = [];
  const calls = [];
  const server = createServer(async (request, response) => {
    const chunks = [];
    try {
      for await (const chunk of request) chunks.push(chunk);
    } catch {
      return;
    }
    const raw = Buffer.concat(chunks).toString();
    const body = parsed(raw);
    const prompt = (body?.messages ?? body?.input)?.find?.((item) => item.role === 'user')?.content ?? '';
    const { method, url: path, headers } = request;
    const info = { index: requests.length, method, path, headers, raw, body, prompt, request, response };
    requests.push(body);
    calls.push(info);
    if (delayMs) await sleep(delayMs);
    const given = await script(body, info);
    if (given === undefined) return;
    const whole = typeof given === 'string' ? completion({ content: given }) : given;
    const reply = typeof whole.status === 'number' || 'body' in whole ? whole : { body: whole };
    response.writeHead(reply.status ?? 200, { 'content-type': 'application/json', ...reply.headers });
    response.end(
      typeof reply.body === 'string' || Buffer.isBuffer(reply.body) ? reply.body : JSON.stringify(reply.body),
    );
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  const { port } = server.address();
  return {
    url: `http://127.0.0.1:${port}/v1`,
    port,
    requests,
    calls,
    http: server,
    close() {
      server.closeAllConnections();
      return new Promise((resolve) => server.close(resolve));
    },
  };
}
