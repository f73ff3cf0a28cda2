import { describe, expect, test } from 'vitest';
import { isErrorText } from '../../src/editions/2/protocols/error-text.js';
import { editionOf, NEWEST } from '../../src/editions/index.js';
import { completion } from '../support/server.js';
import { armFor, itemOf, questions, workspace } from '../support/workspace.js';
import { SHAPES } from './api-shapes.js';
import { served } from './support.js';

/** One run of two questions, of which the second gets `reply`. */
async function runWith(reply, arm = {}, study = {}) {
  const shape = SHAPES[arm.api ?? 'chat'];
  const first = shape.reply({ text: arm.answerIn ? '{"answer":"1001"}' : '1001' });
  const server = await served((_, { raw }) => ({ body: itemOf(raw) === 1 ? first : reply }));
  const space = workspace().study('s', { runs: 1, arms: { a: armFor(server, arm) }, ...study }, questions(2));
  const [{ checks }] = await space.run();
  const failed = checks.filter(({ status }) => status === 'failed');
  const second = (file) => space.rows(`runs/s/a-1/${file}.jsonl`).find(({ id }) => id === 'q2');
  return { space, second, failed: failed.map(({ id, evidence }) => `${id}: ${evidence[0].found}`) };
}
const answering = (answer) => ({
  answerIn: 'json',
  schema: {
    type: 'object',
    properties: { answer: { $ref: '#/$defs/a' } },
    $defs: { a: { type: 'string', ...answer } },
  },
});

describe('a reply that is not whole', () => {
  test.each(['content_filter: RECITATION', 'repetition'])('is cut off with the reason %s', async (finish) => {
    const { failed } = await runWith(completion({ content: 'The figure is', finish }));
    expect(failed).toEqual([expect.stringMatching(/^not-truncated: finish reason/)]);
  });

  test.each([
    ['chat', 'STOP', undefined],
    ['chat', 'eos_token', undefined],
    ['chat', null, undefined],
    ['chat', 'unknown', true],
    ['program', 'unknown', undefined],
    ['program', 'content-filter', true],
  ])('of %s, with the reason %s, is cut off: %s', (protocol, reason, isCutOff) => {
    const reply = { finishReason: reason, choices: [{ finish_reason: reason }] };
    expect(NEWEST.readReply(protocol, reply).isCutOff).toBe(isCutOff);
  });

  test.each([
    [{ maxLength: 8 }, 'It is 1😀', ['not-truncated: a string stops at its maxLength of 8']],
    [{ maxLength: 8 }, 'It is 1', []],
    [{ maxLength: 4, minLength: 4 }, '1002', []],
  ])('under %j is told from the answer "%s"', async (bounds, answer, expected) => {
    expect((await runWith(completion({ content: { answer } }), answering(bounds))).failed).toEqual(expected);
  });

  test('is text with no reason and no tokens counted, as Ollama gives for a model that loops', async () => {
    const reply = completion({ content: '7777777', input: 0, output: 0 });
    reply.choices[0].finish_reason = null;
    expect((await runWith(reply)).failed).toEqual(['not-truncated: finish reason missing']);
  });

  test('is a prompt that Gemini blocked', async () => {
    const { failed } = await runWith({ promptFeedback: { blockReason: 'SAFETY' } }, { api: 'gemini' });
    expect(failed).toContain('not-truncated: finish reason prompt_blocked:_SAFETY');
  });
});

test('thinking that shows only in the total is output, also in a row that was stored without it', async () => {
  const usage = { prompt_tokens: 20, completion_tokens: 5, total_tokens: 4025 };
  const row = (await runWith(completion({ content: '1002', usage }))).second('responses');
  expect(row.usage).toEqual({ input: 20, output: 4005 });
  const older = { ...row, usage: { input: 20, output: 5 } };
  const grader = { edition: NEWEST, grading: { kind: 'rules' } };
  expect(NEWEST.gradeRow(questions(2)[1], older, { answerIn: 'text' }, grader).facts.output).toBe(4005);
});

test('commentary is no part of an answer', async () => {
  const message = (phase, text) => ({ type: 'message', phase, content: [{ type: 'output_text', text }] });
  const output = [message('commentary', 'I will look at item 2'), message('final_answer', '1002')];
  const { second } = await runWith({ status: 'completed', output }, { api: 'responses' });
  expect(second('grades')).toMatchObject({ saw: '1002', verdict: 'correct' });
});

describe('an error in place of an answer', () => {
  test.each([
    'Error: upstream request timed out',
    '{"error":{"message":"Busy","code":503}}',
    '{"error": "model is loading"}',
    '{"message":"Internal server error"}',
    '[ERROR] Rate limit exceeded',
    "Error code: 429 - {'error': {'message': 'Slow down'}}",
    'litellm.APIConnectionError: OpenAIException - Connection error.',
    'API Error: 529 overloaded',
    'An error occurred while calling the API. Please try again.',
    'TypeError: fetch failed\n    at ask (client.js:3)',
    'Traceback (most recent call last):\n  File "a.py", line 1\nopenai.APITimeoutError: Request timed out.',
    '<html><head><title>502 Bad Gateway</title></head></html>',
    'upstream connect error or disconnect/reset before headers',
    '504 Gateway Time-out',
    'Request timed out.',
    '$ERROR$',
  ])('is seen in %j', (text) => expect(isErrorText(text, questions(1)[0])).toBe(true));

  test.each([
    ['The request timed out because the upstream server was slow.'],
    ['Error 504: this means that the gateway timed out.'],
    ['Error: upstream request timed out\n\nThat is what the log says, so 3 calls failed.'],
    ['Error: division by zero'],
    ['Error: the record does not show it.'],
    ['Standard error: 450'],
    ['The margin of error: 512 votes'],
    ['{"error": 0.03}'],
    ['{"answer": "42", "error": "none"}'],
    ['503 Service Unavailable', { question: 'Which HTTP status says that a proxy got a bad reply?' }],
    ['ConnectionError: connection refused', { reference: 'TimeoutError' }],
    ['Error: upstream request timed out', { context: '09:14 Error: upstream request timed out' }],
  ])('is not seen in %j %j', (text, about = {}) => {
    expect(isErrorText(text, { ...questions(1)[0], ...about })).toBe(false);
  });

  test('is never scored in a run', async () => {
    const { failed, second } = await runWith(completion({ content: 'Error: upstream request timed out' }));
    expect([failed, second('grades').outcome]).toEqual([
      ['no-errors: is an error message, and no answer'],
      null,
    ]);
  });

  test("is an answer where it repeats a tool's result", () => {
    const result = 'Error: upstream request timed out';
    const row = { protocol: 'chat', ms: null, reply: completion({ content: result }), calls: [{ result }] };
    const grader = { edition: NEWEST, grading: { kind: 'rules' } };
    expect(NEWEST.gradeRow(questions(1)[0], row, { answerIn: 'text' }, grader).outcome).not.toBeNull();
  });

  test('is never scored in an imported row, whatever its source said', () => {
    const reply = { answer: 'Error: upstream request timed out' };
    const row = { protocol: 'program', ms: null, request: null, reply, sourceGrade: { correct: false } };
    const grade = (edition) =>
      edition.gradeRow(
        questions(1, 1)[0],
        row,
        { answerIn: 'text' },
        { edition, grading: { kind: 'source' } },
      );
    expect([grade(editionOf(1)).outcome, grade(NEWEST).outcome]).toEqual(['invented', null]);
  });
});

describe.each([1, 2])('a huge reply under edition %s', (edition) => {
  const study = { grader: { edition } };
  const nested = `${'['.repeat(5000)}${']'.repeat(5000)}`;

  test('of 4 MB voids its run, and is stored whole', async () => {
    const content = '- 12\n'.repeat(800_000);
    const { failed, second } = await runWith(completion({ content }), {}, study);
    expect(failed).toEqual(['readable: the answer is over 500000 characters long']);
    expect(second('responses').reply.choices[0].message.content.length).toBe(content.length);
  });

  test('whose body is nested 5,000 deep is stored as its text', async () => {
    const body = JSON.stringify(completion({ content: '1002', extra: 0 })).replace(
      '"extra":0',
      `"extra":${nested}`,
    );
    const { failed, second } = await runWith(body, {}, study);
    expect(second('responses').reply).toBe(body);
    expect(failed).toEqual([
      edition === 1 ? 'no-blanks: has no visible answer' : 'readable: the reply is nested over 200 deep',
    ]);
  });

  test('whose answer is nested 5,000 deep is unreadable', async () => {
    const { failed } = await runWith(
      completion({ content: `{"answer":${nested}}` }),
      { answerIn: 'json' },
      study,
    );
    expect(failed).toEqual(['readable: the answer is nested over 200 deep']);
  });
});

describe.each(['anthropic', 'gemini'])('the checks of a %s arm', (api) => {
  const reply = () => SHAPES[api].reply({ text: '1002' });

  test('see a column that holds the reference', async () => {
    const server = await served(() => ({ body: reply() }));
    const rows = questions(1).map((row) => ({ ...row, hint: `It is ${row.reference}` }));
    const arms = { a: armFor(server, { kind: api, system: 'Hint: {{hint}}' }) };
    const [{ checks }] = await workspace().study('s', { arms }, rows).run();
    expect(checks.filter(({ status }) => status === 'failed').map(({ id }) => id)).toEqual(['no-leak']);
  });

  test("see the provider's own search", async () => {
    const searched = reply();
    searched.content?.unshift({ type: 'server_tool_use', name: 'web_search' });
    if (searched.candidates) searched.candidates[0].groundingMetadata = { webSearchQueries: ['item 2'] };
    expect((await runWith(searched, { api })).failed).toEqual([
      expect.stringMatching(/^tool-policy: shows a search/),
    ]);
  });

  test('never pass no-leak on a request that they cannot read', () => {
    const arm = { kind: api, answerIn: 'text', access: 'closed-book' };
    const context = { arm, method: { questions: {} }, set: { questions: [] } };
    const inspection = NEWEST.checks.find(({ id }) => id === 'no-leak').inspect(context);
    const row = { protocol: api, ms: null, request: { prompt: 'It is 1001' }, reply: reply() };
    inspection.row(
      NEWEST.gradeRow(questions(1)[0], row, arm, { edition: NEWEST, grading: { kind: 'rules' } }),
      0,
    );
    expect(inspection.end({ rows: 1 })).toEqual({ unsupported: 'the request of 1 row could not be read' });
  });

  test('are refused in edition 1, as is such a judge', async () => {
    const arm = armFor({ url: 'http://127.0.0.1:9/v1' });
    const judge = { kind: api, model: 'm', baseUrl: arm.baseUrl, edition: 1 };
    for (const study of [
      { grader: { edition: 1 }, arms: { a: { ...arm, kind: api } } },
      { grader: judge, arms: { a: arm } },
    ]) {
      await expect(workspace().study('s', study).run()).rejects.toMatchObject({ code: 'older-edition' });
    }
  });
});
