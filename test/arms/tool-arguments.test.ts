import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { ROOT } from '../support/needs.js';
import { completion } from '../support/server.js';
import { armFor, questions, rightAnswer, workspace } from '../support/workspace.js';
import { scripted, served, thrown } from './support.js';

const calling = (name, args) => completion({ toolCalls: [{ name, arguments: args }] });
const BOOKING = {
  type: 'object',
  $id: 'booking',
  $defs: { airport: { type: 'string', pattern: '^[A-Z]{3}$' } },
  properties: {
    from: { $ref: '#/$defs/airport' },
    seats: { allOf: [{ type: 'integer' }, { minimum: 1 }] },
    price: { type: 'number', multipleOf: 0.01 },
    day: { type: 'string', format: 'date' },
    meal: { anyOf: [{ enum: ['fish', 'none'] }, { type: 'boolean' }] },
    stops: { type: 'array', items: { type: 'object', properties: { at: { $ref: '#/$defs/airport' } } } },
    back: { $ref: '#' },
  },
  required: ['from'],
  additionalProperties: false,
};

/** What the model is told after one call. */
async function tell(parameters, args) {
  const tools = { declare: { book: { parameters }, other: { parameters: { ...BOOKING, title: 'Other' } } } };
  const { ask, server } = await scripted([calling('book', args), 'Done'], { access: 'tools' }, { tools });
  expect((await ask()).calls[0].arguments).toEqual(args);
  return server.requests[1].messages.at(-1).content;
}

describe('the arguments of a tool', () => {
  test.each([
    [{ from: 'Oslo' }, '"from" must match pattern "^[A-Z]{3}$"'],
    [{ from: null }, '"from" is missing'],
    [{ from: 'OSL', seats: 0 }, '"seats" must be >= 1'],
    [{ from: 'OSL', meal: 'beef' }, '"meal" must be "fish" or "none", or "meal" must be boolean'],
    [{ from: 'OSL', stops: [{ at: 3 }] }, '"stops.0.at" must be string'],
    [{ from: 'OSL', stops: [null] }, '"stops.0" must be object'],
    [{ from: 'OSL', back: {} }, '"back.from" is missing'],
    [{ from: 'OSL', to: 'BGO' }, '"to" is not a parameter'],
  ])('%j are refused with: %s', async (args, why) => {
    expect(await tell(BOOKING, args)).toBe(`Error: Bad arguments: ${why}.`);
  });

  test('may hold null for what is left out, and any text for a format', async () => {
    const args = { from: 'OSL', seats: null, meal: null, price: 0.07, day: 'soon', stops: [{ at: null }] };
    expect(await tell(BOOKING, args)).toBe('Done.');
  });

  test('are read by draft-07 where the schema names it', async () => {
    const properties = { pair: { type: 'array', items: [{ type: 'string' }, { type: 'number' }] } };
    const schema = { $schema: 'http://json-schema.org/draft-07/schema#', properties };
    expect(await tell(schema, { pair: ['a', 'b'] })).toContain('"pair.1" must be number');
  });
});

describe('a schema that is not valid', () => {
  test.each([
    [{ city: { type: 'string', required: true } }, '/properties/city/required must be array'],
    [{ city: { $ref: '#/$defs/city' } }, "can't resolve reference #/$defs/city"],
    [{ city: { pattern: '(' } }, 'Invalid regular expression'],
  ])('is refused by `check`: %j', async (parameters, why) => {
    const arms = { a: armFor(await served(() => 'Oslo'), { access: 'tools' }) };
    const space = workspace().study('s', { arms, tools: { declare: { find: { parameters } } } });
    const { code, stderr } = await space.tercet('check');
    expect(code).toBe(2);
    for (const part of [why, 'tools.declare.find.parameters']) expect(stderr).toContain(part);
  });

  test('is refused before any call when a column or a module holds it', async () => {
    const server = await served(() => 'Oslo');
    const arms = { a: armFor(server, { access: 'tools' }) };
    const find = { name: 'find', parameters: { city: { minLength: 'two' } } };
    const rows = questions().map((row) => ({ ...row, offer: row.id === 'q9' ? [find] : [] }));
    const inColumn = workspace().study('s', { arms, tools: { offerColumn: 'offer' } }, rows);
    expect(await thrown(inColumn.run())).toMatchObject({
      code: 'bad-tool',
      where: 'question "q9", column "offer"',
    });
    const inModule = workspace()
      .study('s', { arms, tools: { module: 'tools.js' } })
      .write('content/s/tools.js', `export default { find: { ...${JSON.stringify(find)}, run() {} } };`);
    const { code, stderr } = await inModule.tercet('run');
    expect([code, stderr]).toEqual([2, expect.stringContaining('minLength must be integer')]);
    expect(server.requests).toEqual([]);
  });
});

test('a released series keeps its check of arguments when it is topped up, and a new series validates', async () => {
  const space = workspace();
  cpSync(join(ROOT, 'test/fixtures/format-1/tools/workspace'), space.root, { recursive: true });
  const server = await served(({ messages }) => {
    const said =
      messages.at(-1).role === 'tool'
        ? { content: rightAnswer(messages.find(({ role }) => role === 'user').content) }
        : { toolCalls: [{ name: 'look_up', arguments: { item: null } }] };
    return completion({ ...said, model: 'scripted-responder' });
  });
  const run = async (...args) => {
    const { code, all } = await space.start(['run', ...args], { SCRIPTED_URL: server.url }).done;
    expect(code, all).toBe(0);
  };
  const readSettings = (n) => space.read(`runs/tools/agent-${n}/settings.json`);
  const readResult = (n) => space.rows(`runs/tools/agent-${n}/responses.jsonl`)[0].calls[0].result;

  space.edit('tools', (study) => Object.assign(study, { runs: 4 }));
  await run();
  expect(readSettings(4)).toBe(readSettings(1));
  expect(readResult(4)).toBe('Error: Bad arguments: "item" must be string.');

  await run('--new-series', '--reason', 'To validate arguments');
  expect(JSON.parse(readSettings(5)).arm.tools.argumentCheck).toBe('json-schema');
  expect(readResult(5)).toBe('Error: Bad arguments: "item" is missing.');

  const calls = server.requests.length;
  await run();
  expect(server.requests).toHaveLength(calls);
  const series = space.rows('runs/tools/ledger.jsonl').filter(({ type }) => type === 'series');
  expect(series).toHaveLength(2);
});
