import { describe, expect, test, vi } from 'vitest';
import { openChat } from '../../src/arms/index.js';
import { NEWEST } from '../../src/editions/index.js';
import { SHAPES, speaking, streamed, writeEvents } from './api-shapes.js';
import { askingOf, scripted, served, textOf, thrown } from './support.js';

const TOOLS = { tools: { declare: { weather: { parameters: { city: 'string' }, otherwise: 'Rain' } } } };
const CALL = { call: { name: 'weather', arguments: { city: 'Oslo' } } };
const SSE = { 'content-type': 'text/event-stream' };
const NOW = { 'retry-after-ms': '0' };
const read = ({ protocol, reply }) => NEWEST.readReply(protocol, reply);

describe.each(Object.keys(SHAPES).flatMap((api) => [false, true].map((stream) => ({ api, stream }))))(
  'the $api API, with stream $stream',
  ({ api, stream }) => {
    const shape = SHAPES[api];
    const open = (say, arm = {}, study = {}) =>
      scripted(speaking(shape, say), { ...shape.arm, stream, ...arm }, study);

    test('is asked at its own path, with its key and budget, and its ordinary reply is stored', async () => {
      vi.stubEnv('SCRIPTED_KEY', 'marker-1234');
      const arm = { apiKeyEnv: 'SCRIPTED_KEY', maxOutputTokens: 99, system: 'Be brief.' };
      const { ask, server } = await open(() => ({ text: 'In Tromsø ❄' }), arm);
      const history = [
        { role: 'user', content: 'Hello' },
        { role: 'assistant', content: 'Hi' },
      ];
      const exchange = await ask({ history });
      const [{ path, headers, body, reply }] = server.calls;
      const said = ['system: Be brief.', 'user: Hello', 'assistant: Hi', 'user: Where?'];
      expect([path, shape.key(headers)]).toEqual([shape.path(stream), 'marker-1234']);
      expect(shape.view(body)).toMatchObject({ said, budget: 99 });
      expect(exchange).toMatchObject({ protocol: api, request: body, usage: { input: 20, output: 45 } });
      expect(exchange.reply).toEqual(reply);
      expect(read(exchange)).toMatchObject({
        text: 'In Tromsø ❄',
        model: 'scripted',
        stamp: expect.any(String),
      });
      expect(read(exchange).isCutOff).toBeUndefined();
      const { messages } = NEWEST.readRequest(api, body);
      expect(messages.map(({ role, text }) => `${role}: ${text}`)).toEqual(said);
    });

    test('holds a JSON answer to its schema', async () => {
      const { ask, server } = await open(() => ({ text: '{"answer":"Oslo"}' }), { answerIn: 'json' });
      const exchange = await ask();
      expect(shape.view(server.requests[0]).schema).toMatchObject({ required: ['answer'] });
      expect(NEWEST.readAnswer(read(exchange), { answerIn: 'json' }).saw).toBe('Oslo');
    });

    test('takes an answer in a tool call', async () => {
      const call = { name: 'answer', arguments: { answer: 'Oslo' } };
      const { ask, server } = await open(() => ({ call }), { answerIn: 'tool-call' });
      expect(NEWEST.readAnswer(read(await ask()), { answerIn: 'tool-call' }).saw).toBe('Oslo');
      expect(shape.view(server.requests[0]).tools).toEqual(['answer']);
    });

    test('sends a tool turn back as it came, with its thinking, and sums the usage', async () => {
      const say = ({ results }) => (results.length > 0 ? { text: results[0] } : CALL);
      const { ask, server } = await open(say, { access: 'tools' }, TOOLS);
      const exchange = await ask();
      expect(shape.view(server.requests[1]).turn).toEqual(shape.turnOf(server.calls[0].reply));
      expect(textOf(exchange)).toBe('Rain');
      expect(exchange).toMatchObject({ calls: [CALL.call], usage: { input: 40, output: 90 } });
    });

    test('tells the model of arguments that are no object, and does not send them back', async () => {
      const broken = { call: { name: 'weather', arguments: ['Oslo'] } };
      const say = (_, { index }) => (index > 0 ? { text: 'Sorry' } : broken);
      const { ask, server } = await open(say, { access: 'tools' }, TOOLS);
      expect((await ask()).calls).toMatchObject([{ name: 'weather', error: expect.anything() }]);
      // Gemini's server parses a call itself, and signs it.
      expect(JSON.stringify(shape.view(server.requests[1]).turn).includes('Oslo')).toBe(api === 'gemini');
    });

    test('keeps the tools at the step limit, forbids a call, and adds no turn after the results', async () => {
      const say = ({ isForbidden }) => (isForbidden ? { text: 'Rain' } : CALL);
      const { ask, server } = await open(say, { access: 'tools', tools: { maxSteps: 1 } }, TOOLS);
      const exchange = await ask();
      expect([textOf(exchange), exchange.stepLimit, server.requests.length]).toEqual(['Rain', true, 2]);
      expect(shape.view(server.requests[1]).tools).toEqual(['weather']);
      const last = NEWEST.readRequest(api, server.requests[1]).texts.at(-1);
      expect(last).toMatch(/Rain.*You can use no more tools/s);
    });

    test('runs the loop through JSON with an object at the root of each step', async () => {
      const steps = [
        '{"tool":"weather","arguments":{"city":"Oslo"}}',
        '{"tool":"none","arguments":{}}',
        'Rain',
      ];
      const arm = { access: 'tools', tools: { via: 'json' } };
      const { ask, server } = await open((_, { index }) => ({ text: steps[index] }), arm, TOOLS);
      expect(await ask()).toMatchObject({ calls: [CALL.call] });
      const { schema, said } = shape.view(server.requests[1]);
      expect([schema.type, schema.anyOf]).toEqual(['object', undefined]);
      expect(said.slice(2)).toEqual([
        `assistant: ${steps[0]}`,
        expect.stringMatching(/^user: Result of weather: Rain/),
      ]);
    });

    test.each(['cut', 'filtered'])(
      'stores a %s reply once, as not whole, and runs none of its calls',
      async (end) => {
        const { ask, server } = await open(() => ({ ...CALL, end }), { access: 'tools' }, TOOLS);
        const exchange = await ask();
        expect([read(exchange).isCutOff, exchange.calls, server.requests.length]).toEqual([true, [], 1]);
      },
    );

    test('retries an overloaded server, stores a refusal, and stops at a bad key', async () => {
      const statuses = [529, 400, 401];
      const { ask, attempts } = await open((_, { index }) => ({
        raw: { status: statuses[index], headers: NOW, body: { error: { message: 'Scripted.' } } },
      }));
      expect((await ask()).error).toEqual({ status: 400, message: 'HTTP 400: Scripted.' });
      expect(await thrown(ask())).toMatchObject({ code: 'bad-key', fatal: true });
      expect(attempts.map(({ status }) => status)).toEqual([529, 401]);
    });

    test.each([undefined, 'cut'])('serves as a judge, whose reply ends %s', async (end) => {
      const server = await served(
        speaking(shape, () => ({ text: end ? 'correct' : '{"verdict":"wrong"}', end })),
      );
      const grading = { kind: 'judge', model: 'm', parameters: { max_tokens: 77 } };
      const client = openChat({ ...grading, api, stream, baseUrl: server.url }, 'grader');
      const { body } = NEWEST.judge.buildRequest(grading, { question: 'Q?', reference: 'A', response: 'B' });
      const { request, reply } = await client.send(body, askingOf(), 'judge');
      await client.close();
      expect(shape.view(server.requests[0])).toMatchObject({ budget: 77, schema: { required: ['verdict'] } });
      expect(NEWEST.readRequest('chat', request).texts).toEqual(body.messages.map(({ content }) => content));
      expect(NEWEST.judge.readWord(reply)).toBe(end ? '' : 'wrong');
    });
  },
);

describe.each(Object.keys(SHAPES))('a stream of the %s API', (api) => {
  const shape = SHAPES[api];
  const events = shape.events(shape.reply({ text: 'Tromsø ❄ it is' }));
  // Chat's reply is whole once its reason has come, though its usage has not.
  const ending = api === 'chat' ? events.length - 3 : events.length - 1;
  const open = (script, arm) => scripted(script, { ...shape.arm, stream: true, retries: 0, ...arm });
  async function expectLost(script, arm) {
    const { ask, attempts } = await open(script, arm);
    const bookLost = vi.fn();
    const error = await thrown(ask({}, { ...askingOf(), attempt: (one) => attempts.push(one), bookLost }));
    expect([attempts.length, bookLost.mock.calls.length]).toEqual([1, 1]);
    expect(attempts[0].error).not.toContain('Tro');
    return error;
  }

  test('is no answer wherever it ends early', async () => {
    for (let count = 0; count <= ending; count++) await expectLost([streamed(events.slice(0, count))]);
    await expectLost([streamed([...events.slice(0, ending), '[DONE]'])]);
  });

  test('is no answer when its connection drops, a piece is damaged, or it holds an error', async () => {
    await expectLost((_, { response }) => {
      response.writeHead(200, SSE).write(writeEvents(events.slice(0, ending)), () => response.destroy());
    });
    await expectLost([streamed(events.toSpliced(1, 0, '{"half":'))]);
    const { message } = await expectLost([
      streamed(events.toSpliced(ending, 0, shape.failure('Overloaded'))),
    ]);
    expect(message).toContain('Overloaded');
  });

  test('times out when it falls silent', async () => {
    const stall = (_, { response }) =>
      void response.writeHead(200, SSE).write(writeEvents(events.slice(0, 1)));
    expect((await expectLost(stall, { timeoutSeconds: 0.05 })).code).toBe('timed-out');
  });

  test('is read when its characters are split, and when it is not labelled as a stream', async () => {
    const bytes = Buffer.from(writeEvents(events));
    const middle = bytes.indexOf('❄') + 1;
    const { ask } = await open((_, { index, response }) => {
      if (index > 0) return { body: bytes };
      response.writeHead(200, SSE).write(bytes.subarray(0, middle));
      setTimeout(() => response.end(bytes.subarray(middle)), 10);
    });
    expect([textOf(await ask()), textOf(await ask())]).toEqual(['Tromsø ❄ it is', 'Tromsø ❄ it is']);
  });
});

describe('a stream of chat completions', () => {
  const piece = (delta, finish_reason) => ({ choices: [{ delta, finish_reason }] });
  const fold = async (...events) => read(await (await scripted([streamed(events)], { stream: true })).ask());
  const call = (id, index) => ({ tool_calls: [{ id, index, function: { name: 'f', arguments: '{}' } }] });

  test.each([0, undefined])('keeps apart calls that are all numbered %s', async (index) => {
    const { calls } = await fold(piece(call('a', index)), piece(call('b', index), 'tool_calls'));
    expect(calls.map(({ id, arguments: given }) => id + given)).toEqual(['a{}', 'b{}']);
  });

  test('skips an empty first piece and thinking in parts, and keeps signs of a search', async () => {
    const thinking = [{ type: 'thinking', thinking: [{ type: 'text', text: 'Hm' }] }];
    const reply = await fold(
      { id: '', model: '', created: 0, choices: [] },
      { id: 'c', model: 'm', created: 7, ...piece({ content: thinking }) },
      piece({ content: 'Os' }),
      piece({ content: 'lo', annotations: [{ type: 'url_citation' }] }, 'stop'),
    );
    expect(reply).toMatchObject({ text: 'Oslo', model: 'm', stamp: 'c 7', searched: ['url_citation'] });
  });

  test('leaves out stream_options for a server that refuses them', async () => {
    const refusal = { status: 422, body: { message: 'Extra inputs are not permitted: stream_options' } };
    const script = (body) => (body.stream_options ? refusal : streamed([piece({ content: 'Oslo' }, 'stop')]));
    const { ask, server } = await scripted(script, { stream: true });
    expect([textOf(await ask()), textOf(await ask()), server.requests.length]).toEqual(['Oslo', 'Oslo', 3]);
  });
});
