import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { failure } from '../support/server.js';
import { batchServer, echoed, failed, isCreate, promptOf } from './batch-server.js';
import { batched, echoes, thrown } from './support.js';

async function hosted(script, { batch, ...arm } = {}, count = 3) {
  const server = await batchServer(script);
  const settings = {
    baseUrl: server.url,
    transport: 'batch',
    batch: { pollSeconds: 0.01, ...batch },
    ...arm,
  };
  return Object.assign(await batched(settings, count), { server });
}
const sizes = ({ server }) => server.batches.map(({ lines }) => lines.length);
const isSecond = (line) => promptOf(line) === 'Question 1?';

describe('a hosted batch', () => {
  test('joins results on their ids, in any order, and gives the time of the whole', async () => {
    const run = await hosted();
    expect(await run.go()).toEqual({ ms: 90_000 });
    expect(run.answers()).toEqual(echoes(3));
    const [batch] = run.server.batches;
    expect(batch).toMatchObject({ endpoint: '/v1/chat/completions', completion_window: '24h' });
    expect(batch.lines[0]).toMatchObject({ method: 'POST', url: '/v1/chat/completions' });
    expect(run.saved.find(({ id }) => id === 'q0')).toMatchObject({
      ms: null,
      request: batch.lines[0].body,
      usage: { input: 20, output: 5 },
    });
    expect(run.told).toEqual(['batch batch_1: completed']);
  });

  test('asks the Responses API where the arm does', async () => {
    const run = await hosted({ answer: () => undefined }, { api: 'responses', retries: 0 });
    await thrown(run.go());
    expect(run.server.batches[0]).toMatchObject({ endpoint: '/v1/responses' });
    expect(run.server.batches[0].lines[0].url).toBe('/v1/responses');
  });

  test('splits at the limit on requests', async () => {
    const run = await hosted({}, { batch: { maxRequests: 4 } }, 10);
    await run.go();
    expect(sizes(run)).toEqual([4, 4, 2]);
    expect(run.answers()).toEqual(echoes(10));
  });

  test('splits at the limit on bytes', async () => {
    const run = await hosted({}, { batch: { maxBytes: 900 } }, 10);
    await run.go();
    const uploads = run.server.batches.map((batch) => run.server.files.get(batch.input_file_id).length);
    expect(uploads.length).toBeGreaterThan(2);
    expect(Math.max(...uploads)).toBeLessThanOrEqual(900);
    expect(run.answers()).toEqual(echoes(10));
  });

  test('makes a refused line an error row, and submits again only a line that may pass', async () => {
    const run = await hosted({
      answer(line, { index }) {
        if (promptOf(line) === 'Question 0?') return failed(line, 400, { message: 'Too long.' });
        return isSecond(line) && index === 0 ? failed(line, 500) : echoed(line);
      },
    });
    await run.go();
    expect(sizes(run)).toEqual([3, 1]);
    expect(run.saved.find(({ id }) => id === 'q0').error).toEqual({
      status: 400,
      message: 'The batch gave HTTP 400: Too long.',
    });
    expect(run.attempts).toMatchObject([{ id: 'q1', status: 500 }]);
  });

  test('keeps what an expired batch answered, and submits the rest', async () => {
    const expired = { response: null, error: { code: 'batch_expired', message: 'Out of time.' } };
    const run = await hosted({
      end: ({ index }) => (index === 0 ? { status: 'expired' } : {}),
      answer: (line, { index }) => ({ ...echoed(line), ...(index === 0 && isSecond(line) && expired) }),
    });
    await run.go();
    expect(sizes(run)).toEqual([3, 1]);
    expect(run.answers()).toEqual(echoes(3));
    expect(run.attempts[0].error).toContain('batch_expired');
  });

  test('stops when its retries run out, and a later run asks only what is left', async () => {
    const run = await hosted(
      { answer: (line, { index }) => (isSecond(line) && index < 2 ? undefined : echoed(line)) },
      { retries: 1 },
    );
    expect(await thrown(run.go())).toMatchObject({ code: 'batch-failed', fatal: true });
    await run.go();
    expect(sizes(run)).toEqual([3, 1, 1]);
    expect(run.answers()).toEqual(echoes(3));
  });

  test.each([
    ['cancelled', { status: 'cancelled' }, /was cancelled/],
    [
      'failed',
      { status: 'failed', errors: { data: [{ code: 'bad', message: 'Line 1.' }] } },
      /failed: Line 1/,
    ],
  ])('does not submit a %s batch again unasked', async (_, fields, message) => {
    const run = await hosted({ end: () => fields, answer: () => undefined });
    expect((await thrown(run.go())).message).toMatch(message);
    expect(sizes(run)).toEqual([3]);
  });

  test('feeds a full queue a batch at a time', async () => {
    const full = { status: 'failed', errors: { data: [{ code: 'token_limit_exceeded' }] } };
    const run = await hosted(
      { end: ({ index }) => ([1, 2, 4].includes(index) ? full : {}) },
      { retries: 0, batch: { maxRequests: 1 } },
    );
    await run.go();
    expect(run.answers()).toEqual(echoes(3));
  });

  test('stops at an empty quota, and keeps the answers that came', async () => {
    const quota = { type: 'insufficient_quota' };
    const run = await hosted({
      answer: (line) => (isSecond(line) ? failed(line, 429, quota) : echoed(line)),
    });
    expect(await thrown(run.go())).toMatchObject({ code: 'no-quota' });
    expect(run.saved).toHaveLength(2);
  });

  test('switches to max_completion_tokens when the lines are refused for max_tokens', async () => {
    const refusal = { message: "Unsupported parameter: 'max_tokens'." };
    const run = await hosted(
      { answer: (line) => (line.body.max_tokens ? failed(line, 400, refusal) : echoed(line)) },
      { maxOutputTokens: 64 },
    );
    await run.go();
    expect(run.saved.map(({ request }) => request.max_completion_tokens)).toEqual([64, 64, 64]);
  });

  test('sends the study’s key and headers, none of OpenAI’s variables, and stores no secret', async () => {
    vi.stubEnv('BATCH_KEY', 'marker-1234567');
    vi.stubEnv('OPENAI_ORG_ID', 'org-private');
    vi.stubEnv('OPENAI_API_KEY', 'sk-private');
    const run = await hosted(
      { answer: (line) => failed(line, 400, { message: 'No, marker-1234567.' }) },
      { apiKeyEnv: 'BATCH_KEY', headers: { 'x-team': 'blue' } },
    );
    await run.go();
    for (const { headers } of run.server.calls) {
      expect(headers).toMatchObject({ authorization: 'Bearer marker-1234567', 'x-team': 'blue' });
      expect(JSON.stringify(headers)).not.toContain('private');
    }
    const state = readdirSync(run.folder).map((name) => readFileSync(join(run.folder, name), 'utf8'));
    expect(JSON.stringify([run.saved, state])).not.toContain('marker');
  });

  test('says so when the server has no Batch API', async () => {
    const run = await hosted({ intercept: () => failure(404) });
    expect((await thrown(run.go())).fix).toContain('transport: direct');
  });
});

describe('a batch is never submitted twice', () => {
  test.each([0, 1, 2, 3])(
    'when it is stopped during call %i, which the server carries out',
    async (fatal) => {
      const run = await hosted({
        async intercept({ index }, carryOut) {
          const reply = await carryOut();
          if (index !== fatal) return reply;
          run.asking.drain.abort();
          run.asking.stop.abort();
        },
      });
      expect(await thrown(run.go())).toMatchObject({ code: 'interrupted' });
      await run.go();
      expect(sizes(run)).toEqual([3]);
      expect(run.answers()).toEqual(echoes(3));
    },
  );

  test.each([
    ['is lost', ({ response }) => void response.destroy()],
    ['is a 502', () => failure(502)],
  ])('when the reply to its creation %s', async (_, spoil) => {
    const run = await hosted({
      async intercept(info, carryOut) {
        const reply = await carryOut();
        return isCreate(info) ? spoil(info) : reply;
      },
    });
    await run.go();
    expect(sizes(run)).toEqual([3]);
  });

  test('when the creation is still on its way as the next run looks for it', async () => {
    const run = await hosted({
      intercept(info, carryOut) {
        if (!isCreate(info)) return carryOut();
        setTimeout(carryOut, 500);
        run.asking.stop.abort();
      },
    });
    await thrown(run.go());
    await run.go();
    expect(sizes(run)).toEqual([3]);
  });

  test('when it cannot be known whether it was, and the user is told what to do', async () => {
    const run = await hosted({
      intercept(info, carryOut) {
        if (isCreate(info)) return failure(500);
        return info.method === 'GET' ? failure(404) : carryOut();
      },
    });
    expect((await thrown(run.go())).fix).toMatch(/no batch of the file file-1, delete .*part-1\.json/);
    expect(run.server.calls.filter(isCreate)).toHaveLength(1);
  });

  test('when its results arrive garbled', async () => {
    let downloads = 0;
    const run = await hosted({
      intercept: ({ path }, carryOut) =>
        path.endsWith('/content') && !downloads++ ? { body: '{"busy":1}' } : carryOut(),
    });
    expect(await thrown(run.go())).toMatchObject({ code: 'unreadable-results' });
    await run.go();
    expect([sizes(run), run.answers()]).toEqual([[3], echoes(3)]);
  });

  test('when rows that it gave were lost before they reached the disk', async () => {
    const run = await hosted();
    await run.go();
    run.saved.pop();
    expect(await run.go()).toEqual({ ms: 90_000 });
    expect(sizes(run)).toEqual([3]);
    expect(run.answers()).toEqual(echoes(3));
  });

  test('unless the user deletes its record, as told when the provider has forgotten it', async () => {
    let isKnown = false;
    const run = await hosted({
      intercept: (info, carryOut) => (info.method === 'GET' && !isKnown ? failure(404) : carryOut()),
    });
    const { fix } = await thrown(run.go());
    rmSync(/delete (.*)\.$/.exec(fix)[1]);
    isKnown = true;
    await run.go();
    expect(sizes(run)).toEqual([3, 3]);
  });
});
