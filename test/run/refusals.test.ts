import { existsSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, it } from 'vitest';
import { scripted, statuses } from '../support/scripted.js';
import { completion, failure } from '../support/server.js';
import { itemOf, questions, workspace } from '../support/workspace.js';

const ONE_RUN = { runs: 1 };
const tooLong = (item) => failure(400, { message: `The prompt has ${9000 + item} tokens.` });
/** No list of known words holds these, and they differ with each call. */
const shut = (index) => failure(400, { message: `This project is paused (req_${index}x).` });

const rowsOf = (space) => space.rows('runs/s/a-1/responses.jsonl');
const errorsOf = (space) => rowsOf(space).flatMap(({ id, error }) => (error ? Number(id.slice(1)) : []));
const sorted = (numbers) => numbers.toSorted((a, b) => a - b);
const range = (from, to) => Array.from({ length: to - from + 1 }, (_, at) => from + at);
const timesAsked = (server, item) => server.calls.filter(({ prompt }) => itemOf(prompt) === item).length;

describe('a refusal that every call gets', () => {
  it.each([
    // Questions, concurrency, and the calls that are answered first.
    [200, 8, 0],
    [3, 8, 0],
    [1, 1, 0],
    [200, 1, 30],
    [200, 64, 100],
    [10, 8, 4],
    [10, 1, 8],
    [10, 1, 9],
  ])(
    'stops %i questions, %i at once, after %i answers, and leaves the rest open',
    async (count, concurrency, kept) => {
      let isShut = true;
      const answered = [];
      const { space, server } = await scripted(
        (item, { index }) => (isShut && index >= kept ? shut(index) : void answered.push(item)),
        { rows: questions(count), arm: { concurrency }, study: ONE_RUN },
      );
      const [stopped] = await space.run();
      expect(stopped).toMatchObject({
        status: 'unfinished',
        answered: kept,
        problem: { code: 'calls-refused' },
      });
      expect(stopped.problem.what).toContain('This project is paused');
      expect(server.calls.length).toBeLessThanOrEqual(kept + concurrency + 10);
      expect(space.rows('runs/s/a-1/attempts.jsonl')).toHaveLength(server.calls.length - kept);
      expect(space.rows('runs/s/ledger.jsonl').at(-1)).toMatchObject({
        type: 'pause',
        cause: 'calls-refused',
      });

      expect(await space.run()).toMatchObject([{ status: 'unfinished', answered: kept }]);
      isShut = false;
      expect(statuses(await space.run())).toEqual(['a-1 clean']);
      expect(sorted(answered)).toEqual(range(1, count));
    },
  );

  it('costs nothing against --max-cost', async () => {
    const arm = { prices: { input: 0, output: 1000 }, maxOutputTokens: 1000 };
    const { space } = await scripted((_, { index }) => shut(index), { arm });
    expect(await space.run({ maxCost: 1.5 })).toMatchObject([{ problem: { code: 'calls-refused' } }]);
  });

  it("stops the run when it is an evidence gate's", async () => {
    const arm = { access: 'context', gate: { kind: 'model' } };
    const { space } = await scripted(
      (_, { prompt, index }) => (prompt.includes('Evidence:') ? shut(index) : undefined),
      { arm },
    );
    expect(await space.run()).toMatchObject([{ answered: 0, problem: { code: 'calls-refused' } }]);
  });

  it("stops the run when a module's own client meets it", async () => {
    const source = "export default () => { throw Object.assign(new Error('Paused.'), { status: 400 }); }";
    const space = workspace({ 'content/s/arm.mjs': source }).study('s', {
      arms: { a: { kind: 'module', module: 'arm.mjs' } },
    });
    expect(await space.run()).toMatchObject([{ answered: 0, problem: { code: 'calls-refused' } }]);
  });

  it.each([
    ['all', 'unfinished', 0],
    ['all but the last', 'void', 10],
  ])('leaves a batch in which %s get it %s', async (_, status, answered) => {
    const { space } = await scripted(undefined, { arm: { batch: { folder: 'batch' } }, study: ONE_RUN });
    await space.run();
    const [name] = space.files('content/s/batch');
    const lines = space.rows(`content/s/batch/${name}`).map(({ custom_id }, at) => {
      const isAnswered = answered > 0 && at === 9;
      const response = isAnswered
        ? { status_code: 200, body: completion({ content: '1010' }) }
        : { status_code: 400, body: shut(at).body };
      return `${JSON.stringify({ custom_id, response })}\n`;
    });
    space.write('content/s/batch/results.jsonl', lines.join(''));
    expect(await space.run()).toMatchObject([{ status, answered }]);
  });
});

describe("a question's own refusal", () => {
  it.each([
    // The questions that fail, of 40; concurrency; and the calls that it takes to be sure.
    ['one among others', [7], 8, 0],
    ['the last', [40], 1, 1],
    ['the first twelve', range(1, 12), 1, 1],
    ['the first thirty', range(1, 30), 1, 2],
    ['twelve in a row', range(11, 22), 1, 1],
    ['the last five', range(36, 40), 1, 1],
  ])('is stored, and not asked again, for %s', async (_, failing, concurrency, most) => {
    const { space, server } = await scripted((item) => (failing.includes(item) ? tooLong(item) : undefined), {
      rows: questions(40),
      arm: { concurrency },
    });
    expect(await space.run()).toMatchObject([{ status: 'void', answered: 40 }]);
    expect(sorted(errorsOf(space))).toEqual(failing);
    expect(failing.map((item) => timesAsked(server, item))).toEqual(failing.map(() => 1));
    expect(server.calls.length).toBeLessThanOrEqual(40 + most);
    const hasAttempts = existsSync(space.path('runs/s/a-1/attempts.jsonl'));
    expect(hasAttempts ? space.rows('runs/s/a-1/attempts.jsonl') : []).toHaveLength(server.calls.length - 40);
    expect(space.files('runs/s/a-1')).not.toContain('held.jsonl');
  });

  it('is stored once for each question, however the calls overlap', async () => {
    const fails = (item) => item <= 70 || item % 7 === 0;
    const { space } = await scripted(
      async (item) => {
        await sleep((item * 7) % 5);
        return fails(item) ? tooLong(item) : undefined;
      },
      { rows: questions(120), arm: { concurrency: 32 } },
    );
    expect(await space.run({ earlyStop: false })).toMatchObject([{ status: 'void', answered: 120 }]);
    expect(sorted(errorsOf(space))).toEqual(range(1, 120).filter(fails));
  });

  it('is stored where only such questions are left to a run that is continued', async () => {
    let isShut = true;
    const { space } = await scripted(
      (item, { index }) => (isShut && index >= 7 ? shut(index) : item > 7 ? tooLong(item) : undefined),
      {
        arm: { concurrency: 1 },
      },
    );
    expect(await space.run()).toMatchObject([{ status: 'unfinished', answered: 7 }]);
    const before = space.read('runs/s/a-1/responses.jsonl');
    isShut = false;
    expect(await space.run()).toMatchObject([{ status: 'void', answered: 10 }]);
    expect(errorsOf(space)).toEqual([8, 9, 10]);
    expect(space.read('runs/s/a-1/responses.jsonl').startsWith(before)).toBe(true);
  });

  it('is stored though every call after it is refused', async () => {
    const { space } = await scripted(
      (item, { index }) => (item === 4 ? tooLong(item) : index > 3 ? shut(index) : undefined),
      {
        arm: { concurrency: 1 },
      },
    );
    expect(await space.run()).toMatchObject([{ status: 'unfinished', answered: 4 }]);
    expect(errorsOf(space)).toEqual([4]);
  });

  it('is stored when the run is stopped right after it', async () => {
    const stop = new AbortController();
    const { space, server } = await scripted(
      (item) => (item === 4 && !stop.signal.aborted ? (stop.abort() ?? tooLong(item)) : undefined),
      {
        arm: { concurrency: 1 },
      },
    );
    expect(await space.run({ draining: stop.signal })).toMatchObject([{ status: 'unfinished', answered: 4 }]);
    expect(statuses(await space.run())).toEqual(['a-1 void']);
    expect(timesAsked(server, 4)).toBe(1);
  });

  it('outlives a kill', async () => {
    let running;
    const { space, server } = await scripted(
      async (item) => {
        if (!running || item < 4) return undefined;
        if (item === 4) return tooLong(item);
        running.child.kill('SIGKILL');
        await running.done;
      },
      { arm: { concurrency: 1 } },
    );
    running = space.start(['run']);
    await running.done;
    running = undefined;
    expect([rowsOf(space).length, existsSync(space.path('runs/s/a-1/held.jsonl'))]).toEqual([3, true]);
    expect(statuses(await space.run())).toEqual(['a-1 void']);
    expect([errorsOf(space), timesAsked(server, 4)]).toEqual([[4], 1]);
  });
});
