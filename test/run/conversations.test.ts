import { describe, expect, it, onTestFinished } from 'vitest';
import { listApiCautions } from '../../src/run/arm-apis.js';
import { withStudies } from '../../src/run/session.js';
import { inspectLog } from '../exchange/sources.js';
import { importing } from '../exchange/support.js';
import { serve } from '../support/server.js';
import { armFor, jsonLines, reworded, workspace } from '../support/workspace.js';

const [system, user, assistant] = ['system', 'user', 'assistant'].map((role) => (content) => ({
  role,
  content,
}));
const talk = (fish, more = {}) => ({
  id: fish,
  history: [system('You sell fish.'), user(`I want ${fish}.`), assistant(fish)],
  question: 'What did I ask for?',
  reference: fish,
  ...more,
});
const ROWS = [talk('cod'), talk('eel')];
const DEV = [
  { question: 'Which fish makes fish fingers?', answer: 'cod', context: 'Cod does.' },
  { question: 'Which fish is long?', answer: 'eel', context: 'Eels are.' },
  { question: 'Which fish is flat?', answer: 'sole', context: 'Soles are.' },
];
const MODULE = 'export default (asked) => asked.history.at(-1).content;';

async function prepare(settings, arm = {}, rows = ROWS, dev = DEV) {
  const server = await serve((body) => {
    if (body.model === 'judge') return '{"verdict":"correct"}';
    if (arm.kind === 'anthropic')
      return {
        id: reworded(),
        type: 'message',
        content: [{ type: 'text', text: 'cod' }],
        stop_reason: 'end_turn',
      };
    if (arm.kind === 'gemini')
      return { candidates: [{ content: { parts: [{ text: 'cod' }] }, finishReason: 'STOP' }] };
    return arm.answerIn ? '{"answer":"cod"}' : `cod${reworded()}`;
  });
  onTestFinished(server.close);
  const space = workspace({ 'content/s/dev.jsonl': jsonLines(dev), 'content/s/arm.mjs': MODULE });
  const given = typeof settings === 'function' ? settings(server) : settings;
  space.study('s', { runs: 1, arms: { a: armFor(server, { concurrency: 1, ...arm }) }, ...given }, rows);
  const run = async () => {
    await space.run({ earlyStop: false });
    return (await space.gate('s')).arms.flatMap(({ runs }) => runs);
  };
  return { space, server, run };
}
const examples = { path: 'dev.jsonl', count: 2 };
const findLeak = ([run]) => run.checks.find(({ id }) => id === 'no-leak').evidence?.[0].found;

describe('a conversation', () => {
  it('reaches a model after its examples, and neither trips no-leak by holding the answer', async () => {
    const { server, run } = await prepare({ examples }, { system: 'Be brief.', prompt: 'Q: {{question}}' });
    expect(await run()).toMatchObject([{ status: 'clean' }]);
    expect(server.requests[0].messages).toEqual([
      system('You sell fish.\n\nBe brief.'),
      user('Q: Which fish makes fish fingers?'),
      assistant('cod'),
      user('Q: Which fish is long?'),
      assistant('eel'),
      user('I want cod.'),
      assistant('cod'),
      user('Q: What did I ask for?'),
    ]);
  });

  it.each([
    ['anthropic', ({ system, messages }) => [system, messages.map(({ role }) => role).join(' ')]],
    [
      'gemini',
      (body) => [body.systemInstruction.parts[0].text, body.contents.map(({ role }) => role).join(' ')],
    ],
  ])('reaches a model of the kind %s, and no-leak reads it', async (kind, read) => {
    const { server, run } = await prepare({ examples }, { kind, system: 'Be brief.', maxOutputTokens: 50 });
    expect((await run())[0].status).toBe('clean');
    const reply = kind === 'gemini' ? 'model' : 'assistant';
    expect(read(server.requests[0])).toEqual([
      'You sell fish.\n\nBe brief.',
      `${`user ${reply} `.repeat(3)}user`,
    ]);
  });

  it('reaches a program, with no record in the examples of a closed-book one', async () => {
    const arms = { a: { kind: 'module', module: 'arm.mjs', minMsPerRow: 0, examples: { count: 1 } } };
    const { space, run } = await prepare({ examples, arms });
    expect(await run()).toMatchObject([{ status: 'clean', counts: { correct_unverified: 2 } }]);
    const { request } = space.rows('runs/s/a-1/responses.jsonl').find(({ id }) => id === 'cod');
    expect(request.history).toEqual(ROWS[0].history);
    expect(request.examples).toEqual([{ id: expect.any(String), question: DEV[0].question, answer: 'cod' }]);
  });

  it('reaches the judge', async () => {
    const judged = ({ url }) => ({ grader: { kind: 'judge', model: 'judge', baseUrl: url, send: 'all' } });
    const { server, run } = await prepare(judged, {}, [talk('eel')]);
    await run();
    const asked = server.requests
      .filter(({ model }) => model === 'judge')
      .map(({ messages }) => JSON.parse(messages[1].content).question);
    expect(asked).toContain(
      'system: You sell fish.\n\nuser: I want eel.\n\nassistant: eel\n\nuser: What did I ask for?',
    );
  });

  it.each([
    ['the system prompt states the reference', { history: [system('The answer is cod.')] }],
    [
      'the conversation holds this question with its reference',
      { history: [user('What did I ask for?'), assistant('Cod.')] },
    ],
    [
      'the conversation of a closed-book arm holds the record',
      { context: 'I want cod, please.', history: [user('I want cod, please.')] },
    ],
    ['the request holds the reference', { hint: 'Think of cod.' }],
    [undefined, { history: [system('If the answer is cod, say so.')] }],
  ])('has no-leak find: %s', async (found, more) => {
    const { run } = await prepare(
      { examples },
      { system: 'Hint: {{hint}}' },
      [talk('cod', { hint: '', ...more })],
      DEV.map((one) => ({ ...one, hint: 'no cod' })),
    );
    expect(findLeak(await run())).toBe(found);
  });

  it('is part of what was asked, as are the examples', async () => {
    const { space, run } = await prepare({ examples });
    await run();
    const isPending = async () => (await space.gate('s')).arms[0].runs[0].status === 'superseded';
    space.write('content/s/dev.jsonl', jsonLines([DEV[0], DEV[1]]));
    expect(await isPending()).toBe(false);
    space.write('content/s/dev.jsonl', jsonLines([DEV[0], DEV[2]]));
    expect(await isPending()).toBe(true);
    space.write('content/s/dev.jsonl', jsonLines(DEV));
    space.write('content/s/questions.jsonl', jsonLines([ROWS[0], { ...ROWS[1], history: [user('Eel.')] }]));
    expect(await isPending()).toBe(true);
  });

  it('is not sent in a study under edition 1, which has no examples either', async () => {
    const rows = [{ input: [...ROWS[0].history, user('What did I ask for?')], ideal: 'cod' }];
    const { space, server, run } = await prepare({ grader: { edition: 1 } }, { system: '' }, rows);
    await run();
    expect(server.requests[0].messages).toEqual([user('What did I ask for?')]);
    space.edit('s', (study) => Object.assign(study, { examples }));
    await expect(run()).rejects.toMatchObject({ code: 'older-edition' });
  });

  it('is kept by an import, less a system prompt that differs between arms', async () => {
    const log = inspectLog(({ samples }) => {
      for (const sample of samples) sample.input = [...ROWS[0].history, user(sample.input)];
    });
    const fromLog = importing({ 'log.json': log });
    await fromLog.import();
    expect(fromLog.rows('content/s/questions.jsonl')[0].history).toEqual(ROWS[0].history);

    const rows = (model) =>
      ROWS.map(({ id: _, history, ...row }) => ({
        ...row,
        history: [system(`You are ${model}.`), ...history.slice(1)],
        model,
        response: row.reference,
      }));
    const space = importing({
      'a.jsonl': jsonLines(rows('a')),
      'b.jsonl': jsonLines(rows('b').toReversed()),
    });
    const report = await space.import();
    expect(space.rows('content/s/questions.jsonl').map(({ history }) => history)).toEqual(
      ROWS.map(({ history }) => history.slice(1)),
    );
    expect(report.arms.map(({ runs }) => runs[0].counts.correct_unverified)).toEqual([2, 2]);
    expect(space.rows('runs/s/b-1/responses.jsonl')[0].request.messages[0]).toEqual(system('You are b.'));
  });
});

describe('examples', () => {
  const shown = (server) => server.requests[0].messages.slice(1, 3).map(({ content }) => content);

  it('show options as the question does, and answer with a letter', async () => {
    const choose = (question) => ({ question, choices: ['cod', 'eel'], answer: 'B' });
    const { server, run } = await prepare(
      { dataset: { examples: { path: 'dev.jsonl' } } },
      {},
      [choose('Which is slippery?')],
      [choose('Which is long?')],
    );
    expect(findLeak(await run())).toBeUndefined();
    expect(shown(server)).toEqual(['Which is long?\nA. cod\nB. eel', 'B']);
  });

  const schema = {
    type: 'object',
    properties: { why: { type: 'string' }, answer: { type: 'integer' } },
    required: ['why', 'answer'],
  };
  const sum = { question: 'Two and two?', answer: '2 + 2 = 4\n#### 4', why: 'Sums.' };
  it.each([
    [{}, {}, '2 + 2 = 4\n#### 4'],
    [{ grader: { answerAfter: 'Final:' } }, {}, '2 + 2 = 4\n#### 4\nFinal: 4'],
    [{}, { answerIn: 'json' }, '{"answer":"4"}'],
    [{}, { answerIn: 'json', schema }, '{"why":"Sums.","answer":4}'],
  ])('answer in the shape of %j %j', async (settings, arm, expected) => {
    const { server, run } = await prepare({ examples: { path: 'dev.jsonl' }, ...settings }, arm, ROWS, [sum]);
    await run();
    expect(shown(server)[1]).toBe(expected);
  });

  it.each([
    ['example-is-question', {}, [DEV[0], { question: 'what did I ask  for', answer: 'sole' }]],
    ['bad-examples', {}, [DEV[0]]],
    ['bad-examples', { answerIn: 'json', schema }, DEV],
  ])('are refused with %s before any call', async (code, arm, dev) => {
    const { server, run } = await prepare({ examples }, arm, ROWS, dev);
    await expect(run()).rejects.toMatchObject({ code });
    expect(server.requests).toEqual([]);
  });

  const fish = (question) => ({ question, context: 'Eels are.', choices: ['cod', 'eel'], answer: 'B' });
  const plan = async (arm, dev = fish('Which is long?')) => {
    const { space } = await prepare(
      { examples: { path: 'dev.jsonl' } },
      arm,
      [fish('Which is slippery?')],
      [dev],
    );
    return withStudies(space.root, 's', async ([one]) => listApiCautions(one));
  };

  it.each([
    ['context', 'record'],
    ['choices', 'options'],
  ])('are refused where only the system prompt has {{%s}}', async (name, words) => {
    const arm = { access: 'context', system: `Use {{${name}}}` };
    await expect(plan(arm)).rejects.toThrow(`without its ${words}`);
    expect(await plan({ ...arm, prompt: `{{${name}}} {{question}}` })).toEqual([]);
    expect(await plan({ ...arm, examples: { count: 0 } })).toEqual([]);
  });

  it('get a caution where they answer in text, and the answer tool is not forced', async () => {
    expect(await plan({ kind: 'anthropic', answerIn: 'tool-call' })).toEqual([
      expect.stringContaining('not forced'),
    ]);
    expect(await plan({ answerIn: 'tool-call' })).toEqual([]);
  });

  it('get a caution where quotes are asked for, and none of them has any', async () => {
    const arm = { access: 'context', answerIn: 'json' };
    expect(await plan(arm)).toEqual([expect.stringContaining('`quotes` column')]);
    expect(await plan(arm, { ...fish('Which is long?'), quotes: 'Eels are.' })).toEqual([]);
  });
});
