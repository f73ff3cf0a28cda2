import { appendFileSync, existsSync, rmSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { scripted, statuses } from '../support/scripted.js';
import { completion, failure } from '../support/server.js';
import { itemOf, jsonLines, questions } from '../support/workspace.js';

const CLEAN = ['a-1 clean', 'a-2 clean', 'a-3 clean'];
const runsOf = async (space) => statuses((await space.gate('s')).arms[0].runs);
const blank = () => completion({ content: '' });

describe('topping up', () => {
  it('asks each question once in each of three runs, and changes nothing when run again', async () => {
    const { server, space } = await scripted();
    expect(statuses(await space.run())).toEqual(CLEAN);
    const ledger = space.read('runs/s/ledger.jsonl');
    expect(await space.run()).toEqual([]);
    expect(server.requests).toHaveLength(30);
    expect(space.read('runs/s/ledger.jsonl')).toBe(ledger);
  });

  it('registers a run before its first call, and stores each request as sent', async () => {
    let last;
    const { server, space } = await scripted((_, { index }) => {
      if (index === 0) last = space.rows('runs/s/ledger.jsonl').at(-1);
    });
    await space.run();
    expect(last).toMatchObject({ type: 'start', run: 'a-1' });
    const stored = space.rows('runs/s/a-1/responses.jsonl');
    expect(stored.map(({ request }) => request)).toEqual(
      expect.arrayContaining(server.requests.slice(0, 10)),
    );
    expect(stored[0]).toMatchObject({ usage: { input: 20, output: 5 }, ms: expect.any(Number) });
  });

  it('counts every clean run when more are asked for', async () => {
    const { space } = await scripted();
    await space.run();
    expect(statuses(await space.edit('s', (study) => Object.assign(study, { runs: 5 })).run())).toEqual([
      'a-4 clean',
      'a-5 clean',
    ]);
    space.edit('s', (study) => Object.assign(study, { runs: 3 }));
    expect((await space.gate('s')).claims[0]).toMatchObject({ id: 'a.correct', of: 50 });
  });

  it('stops an arm at its first void run, or with keepGoing at its third', async () => {
    const { space } = await scripted((item) => (item === 1 ? blank() : undefined));
    expect(statuses(await space.run())).toEqual(['a-1 void']);
    expect(statuses(await space.run({ keepGoing: true }))).toEqual(['a-2 void', 'a-3 void', 'a-4 void']);
  });

  it('stops a long run early once it is certain to be void, unless told not to', async () => {
    const { server, space } = await scripted((item) => (item === 2 ? blank() : undefined), {
      rows: questions(200),
    });
    expect(statuses(await space.run())).toEqual(['a-1 void']);
    expect(server.requests.length).toBeLessThan(40);
    expect((await space.run({ earlyStop: false }))[0]).toMatchObject({ status: 'void', answered: 200 });
  });
});

describe('resuming', () => {
  it('asks again only the question whose retries ran out', async () => {
    let down = true;
    const { server, space } = await scripted(
      (item) => (down && item === 4 ? failure(503, {}, { 'retry-after-ms': '1' }) : undefined),
      {
        arm: { retries: 2 },
      },
    );
    expect((await space.tercet('run')).code).toBe(3);
    expect(await runsOf(space)).toEqual(['a-1 unfinished']);
    down = false;
    const before = server.calls.length;
    expect(statuses(await space.run())).toEqual(CLEAN);
    expect(server.calls.slice(before).map(({ prompt }) => itemOf(prompt))[0]).toBe(4);
    expect(server.calls.length - before).toBe(21);
    expect(space.rows('runs/s/a-1/attempts.jsonl').map(({ id, status }) => [id, status])).toEqual(
      Array(3).fill(['q4', 503]),
    );
  });

  it('gives up on a server that is down after a few questions', async () => {
    const { server, space } = await scripted(() => failure(503), {
      rows: questions(100),
      arm: { retries: 0, concurrency: 1 },
    });
    expect(statuses(await space.run())).toEqual(['a-1 unfinished']);
    expect(server.requests).toHaveLength(3);
  });

  it('drops a torn last line of the answers and of the ledger', async () => {
    const stop = new AbortController();
    const { space } = await scripted((item) => void (item === 6 && stop.abort()), {
      arm: { concurrency: 1 },
    });
    expect((await space.run({ draining: stop.signal }))[0]).toMatchObject({
      status: 'unfinished',
      answered: 6,
    });
    appendFileSync(space.path('runs/s/a-1/responses.jsonl'), '{"id":"q7","salt":"é');
    appendFileSync(space.path('runs/s/ledger.jsonl'), '{"at":"20');
    expect(statuses(await space.run())).toEqual(CLEAN);
    expect(space.rows('runs/s/a-1/responses.jsonl').map(({ id }) => id)).toEqual(
      questions().map(({ id }) => id),
    );
  });

  it('never continues a run under other measured settings', async () => {
    let down = true;
    const { space } = await scripted((item) => (down && item === 4 ? failure(503) : undefined), {
      arm: { retries: 0 },
    });
    await space.run();
    down = false;
    await space.edit('s', ({ arms }) => Object.assign(arms.a, { temperature: 0.5 })).run();
    expect(await runsOf(space)).toEqual(['a-1 superseded', 'a-2 clean', 'a-3 clean', 'a-4 clean']);
    expect(space.rows('runs/s/a-1/responses.jsonl')).toHaveLength(9);
  });

  it('refuses to write over a run that the ledger has lost', async () => {
    const { space } = await scripted();
    await space.run();
    rmSync(space.path('runs/s/ledger.jsonl'));
    await expect(space.run()).rejects.toMatchObject({ code: 'unregistered-run' });
    expect(existsSync(space.path('runs/s/a-1/manifest.json'))).toBe(true);
  });
});

describe('series', () => {
  it('goes on through changes of order, wording on the site, concurrency and key', async () => {
    const { space } = await scripted();
    await space.run();
    space.write('content/s/questions.jsonl', jsonLines(questions().toReversed()));
    space.edit('s', (study) => {
      study.title = 'Another title';
      Object.assign(study.arms.a, {
        name: 'Ours',
        concurrency: 2,
        timeoutSeconds: 9,
        apiKeyEnv: 'UNSET_IN_TESTS',
      });
    });
    expect(await space.run()).toEqual([]);
    expect((await space.gate('s')).published).toBe(true);
  });

  it("begins again when a question's text changes, and publishes nothing new until then", async () => {
    const { space } = await scripted();
    await space.run();
    space.write(
      'content/s/questions.jsonl',
      space.read('content/s/questions.jsonl').replace('What is', 'Which is'),
    );
    expect(await space.gate('s')).toMatchObject({ published: false, claims: [] });
    await space.run();
    const [arm] = (await space.gate('s')).arms;
    expect(arm).toMatchObject({ passes: true, earlierSeries: 1 });
    expect(arm.runs.map(({ status, published }) => [status, published])).toEqual([
      ...Array(3).fill(['superseded', true]),
      ...Array(3).fill(['clean', true]),
    ]);
  });

  it('begins again by hand, with a reason in the ledger', async () => {
    const { space } = await scripted();
    await space.run();
    expect((await space.tercet('run', '--new-series')).code).toBe(2);
    expect(statuses(await space.run({ newSeries: 'A new model' }))).toEqual([
      'a-4 clean',
      'a-5 clean',
      'a-6 clean',
    ]);
    expect(space.rows('runs/s/ledger.jsonl').findLast(({ type }) => type === 'series')).toMatchObject({
      series: 2,
      reason: 'A new model',
    });
  });
});

describe('money', () => {
  // Each scripted reply reports 20 tokens in and 5 out, so a call costs 0.025.
  const prices = { input: 1000, output: 1000 };

  it('stops before maxCost, and continues from there', async () => {
    const { server, space } = await scripted(undefined, { arm: { prices, system: '' } });
    const results = await space.run({ maxCost: 0.41 });
    expect(statuses(results)).toEqual(['a-1 clean', 'a-2 unfinished']);
    expect(results[1].problem.code).toBe('max-cost');
    expect(server.requests).toHaveLength(16);
    expect(statuses(await space.run({ maxCost: 1 }))).toEqual(['a-2 clean', 'a-3 clean']);
    expect(server.requests).toHaveLength(30);
  });

  it('refuses maxCost without prices', async () => {
    await expect((await scripted()).space.run({ maxCost: 1 })).rejects.toMatchObject({ code: 'no-prices' });
  });

  it('has check count the calls and their cost, and make none', async () => {
    const { server, space } = await scripted(undefined, {
      arm: { prices: { input: 0, output: 1000 }, maxOutputTokens: 100 },
    });
    const { code, stdout } = await space.tercet('check');
    expect(code).toBe(0);
    expect(stdout).toMatch(
      /3 runs to make: 30 calls, about [\d,]+ tokens in and up to 3,000 out, costing up to about 3\.00/,
    );
    expect([server.requests.length, existsSync(space.path('runs'))]).toEqual([0, false]);
  });

  it('notes a trial in the ledger, prints what the grader saw, and supersedes nothing', async () => {
    const { server, space } = await scripted((item) => (item === 2 ? 'Oslo\u001b[2J' : undefined));
    await space.run();
    const study = space.read('content/s/study.yaml');
    const { code, stdout } = await space
      .edit('s', ({ arms }) => Object.assign(arms.a, { system: 'New.' }))
      .tercet('run', '--limit', '2');
    expect([code, server.requests.length]).toEqual([0, 32]);
    expect(stdout).toContain('grader saw: "Oslo\\u001b[2J"');
    expect(space.rows('runs/s/ledger.jsonl').at(-1)).toMatchObject({ type: 'trial', arm: 'a', questions: 2 });
    expect(await runsOf(space.write('content/s/study.yaml', study))).toEqual(CLEAN);
  });
});
