import { toStrictJsonSchema } from 'openai/lib/transform';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { resolveTarget } from '../../src/arms/http/endpoint.js';
import { listRequestCautions, preflight, resolveSettings } from '../../src/arms/index.js';
import { Requests } from '../../src/arms/model/requests.js';
import { isStrict } from '../../src/arms/strict.js';
import { completion, failure } from '../support/server.js';
import { SHAPES, speaking } from './api-shapes.js';
import { batchServer } from './batch-server.js';
import { batched, contextOf, scripted, textOf, thrown } from './support.js';

const BASE = { kind: 'openai', model: 'm', baseUrl: 'http://127.0.0.1:9/v1' };
const TOOLS = { tools: { declare: { weather: { parameters: { city: 'string' }, otherwise: 'Rain' } } } };
const contextFor = (arm, revision) => ({ ...contextOf({ ...BASE, ...arm }, TOOLS), revision });
const closed = (answer, rest) => ({
  type: 'object',
  properties: { answer },
  required: ['answer'],
  additionalProperties: false,
  ...rest,
});
function buildBody(arm, revision) {
  const context = contextFor(arm, revision);
  const requests = new Requests(context, context.study.arms.a);
  return JSON.parse(JSON.stringify(requests.answer(requests.opening({ id: 'q', question: 'Where?' }))));
}

afterEach(() => vi.unstubAllEnvs());

describe('the settings of an anthropic or gemini arm', () => {
  test.each([
    ['anthropic', { temperature: 0 }, 'temperature'],
    ['anthropic', { topP: 0.5 }, 'topP'],
    ['anthropic', { seed: 1, headers: { 'anthropic-version': '2023-06-01' } }, 'seed'],
    ['anthropic', { parameters: { top_k: 5 } }, 'parameters.top_k'],
    ['anthropic', { parameters: { system: 'Hi' } }, 'parameters.system'],
    ['anthropic', { parameters: { response_format: {} } }, 'parameters.response_format'],
    ['anthropic', { answerIn: 'json', responseFormat: 'object' }, 'responseFormat'],
    ['anthropic', { api: 'responses' }, 'api'],
    ['anthropic', { transport: 'batch' }, 'transport'],
    ['gemini', { batch: { folder: 'b' } }, 'batch'],
    ['gemini', { parameters: { topK: 5 } }, 'parameters.topK'],
    ['gemini', { parameters: { generationConfig: { candidateCount: 2 } } }, 'parameters.generationConfig'],
    [
      'gemini',
      { maxOutputTokens: 9, parameters: { generationConfig: { maxOutputTokens: 8 } } },
      'generationConfig',
    ],
    ['openai', { stream: true, transport: 'batch' }, 'stream'],
  ])('are refused where %s would not follow %j', async (kind, arm, key) => {
    expect((await thrown(() => preflight(contextFor({ kind, ...arm })))).where).toMatch(
      new RegExp(`\\.${key}$`),
    );
  });

  test('reach each API under its own names, and are published so', () => {
    const named = { stop: 'END', reasoningEffort: 'low', answerIn: 'json' };
    expect(buildBody({ kind: 'anthropic', ...named })).toMatchObject({
      max_tokens: 8192,
      stop_sequences: ['END'],
      output_config: { effort: 'low', format: { type: 'json_schema' } },
    });
    expect(resolveSettings(contextFor({ kind: 'anthropic' })).maxOutputTokens).toBe(8192);
    const parameters = { generationConfig: { thinkingConfig: { includeThoughts: true } } };
    const arm = { kind: 'gemini', ...named, temperature: 0, topP: 1, seed: 7, parameters };
    const thinkingConfig = { includeThoughts: true, thinkingLevel: 'LOW' };
    const generationConfig = { temperature: 0, topP: 1, seed: 7, stopSequences: ['END'], thinkingConfig };
    expect(buildBody(arm)).toMatchObject({ generationConfig });
    expect(resolveSettings(contextFor(arm)).parameters).toEqual({ generationConfig });
  });

  test('allow sampling under a version of the Messages API that has it', () => {
    const arm = { kind: 'anthropic', temperature: 0, headers: { 'anthropic-version': '2023-06-01' } };
    expect(resolveSettings(contextFor(arm)).parameters).toEqual({ temperature: 0 });
  });

  test('are the same with streaming, and with the API named by `api`', () => {
    const settings = resolveSettings(contextFor({ kind: 'gemini' }));
    expect(resolveSettings(contextFor({ api: 'gemini', stream: true }))).toEqual(settings);
  });

  test('give Claude closed objects, bounds in words, and no forced tool', () => {
    const schema = {
      type: 'object',
      properties: { answer: { type: 'integer', minimum: 1 } },
      required: ['answer'],
    };
    expect(buildBody({ kind: 'anthropic', answerIn: 'json', schema }).output_config.format.schema).toEqual(
      closed({ type: 'integer', description: '{"minimum":1}' }),
    );
    expect(buildBody({ kind: 'anthropic', answerIn: 'tool-call' }).tool_choice).toBeUndefined();
  });

  test.each([
    ['anthropic', 'ANTHROPIC_API_KEY', 'https://api.anthropic.com', '/v1'],
    ['gemini', 'GEMINI_API_KEY', 'https://generativelanguage.googleapis.com', '/v1beta'],
  ])("send %s's key to its own address alone", (api, variable, home, root) => {
    vi.stubEnv(variable, 'marker-1234');
    const resolve = (baseUrl) => resolveTarget({ model: 'm', api, baseUrl }, 'a');
    expect([SHAPES[api].key(resolve(home).headers), resolve(home).url.pathname]).toEqual([
      'marker-1234',
      root,
    ]);
    expect(JSON.stringify(resolve(BASE.baseUrl).headers)).not.toContain('marker');
  });

  test.each(['anthropic', 'gemini'])('are inherited by the gate of a %s arm', async (kind) => {
    const say = ({ schema }) => ({ text: schema ? '{"score":8}' : 'Oslo' });
    const { ask } = await scripted(speaking(SHAPES[kind], say), {
      kind,
      access: 'context',
      gate: { kind: 'model' },
    });
    expect((await ask({ context: 'In Oslo.' })).gate.score).toBe(0.8);
  });
});

describe('a request that hosted models refuse', () => {
  const RANGED = { answerIn: 'json', schema: closed({ type: 'integer', minimum: 1 }) };
  const WORDLESS = { answerIn: 'json', responseFormat: 'object', describeFormat: false };

  test.each([
    [{ access: 'tools' }, true],
    [{ access: 'tools', tools: { via: 'json' } }, true],
    [RANGED, true],
    [WORDLESS, true],
    [{}, false],
    [{ answerIn: 'json' }, false],
    [{ answerIn: 'tool-call', api: 'responses' }, false],
  ])('changes with the revision only where the settings show it: %j', (arm, isChanged) => {
    const [before, after] = [2, 3].map((revision) =>
      JSON.stringify(resolveSettings(contextFor(arm, revision))),
    );
    expect(before !== after).toBe(isChanged);
    if (!isChanged) expect(buildBody(arm, 3)).toEqual(buildBody(arm, 2));
  });

  test('gets the word JSON, and strict, in a new series alone', () => {
    expect([2, 3].map((at) => /JSON/.test(buildBody(WORDLESS, at).messages[0].content))).toEqual([
      false,
      true,
    ]);
    expect([2, 3].map((at) => buildBody(RANGED, at).response_format.json_schema.strict)).toEqual([
      undefined,
      true,
    ]);
  });

  test.each([
    closed({ type: 'string', pattern: '^a', maxLength: 9 }),
    closed({ type: 'array', items: { type: 'number', minimum: 0 }, maxItems: 3 }),
    closed({ $ref: '#/$defs/a' }, { $defs: { a: closed({ type: 'string' }) } }),
    closed({ anyOf: [{ type: 'string' }, { type: 'null' }] }),
    closed({ $ref: '#/$defs/a' }, { $defs: { a: { type: 'object', properties: {} } } }),
    closed({ type: 'array', items: { type: 'string' }, uniqueItems: true }),
    closed({ type: 'string', not: { const: '' } }),
    closed({ type: 'string' }, { required: [] }),
    { anyOf: [closed({ type: 'string' }), closed({ type: 'number' })] },
  ])("is strict exactly where OpenAI's SDK takes the schema unchanged: %j", (schema) => {
    let taken = '';
    try {
      taken = JSON.stringify(toStrictJsonSchema(schema));
    } catch {}
    expect(isStrict(schema)).toBe(taken === JSON.stringify(schema));
  });

  test('says when strict is off, and why', () => {
    const schema = closed({ type: 'string' }, { required: [] });
    expect(listRequestCautions(contextFor({ answerIn: 'json', schema }))).toEqual([
      expect.stringContaining('`strict` off, since "answer" is not required'),
    ]);
    expect(listRequestCautions(contextFor(RANGED))).toEqual([]);
  });

  test.each([
    [
      'Function tools with reasoning_effort are not supported. Please use /v1/responses instead.',
      'api: responses',
    ],
    ['tool_choice: type "tool" and "any" are not supported for this model.', 'answerIn: json'],
    ['You have reached your specified API usage limits.', 'billing'],
    ['API key expired. Please renew the API key.', 'apiKeyEnv'],
  ])('stops the run at "%s"', async (message, fix) => {
    const { ask } = await scripted([failure(400, { message })]);
    expect(await thrown(ask())).toMatchObject({ fatal: true, fix: expect.stringContaining(fix) });
  });

  test('is found out by one direct call before the first batch', async () => {
    const message = "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.";
    const direct = ({ body }) => (body.max_tokens ? failure(400, { message }) : 'OK');
    const server = await batchServer({
      intercept: (info, carryOut) => (info.path.endsWith('/chat/completions') ? direct(info) : carryOut()),
    });
    const batch = await batched({ baseUrl: server.url, transport: 'batch', maxOutputTokens: 50 });
    await batch.go();
    expect([server.batches.length, batch.attempts]).toEqual([1, []]);
    expect(batch.saved.map(({ request }) => request.max_completion_tokens)).toEqual([50, 50, 50]);
  });
});

describe("a provider's own fault", () => {
  const NOW = { 'retry-after-ms': '0' };

  test.each([
    ["Groq's 498", failure(498, {}, NOW)],
    ["vLLM's abort", { headers: NOW, body: completion({ content: 'It is', finish: 'abort' }) }],
  ])('%s is retried', async (_, reply) => {
    const { ask, attempts } = await scripted([reply, 'Oslo']);
    expect([textOf(await ask()), attempts.length]).toEqual(['Oslo', 1]);
  });

  test("Groq's tool_use_failed is a bad call that the model is told of, and is never carried out", async () => {
    const failed_generation = '<function=weather{"city": "Oslo"}</function>';
    const refusal = failure(400, {
      code: 'tool_use_failed',
      message: 'Failed to call a function.',
      failed_generation,
    });
    const { ask, server } = await scripted([refusal, 'I cannot tell.'], { access: 'tools' }, TOOLS);
    const exchange = await ask();
    expect(exchange.error).toBeUndefined();
    expect(exchange.calls).toMatchObject([
      { name: 'weather', arguments: failed_generation, error: 'bad-arguments' },
    ]);
    expect(exchange.turns[0].reply).toEqual(refusal.body);
    const [call, result] = server.requests[1].messages.slice(-2);
    expect(result).toMatchObject({
      tool_call_id: call.tool_calls[0].id,
      content: expect.stringMatching(/Failed to/),
    });
  });

  test.each([
    [{ status: 400, body: { error: { code: 400, message: 'No.', status: 'FAILED_PRECONDITION' } } }],
    [{ body: { candidates: [{ finishReason: 'PUP_LIMITED_DISABLED' }] } }],
  ])("Google's %j stops the run", async (reply) => {
    expect((await thrown((await scripted([reply], { kind: 'gemini' })).ask())).fatal).toBe(true);
  });

  test('Google names its wait among the details', async () => {
    const { ask } = await scripted([failure(429, { details: [{}, { retryDelay: '600s' }] })], {
      kind: 'gemini',
    });
    expect((await thrown(ask())).message).toContain('a wait of 10 minutes');
  });

  test.each([
    ['gemini', { promptFeedback: { blockReason: 'SAFETY' } }],
    ['anthropic', { type: 'message', content: null, stop_reason: 'end_turn' }],
  ])('%s giving no text is stored, and not asked again', async (kind, body) => {
    const { ask, attempts } = await scripted([{ body }], { kind });
    expect([(await ask()).reply, attempts]).toEqual([body, []]);
  });
});
