import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, it } from 'vitest';
import { ROOT } from '../support/needs.js';
import { scripted, statuses } from '../support/scripted.js';
import { completion, failure } from '../support/server.js';
import { questions, rightAnswer } from '../support/workspace.js';

const CLEAN = ['a-1 clean', 'a-2 clean', 'a-3 clean'];
const idsIn = (space, run) =>
  space
    .rows(`runs/s/${run}/responses.jsonl`)
    .map(({ id }) => id)
    .sort();
const never = () => new Promise(() => {});

function seeded(seed) {
  let state = seed;
  return () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
}

describe('a run that is killed', () => {
  it('after 6 of 10 answers asks only the other 4', async () => {
    let running;
    const { server, space } = await scripted(
      (_, { index }) => (index === 6 ? running.child.kill('SIGKILL') && never() : undefined),
      { arm: { concurrency: 1 }, study: { runs: 1 } },
    );
    running = space.start(['run']);
    await running.done;
    expect(statuses(await space.run())).toEqual(['a-1 clean']);
    expect(server.requests).toHaveLength(7 + 4);
    expect(idsIn(space, 'a-1')).toEqual(
      questions()
        .map(({ id }) => id)
        .sort(),
    );
  });

  it('at 50 random moments, amid faults, ends with each question once and repeats only calls in flight', async () => {
    const [size, concurrency, kills] = [200, 4, 50];
    const [random, chance] = [seeded(7), seeded(8)];
    const soon = { 'retry-after-ms': '1' };
    const faults = [
      () => failure(503, {}, soon),
      () => failure(429, {}, soon),
      () => ({ headers: soon, body: { error: { code: 502, message: 'Upstream failed.' } } }),
      () => ({
        status: 502,
        headers: { 'content-type': 'text/html', ...soon },
        body: '<html>Bad gateway</html>',
      }),
      ({ response }) => response.destroy() && never(),
      ({ response }) => {
        response.write('{"choices":[', () => response.destroy());
        return never();
      },
    ];
    let onCall = () => {};
    let answers = 0;
    const { space } = await scripted(
      async (_, info) => {
        onCall();
        if (chance() < 0.12) return faults[Math.floor(chance() * faults.length)](info);
        answers++;
        await sleep(chance() * 4);
        return undefined;
      },
      { rows: questions(size), arm: { concurrency, retries: 20 } },
    );

    for (let kill = 0; kill < kills; kill++) {
      const { child, done } = space.start(['run']);
      const before = answers;
      let calls = Math.ceil(random() * 16);
      const wait = random() * 4;
      onCall = () => --calls === 0 && setTimeout(() => child.kill('SIGKILL'), wait);
      const { code, all } = await done;
      expect(code, `kill ${kill}, after ${answers - before} answers: ${all}`).toBeNull();
    }
    onCall = () => {};
    await space.run();
    expect(statuses((await space.gate('s')).arms[0].runs)).toEqual(CLEAN);
    const all = questions(size)
      .map(({ id }) => id)
      .sort();
    for (const run of ['a-1', 'a-2', 'a-3']) expect(idsIn(space, run)).toEqual(all);
    expect(answers - 3 * size).toBeLessThanOrEqual(kills * concurrency);
  }, 600_000);

  it('between its manifest and its seal is sealed by the next run, with no call', async () => {
    const { server, space } = await scripted();
    await space.run();
    space.write('runs/s/ledger.jsonl', space.read('runs/s/ledger.jsonl').replace(/.*\n$/, ''));
    expect(statuses(await space.run())).toEqual(['a-3 clean']);
    expect(server.requests).toHaveLength(30);
  });
});

describe('run', () => {
  it('keeps the answers in flight at Ctrl-C, and exits 3', async () => {
    let running;
    const { server, space } = await scripted(
      async (_, { index }) => {
        if (index !== 3) return;
        running.child.kill('SIGINT');
        await once(running.child.stderr, 'data');
        await sleep(100);
      },
      { arm: { concurrency: 1 } },
    );
    running = space.start(['run']);
    expect((await running.done).code).toBe(3);
    expect(idsIn(space, 'a-1')).toHaveLength(server.requests.length);
    expect(statuses(await space.run())).toEqual(CLEAN);
    expect(server.requests).toHaveLength(30);
  });

  it('turns a second run of the same study away', async () => {
    let second;
    const { server, space } = await scripted(async (_, { index }) => {
      if (index === 0) second = await space.tercet('run');
    });
    expect(statuses(await space.run())).toEqual(CLEAN);
    expect(second).toMatchObject({ code: 3, stderr: expect.stringContaining('Another tercet') });
    expect(server.requests).toHaveLength(30);
  });

  it.skipIf(process.platform === 'win32')(
    'stops when no more can be written, and continues later',
    async () => {
      const long = (_, { prompt }) =>
        completion({ content: rightAnswer(prompt), padding: 'x'.repeat(50_000) });
      const { server, space } = await scripted(long, { rows: questions(40), arm: { concurrency: 2 } });
      // A limit on file size fails a write half way, as a full disk does.
      const script = 'trap "" XFSZ; ulimit -f 1000; exec "$0" "$1" run';
      const child = spawn('sh', ['-c', script, process.execPath, join(ROOT, 'bin/tercet.js')], {
        cwd: space.root,
      });
      let output = '';
      child.stdout.on('data', (chunk) => {
        output += chunk;
      });
      expect((await once(child, 'close'))[0]).toBe(3);
      expect(output).toContain('The disk is full');
      expect(space.rows('runs/s/ledger.jsonl').at(-1)).toMatchObject({ type: 'pause', cause: 'disk-full' });
      expect(statuses(await space.run())).toEqual(CLEAN);
      expect(server.requests.length).toBeLessThanOrEqual(120 + 2);
    },
  );

  it.skipIf(!process.env.TERCET_TEST_ALL)(
    'seals and gates 6,000 replies of 100 KB each',
    async () => {
      const filler = 'Words that hold no figure. '.repeat(3700);
      const { server, space } = await scripted((item) => `<think>${filler}</think>${1000 + item}`, {
        rows: questions(6000),
        study: { runs: 1 },
      });
      const forget = setInterval(() => server.calls.splice(0), 500);
      expect((await space.start(['run'], { NODE_OPTIONS: '--max-old-space-size=300' }).done).code).toBe(0);
      clearInterval(forget);
      expect((await space.gate('s')).arms[0].runs[0]).toMatchObject({
        status: 'clean',
        counts: { correct_unverified: 6000 },
      });
    },
    600_000,
  );
});
