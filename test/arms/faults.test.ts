import { describe, expect, test } from 'vitest';
import { completion, failure } from '../support/server.js';
import { armFor, itemOf, questions, rightAnswer, workspace } from '../support/workspace.js';
import { served } from './support.js';

/** A study of one arm. `fault(item, tries)` gives a reply, or nothing for the right answer. */
async function study(fault, arm = {}, rows = questions()) {
  const tries = new Map();
  const server = await served((_, { prompt }) => {
    const item = itemOf(prompt);
    tries.set(item, (tries.get(item) ?? 0) + 1);
    return fault(item, tries.get(item)) ?? rightAnswer(prompt);
  });
  return Object.assign(workspace().study('s', { arms: { a: armFor(server, arm) } }, rows), { server, tries });
}

const failedIn = ({ checks }) => checks.filter(({ status }) => status === 'failed');
const statuses = (results) => results.map(({ status }) => status);
const CLEAN = ['clean', 'clean', 'clean'];
const reasoning = { reasoning: 'Let me think. '.repeat(50) };

describe('a reply that voids its run is asked for once, and no further run starts', () => {
  test.each([
    ['reasoning only', { finish: 'length', message: reasoning }, ['no-blanks', 'not-truncated']],
    ['empty', { content: '' }, ['no-blanks']],
    ['a line break', { content: '\n' }, ['no-blanks']],
    ['the whole budget, with stop', { content: '1007', output: 64 }, ['not-truncated']],
    [
      'the whole budget, with tool_calls',
      { toolCalls: [{ name: 'answer', arguments: { answer: '1007' } }], output: 64 },
      ['not-truncated'],
    ],
    ['filtered', { content: 'The figure is', finish: 'content_filter' }, ['not-truncated']],
  ])('%s', async (_, reply, checks) => {
    const space = await study(
      (item) => (item === 7 ? completion(reply) : undefined),
      { maxOutputTokens: 64 },
      questions(50),
    );
    const results = await space.run();
    expect(statuses(results)).toEqual(['void']);
    expect(failedIn(results[0]).map(({ id }) => id)).toEqual(checks);
    for (const check of failedIn(results[0])) expect(JSON.stringify(check)).toContain('"q7"');
    expect(Math.max(...space.tries.values())).toBe(1);
  });

  test('reasoning that eats every budget gives no score, and the fix', async () => {
    const reply = () => completion({ content: '', output: 24, message: reasoning });
    const space = await study(reply, { maxOutputTokens: 24 });
    const { code, all } = await space.tercet('run');
    expect(code).toBe(1);
    expect(all).toMatch(/no-blanks[\s\S]*not-truncated[\s\S]*Raise `maxOutputTokens`/);
    expect((await space.gate('s')).claims.filter(({ published }) => published)).toEqual([]);
  });

  test('a refused request is told in the server’s words', async () => {
    const space = await study((item) => (item <= 3 ? failure(400, { message: 'Too long.' }) : undefined));
    const notes = [];
    const [result] = await space.run({ onEvent: ({ text }) => text && notes.push(text) });
    expect(failedIn(result).map(({ id }) => id)).toEqual(['no-errors']);
    expect(notes).toEqual([expect.stringContaining('HTTP 400: Too long.')]);
  });
});

describe('a fault that passes', () => {
  test.each([
    ['an error inside a 200', failure(200, { code: 502 }), 502, 0],
    ['a rate limit', failure(429, {}, { 'retry-after': '1' }), 429, 1000],
  ])('%s is recorded, and leaves one row and a clean run', async (_, reply, status, waitMs) => {
    const space = await study((item, tries) => (item === 3 && tries === 1 ? reply : undefined));
    expect(statuses(await space.run())).toEqual(CLEAN);
    const [attempt, ...others] = space.rows('runs/s/a-1/attempts.jsonl');
    const rows = space.rows('runs/s/a-1/responses.jsonl').filter(({ id }) => id === 'q3');
    expect([attempt.id, attempt.status, others.length, rows.length]).toEqual(['q3', status, 0, 1]);
    expect(Date.parse(rows[0].at) - Date.parse(attempt.at)).toBeGreaterThanOrEqual(waitMs);
  });

  test('an empty quota is not retried, points to billing, and keeps the answers so far', async () => {
    const quota = failure(429, { type: 'insufficient_quota', code: 'never_seen' });
    const space = await study((item, tries) => (item === 7 && tries === 1 ? quota : undefined), {
      concurrency: 1,
    });
    const { code, all } = await space.tercet('run');
    expect([code, space.server.requests.length]).toEqual([3, 7]);
    expect(all).toMatch(/unfinished[\s\S]*billing/);
    expect(statuses(await space.run())).toEqual(CLEAN);
    expect(space.server.requests).toHaveLength(31);
  });

  test('a prompt that the server seems to have cut is named in a warning, and voids nothing', async () => {
    const rows = questions();
    rows[4].context += ' More words.'.repeat(6700);
    const reply = (item) =>
      completion({ content: rightAnswer(`figure of item ${item}?`), input: item === 5 ? 2048 : 60 });
    const { code, stderr } = await (await study(reply, { access: 'context' }, rows)).tercet('run');
    expect(code).toBe(0);
    expect(stderr).toMatch(/may have cut the prompt.*\n {2}q5:/);
  });
});

test('a key from .env, a header and a password that a server repeats reach no file and no message', async () => {
  const server = await served((_, { index, headers, prompt }) => {
    const message = `marker-pass ${JSON.stringify(headers)}`;
    if (index % 8 === 0) return failure(index === 16 ? 401 : 500, { message }, { 'retry-after': '0' });
    return completion({ content: rightAnswer(prompt), echo: message });
  });
  const arm = armFor(server, {
    baseUrl: server.url.replace('//', '//me:marker-pass@'),
    apiKeyEnv: 'KEY_IN_FILE',
    headers: { 'x-gateway': 'marker-header' },
  });
  const space = workspace({ '.env': 'KEY_IN_FILE=marker-key\n' }).study('s', { arms: { a: arm } });
  const [stopped, done] = [await space.tercet('run'), await space.tercet('run')];
  expect([stopped.code, done.code]).toEqual([3, 0]);
  expect(server.calls[0].headers.authorization).toBe('Bearer marker-key');
  const published = await space.tercet('publish');
  expect(published.code, published.all).toBe(0);
  const kept = ['runs', 'dist'].flatMap((top) =>
    space.files(top).map((path) => space.read(`${top}/${path}`)),
  );
  expect(kept.join()).toContain('[redacted]');
  expect([stopped.all, done.all, ...kept].join()).not.toMatch(/marker-(pass|key|header)/);
});

test('a mistake in one question’s tools is found before any call', async () => {
  const server = await served(() => 'Oslo');
  const rows = questions().map((row) => ({ ...row, tools: row.id === 'q9' ? 'lokup' : 'lookup' }));
  const tools = { declare: { lookup: {} }, offerColumn: 'tools' };
  const space = workspace().study('s', { tools, arms: { a: armFor(server, { access: 'tools' }) } }, rows);
  await expect(space.run()).rejects.toMatchObject({
    code: 'unknown-tool',
    where: expect.stringContaining('q9'),
  });
  expect(server.requests).toEqual([]);
});
