import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { completion, failure } from '../support/server.js';
import { opened, scripted, served, textOf, thrown } from './support.js';

const NOW = { 'retry-after-ms': '0' };
const PAGE = '<!doctype html><html><title>Bad gateway</title></html>';

describe('a call', () => {
  test('keeps the request as sent, the reply as received, its time and its tokens', async () => {
    const reply = completion({ content: 'Oslo', input: 11, output: 2 });
    const { ask, server } = await scripted([reply], { maxOutputTokens: 64, temperature: 0.5 });
    const exchange = await ask();
    expect(exchange).toMatchObject({ protocol: 'chat', usage: { input: 11, output: 2 } });
    expect(exchange.request).toEqual(server.requests[0]);
    expect(exchange.request).toMatchObject({ model: 'm', max_tokens: 64, temperature: 0.5 });
    expect(exchange.reply).toEqual(JSON.parse(JSON.stringify(reply)));
    expect(exchange.ms).toBeGreaterThan(0);
    expect(server.calls[0].path).toBe('/v1/chat/completions');
  });

  test.each(['/', '/chat/completions', '/chat/completions/'])(
    'forgives a base URL ending in %s',
    async (end) => {
      const { ask, server } = await scripted(['Oslo'], ({ url }) => ({ baseUrl: url + end }));
      await ask();
      expect(server.calls[0].path).toBe('/v1/chat/completions');
    },
  );

  test('reads a compressed reply', async () => {
    const body = gzipSync(JSON.stringify(completion({ content: 'Oslo' })));
    const { ask } = await scripted([{ body, headers: { 'content-encoding': 'gzip' } }]);
    expect(textOf(await ask())).toBe('Oslo');
  });

  test.each([
    ['blank', { content: '' }],
    ['cut off', { content: null, finish: 'length' }],
    ['filtered', { content: 'Half', finish: 'content_filter' }],
  ])('never asks again for an answer that is %s', async (_, reply) => {
    const { ask, server } = await scripted([completion(reply), 'Oslo']);
    expect((await ask()).error).toBeUndefined();
    expect(server.requests).toHaveLength(1);
  });

  test.each([
    ['x-litellm-cache-key', 'abc', true],
    ['cf-aig-cache-status', 'HIT', true],
    ['helicone-cache', 'HIT', true],
    ['x-portkey-cache-status', 'SEMANTIC HIT', true],
    ['x-openrouter-cache-status', 'HIT', true],
    ['cf-aig-cache-status', 'MISS', false],
    ['cf-cache-status', 'DYNAMIC', false],
  ])('reads %s: %s as a cache hit: %s', async (name, value, isHit) => {
    const { ask } = await scripted([{ body: completion({ content: 'Oslo' }), headers: { [name]: value } }]);
    expect((await ask()).cacheHit?.startsWith(name) ?? false).toBe(isHit);
  });

  test('switches to max_completion_tokens for good when told to, and records it', async () => {
    const refusal = failure(400, { message: "Use 'max_completion_tokens' in place of 'max_tokens'." });
    const { ask, server, attempts } = await scripted((body) => (body.max_tokens ? refusal : 'Oslo'), {
      maxOutputTokens: 64,
    });
    await ask();
    expect((await ask()).request).toMatchObject({ max_completion_tokens: 64 });
    expect(server.requests.map((body) => 'max_tokens' in body)).toEqual([true, false, false]);
    expect(attempts).toMatchObject([{ status: 400, error: expect.stringContaining('Switched') }]);
  });

  test('speaks the Responses API', async () => {
    const output = [{ type: 'message', content: [{ type: 'output_text', text: '{"answer":"Oslo"}' }] }];
    const { ask, server } = await scripted(
      [
        { body: { status: 'failed', output: [], error: { code: 'server_error' } }, headers: NOW },
        { status: 'completed', output, usage: { input_tokens: 9, output_tokens: 3 } },
      ],
      { api: 'responses', answerIn: 'json', maxOutputTokens: 64, reasoningEffort: 'low' },
    );
    expect(await ask()).toMatchObject({ protocol: 'responses', usage: { input: 9, output: 3 } });
    expect(server.calls.map(({ path }) => path)).toEqual(['/v1/responses', '/v1/responses']);
    expect(server.requests[0]).toMatchObject({
      max_output_tokens: 64,
      reasoning: { effort: 'low' },
      text: { format: { type: 'json_schema', name: 'answer', strict: true } },
    });
  });
});

describe('a transport failure is retried and recorded', () => {
  const failedChoice = { choices: [{ finish_reason: 'error', message: { content: 'Half an answer' } }] };
  const begin = (response, then) =>
    response.writeHead(200, { 'content-length': 999 }).write('{"choices":', then);
  test.each([
    ['503', () => failure(503, {}, NOW), /HTTP 503/],
    ['408', () => failure(408, {}, NOW), /HTTP 408/],
    ['a 400 with x-should-retry', () => failure(400, {}, { ...NOW, 'x-should-retry': 'true' }), /HTTP 400/],
    ['an error inside a 200', () => failure(200, { code: 502 }, NOW), /HTTP 200 holding error 502/],
    ['an error inside a choice', () => ({ body: failedChoice, headers: NOW }), /failed while answering/],
    ['no choices', () => ({ body: { choices: [] }, headers: NOW }), /no answer in it/],
    ['HTML in a 200', () => ({ body: PAGE, headers: NOW }), /HTML titled "Bad gateway"/],
    ['HTML in a 502', () => ({ status: 502, body: PAGE, headers: NOW }), /HTML/],
    [
      'half of the JSON',
      () => ({ body: '{"choices":[{"message":"Half an answer', headers: NOW }),
      /not JSON/,
    ],
    ['a dropped connection', (response) => void response.destroy(), /connection failed/],
    ['a cut body', (response) => void begin(response, () => response.destroy()), /cut short/],
    ['no headers', () => undefined, /no whole reply in 1 s/],
    ['a stalled body', (response) => void begin(response), /no whole reply in 1 s/],
  ])('%s', async (_, fault, message) => {
    const { ask, attempts } = await scripted((_, { index, response }) => (index ? 'Oslo' : fault(response)), {
      timeoutSeconds: 1,
    });
    expect(textOf(await ask())).toBe('Oslo');
    expect(attempts).toMatchObject([{ id: 'q1', error: expect.stringMatching(message) }]);
    expect(attempts[0].error).not.toContain('Half an answer');
  });

  test('a body that never ends', async () => {
    const flood = (response) => response.write(' '.repeat(1 << 20), (error) => error || flood(response));
    const { ask, attempts } = await scripted((_, { index, response }) =>
      index ? 'Oslo' : void flood(response),
    );
    expect(textOf(await ask())).toBe('Oslo');
    expect(attempts[0].error).toMatch(/does not end/);
  });
});

describe('a failure that retrying cannot mend', () => {
  test.each([
    ['bad-key', failure(401)],
    ['bad-key', failure(403)],
    ['bad-key', { status: 400, body: [{ error: { code: 400, message: 'API key not valid.' } }] }],
    ['no-quota', failure(429, { type: 'insufficient_quota', code: 'new_code' })],
    ['no-quota', failure(429, { code: 'insufficient_quota' })],
    ['no-quota', failure(402)],
    ['no-quota', failure(200, { code: 402 })],
    ['no-quota', failure(400, { message: 'Your credit balance is too low.' })],
    ['unknown-model', failure(404, { code: 'model_not_found' })],
    ['unknown-model', failure(400, { message: 'm is not a valid model ID' })],
    ['no-native-tools', failure(400, { message: 'library/m:q8_0 does not support tools' })],
    ['redirected', { status: 308, body: '', headers: { location: '/v2' } }],
    ['long-wait', failure(429, {}, { 'retry-after': '3600' })],
  ])('stops everything at once as %s (%#)', async (code, reply) => {
    const { ask, server, attempts } = await scripted([reply, 'Oslo']);
    expect(await thrown(ask())).toMatchObject({ code, fatal: true });
    expect([server.requests.length, attempts.length]).toEqual([1, 1]);
  });

  test.each([
    [400, failure(400, { message: 'Too long.' })],
    [400, failure(200, { code: 400 })],
    [403, failure(403, { message: 'Flagged by moderation.' })],
    [413, { status: 413, body: PAGE }],
  ])('becomes the row’s error when it is about the question (%i)', async (status, reply) => {
    const { ask, server } = await scripted([reply, 'Oslo']);
    expect(await ask()).toMatchObject({ reply: null, error: { status } });
    expect(server.requests).toHaveLength(1);
  });

  test('names a server that is not running', async () => {
    const server = await served(() => 'Oslo');
    await server.close();
    const { ask } = await opened({ kind: 'openai', model: 'm', baseUrl: server.url, retries: 0 });
    expect(await thrown(ask())).toMatchObject({ code: 'server-down', fatal: true });
  });

  test('names https to a server that speaks http', async () => {
    const { ask } = await scripted(['Oslo'], ({ url }) => ({ baseUrl: url.replace('http', 'https') }));
    expect(await thrown(ask())).toMatchObject({ code: 'bad-certificate', fatal: true });
  });
});
