import { describe, expect, test } from 'vitest';
import { completion, failure } from '../support/server.js';
import { askingOf, scripted, textOf, thrown } from './support.js';

const WEATHER = {
  description: 'The weather.',
  parameters: { city: 'string' },
  cost: 2,
  results: [
    { question: 'q2', result: 'Snow' },
    { arguments: { city: 'Oslo' }, result: { sky: 'rain' } },
    { arguments: { city: 'Ber*' }, sequence: [{ error: 'Timed out.' }, { result: 'Sun' }] },
  ],
};
const calling = (name, args) => completion({ toolCalls: [{ name, arguments: args }] });
const OSLO = calling('weather', { city: ' oslo' });
const withTools = (script, arm = {}, tools = {}, files = {}) =>
  scripted(
    script,
    { access: 'tools', ...arm },
    { tools: { declare: { weather: WEATHER }, ...tools }, files },
  );
const resultsOf = ({ calls }) => calls.map(({ result }) => result);

describe('the native tool loop', () => {
  test('calls, reads and answers, and keeps every turn', async () => {
    const { ask, server } = await withTools([OSLO, 'Rain']);
    const exchange = await ask();
    expect(textOf(exchange)).toBe('Rain');
    expect(exchange.calls).toMatchObject([{ name: 'weather', result: '{"sky":"rain"}', cost: 2 }]);
    expect(exchange.usage).toEqual({ input: 40, output: 10 });
    expect(exchange.turns[0].request).toEqual(server.requests[0]);
    expect(server.requests[1].messages.at(-1)).toEqual({
      role: 'tool',
      tool_call_id: OSLO.choices[0].message.tool_calls[0].id,
      content: '{"sky":"rain"}',
    });
  });

  test('does not count the answer’s own call as a use', async () => {
    const { ask } = await withTools([OSLO, calling('answer', { answer: 'Rain' })], { answerIn: 'tool-call' });
    expect((await ask()).calls).toHaveLength(1);
  });

  test.each([
    ['unknown-tool', calling('forecast', { city: 'Oslo' }), /no tool "forecast".*weather/],
    ['bad-arguments', calling('weather', '{"city": '), /must be a JSON object/],
    ['bad-arguments', calling('weather', {}), /"city" is missing/],
    ['bad-arguments', calling('weather', { city: 3 }), /"city" must be string/],
  ])('records %s and tells the model (%#)', async (error, call, message) => {
    const { ask, server } = await withTools([call, 'Sorry']);
    expect((await ask()).calls).toMatchObject([{ error }]);
    expect(server.requests[1].messages.at(-1).content).toMatch(message);
  });

  test('takes the tools away at the step limit from a server that ignores their ban, and marks the row', async () => {
    const { ask, server } = await withTools((body) => (body.tools ? OSLO : 'Rain'), {
      tools: { maxSteps: 2 },
    });
    const exchange = await ask();
    expect([textOf(exchange), exchange.stepLimit, server.requests.length]).toEqual(['Rain', true, 4]);
  });

  test('states a budget and costs, and refuses a call over the budget', async () => {
    const { ask, server } = await withTools([OSLO, OSLO, 'Rain'], { tools: { budget: 1, stateCosts: true } });
    expect((await ask()).calls.map(({ error }) => error)).toEqual([undefined, 'over-budget']);
    expect(server.requests[0].messages[0].content).toContain('at most 1 tool call.');
    expect(server.requests[0].tools[0].function.description).toBe('The weather. Cost: 2.');
  });

  test('retries a failed turn without using a tool twice', async () => {
    const { ask } = await withTools([OSLO, failure(503, {}, { 'retry-after': '0' }), 'Rain']);
    expect((await ask()).calls).toHaveLength(1);
  });

  test('ends at a turn that was cut off, so that the run is voided', async () => {
    const cut = completion({ toolCalls: [{ name: 'weather', arguments: '{"ci' }], output: 16 });
    const { ask, server } = await withTools([cut, 'Rain'], { maxOutputTokens: 16 });
    expect((await ask()).usage.output).toBe(16);
    expect(server.requests).toHaveLength(1);
  });

  test('works through the Responses API', async () => {
    const call = { type: 'function_call', call_id: 'c1', name: 'weather', arguments: '{"city":"Oslo"}' };
    const message = { type: 'message', content: [{ type: 'output_text', text: 'Rain' }] };
    const { ask, server } = await withTools([{ output: [call] }, { output: [message] }], {
      api: 'responses',
    });
    expect(textOf(await ask())).toBe('Rain');
    expect(server.requests[1].input.slice(2)).toEqual([
      call,
      { type: 'function_call_output', call_id: 'c1', output: '{"sky":"rain"}' },
    ]);
  });
});

describe('the tool loop through a JSON schema', () => {
  const step = '{"tool": "weather", "arguments": {"city": "Oslo"}}';
  const viaJson = { answerIn: 'json', tools: { via: 'json', maxLength: 40 } };

  test('steps, says that it is ready, and is asked for the answer, with every string bounded', async () => {
    const { ask, server } = await withTools([step, '{"tool": "none"}', '{"answer": "Rain"}'], viaJson);
    const exchange = await ask();
    expect([textOf(exchange), resultsOf(exchange)]).toEqual(['{"answer": "Rain"}', ['{"sky":"rain"}']]);
    expect(server.requests[0].messages[0].content).toContain('- weather(city: string): The weather.');
    for (const { tools, response_format } of server.requests) {
      const schema = JSON.stringify(response_format);
      expect(tools).toBeUndefined();
      expect(schema.match(/"maxLength":40/g)).toHaveLength(schema.match(/"type":"string"/g).length);
    }
  });

  test('tells the model of a step that is not JSON, and keeps roles alternating at the limit', async () => {
    const arm = { tools: { via: 'json', maxSteps: 1 } };
    const { ask, server } = await withTools(['{"tool": "weather", "arguments": {city}}', 'Sorry'], arm);
    expect(await ask()).toMatchObject({ stepLimit: true, calls: [{ error: 'bad-arguments' }] });
    expect(server.requests[1].messages.map(({ role }) => role)).toEqual([
      'system',
      'user',
      'assistant',
      'user',
    ]);
    expect(server.requests[1].messages.at(-1).content).toMatch(
      /^Result of weather: Error: .*\n\nYou can use no more tools\. .* plain sentence: Where\?$/,
    );
  });
});

describe('tools', () => {
  const each =
    (...calls) =>
    (body) =>
      calls[body.messages.filter(({ role }) => role === 'tool').length] ?? 'Done';

  test('give canned results by question, by arguments and in sequence', async () => {
    const bergen = calling('weather', { city: 'Bergen' });
    const { ask } = await withTools(each(bergen, bergen, calling('weather', { city: 'Rome' })));
    expect(resultsOf(await ask())).toEqual(['Error: Timed out.', 'Sun', 'No result.']);
    expect(resultsOf(await ask({ id: 'q3' }))[0]).toBe('Error: Timed out.');
    expect(resultsOf(await ask({ id: 'q2' }))).toEqual(['Snow', 'Snow', 'Snow']);
  });

  test('fail by seed: the same for a run and question, and otherwise apart', async () => {
    const { ask } = await withTools(
      each(OSLO),
      {},
      { declare: { weather: { ...WEATHER, failureRate: 0.3 } } },
    );
    const failures = async (run) => {
      const rows = Array.from({ length: 100 }, (_, at) => ask({ id: `x${at}` }, askingOf(run)));
      return (await Promise.all(rows)).flatMap(({ calls }, at) => (calls[0].error ? [at] : []));
    };
    const first = await failures(1);
    expect(Math.abs(first.length - 30)).toBeLessThan(15);
    expect(await failures(1)).toEqual(first);
    expect(await failures(2)).not.toEqual(first);
  });

  test('may be slow, and say that they cannot be undone', async () => {
    const declare = { weather: { ...WEATHER, delayMs: 50, irreversible: true } };
    const { ask, server } = await withTools(each(OSLO), {}, { declare });
    expect((await ask()).calls[0].ms).toBeGreaterThanOrEqual(50);
    expect(server.requests[0].tools[0].function.description).toContain('Cannot be undone.');
  });

  test('may be a module, whose errors go to the model', async () => {
    const source = `export default { root: { parameters: { x: 'number' },
      run({ x }) { if (x < 0) throw new Error('Negative.'); return Math.sqrt(x); } } };`;
    const script = each(calling('root', { x: 9 }), calling('root', { x: -1 }));
    const { ask } = await withTools(script, {}, { module: 'tools.mjs' }, { 'tools.mjs': source });
    expect(resultsOf(await ask())).toEqual(['3', 'Error: Negative.']);
  });

  test('may come from the dataset, with Python’s types and dotted names', async () => {
    const columns = { offerColumn: 'tools', resultsColumn: 'results' };
    const { ask, server } = await withTools(each(calling('bank_pay', { sum: 2 })), {}, columns);
    const pay = { name: 'bank.pay', parameters: { type: 'dict', properties: { sum: { type: 'float' } } } };
    const { calls } = await ask({
      fields: { tools: [JSON.stringify(pay)], results: '{"bank.pay": "Paid."}' },
    });
    expect(calls).toMatchObject([{ name: 'bank.pay', result: 'Paid.' }]);
    expect(server.requests[0].tools.map((tool) => tool.function.parameters)).toEqual([
      { type: 'object', properties: { sum: { type: 'number' } } },
    ]);
    expect(await thrown(ask({ fields: { tools: 'wether' } }))).toMatchObject({ code: 'unknown-tool' });
  });
});
