import { describe, expect, it, vi } from 'vitest';
import { runAndReport } from '../../src/cli/running.js';
import { regrade } from '../../src/run/regrade.js';
import { listRepeatCautions } from '../../src/run/repeats.js';
import { withStudies } from '../../src/run/session.js';
import { scripted, served, statuses } from '../support/scripted.js';
import { completion, failure } from '../support/server.js';
import { armFor, questions, workspace } from '../support/workspace.js';

const waits = vi.hoisted(() => ({ ms: 0 }));
// The clock of the waits between tries, so that a minute takes no time.
vi.mock('../../src/arms/limiter.js', async (original) => ({
  ...(await original()),
  async pause(ms) {
    waits.ms += ms;
  },
}));

/** `tercet run` in this process: its exit code, and all that it printed. */
async function runCommand(space, flags = {}, printed = []) {
  const spies = [process.stdout, process.stderr].map((stream) =>
    vi.spyOn(stream, 'write').mockImplementation((text) => printed.push(text) > 0),
  );
  try {
    const code = await withStudies(space.root, undefined, (plans) => runAndReport(plans, flags));
    return { code, text: printed.join('') };
  } finally {
    for (const spy of spies) spy.mockRestore();
  }
}

describe('a call that outlasts timeoutSeconds', () => {
  async function silent(settings) {
    const server = await served(() => undefined);
    // Its whole budget costs 1.
    const arm = {
      timeoutSeconds: 0.15,
      maxOutputTokens: 1000,
      prices: { input: 0, output: 1000 },
      ...settings,
    };
    return workspace().study('s', { arms: { a: armFor(server, arm) } }, questions(1));
  }
  const countTries = (space) => space.rows('runs/s/a-1/attempts.jsonl').length;

  it('is booked at its whole budget, and not sent again past the limit', async () => {
    const space = await silent({ retries: 9 });
    const [{ problem }] = await space.run({ maxCost: 2.5 });
    expect(problem).toMatchObject({ code: 'max-cost', fix: expect.stringMatching(/timeoutSeconds.*stream/) });
    expect(problem.what).toContain('2 calls that gave no whole reply');
    expect(countTries(space)).toBe(2);
  });

  it('is sent three times, and the advice names the time-out and streaming', async () => {
    const space = await silent();
    const [{ problem }] = await space.run();
    expect(problem.fix).toMatch(/timeoutSeconds.*stream: true/);
    expect(problem.fix).not.toContain('retries');
    expect(countTries(space)).toBe(3);
  });
});

describe('a rate limit that names no wait', () => {
  const limited = (ms, arm) => {
    waits.ms = 0;
    const settings = { arm: { concurrency: 1, ...arm }, study: { runs: 1 } };
    return scripted(() => (waits.ms < ms ? failure(429) : undefined), settings);
  };

  it('is outlasted where it holds for a minute, and the wait is told', async () => {
    const { space } = await limited(61_000);
    const notes = [];
    expect(statuses(await space.run({ onEvent: ({ text }) => text && notes.push(text) }))).toEqual([
      'a-1 clean',
    ]);
    expect(notes).toEqual([expect.stringContaining('waiting for a rate limit')]);
  });

  it('stops the run within 80 seconds where it never ends', async () => {
    const { space } = await limited(Number.POSITIVE_INFINITY);
    expect(await space.run()).toMatchObject([
      { status: 'unfinished', problem: { fix: expect.stringContaining('daily') } },
    ]);
    expect(waits.ms).toBeLessThan(80_000);
  });

  it('is not waited out where `retries` is lowered', async () => {
    const { space, server } = await limited(61_000, { retries: 1 });
    expect(statuses(await space.run())).toEqual(['a-1 unfinished']);
    expect(server.calls).toHaveLength(6);
  });
});

describe('--max-cost', () => {
  // Each reply of either costs 0.05.
  const prices = { input: 0, output: 10_000 };
  async function judged(settings) {
    const judge = await served((_, { prompt }) => {
      const { reference, response } = JSON.parse(prompt);
      const verdict = response.includes(reference) ? 'correct' : /\d/.test(response) ? 'wrong' : 'declined';
      return completion({ content: { verdict } });
    });
    const grader = { kind: 'judge', model: 'scripted', baseUrl: judge.url, send: 'all', ...settings };
    return { judge, ...(await scripted(undefined, { arm: { prices }, study: { grader, runs: 1 } })) };
  }

  it("covers a judge's calls, and the next run asks it only the rest", async () => {
    const { space, server, judge } = await judged({ prices });
    expect(await space.run({ maxCost: 0.8 })).toMatchObject([
      { answered: 10, problem: { code: 'max-cost' } },
    ]);
    expect([server.calls.length, judge.calls.length]).toEqual([10, 6]);
    expect(statuses(await space.run({ maxCost: 100 }))).toEqual(['a-1 clean']);
    expect(new Set(judge.calls.map(({ raw }) => raw)).size).toBe(judge.calls.length);
    space.edit('s', ({ grader }) => Object.assign(grader, { prices: { input: 1, output: 1 } }));
    expect(await space.run()).toEqual([]);
  });

  it("covers a rubric's calls", async () => {
    const rater = await served(() => completion({ content: { reason: 'Fine.', score: 1 } }));
    const tone = {
      kind: 'rubric',
      rubric: 'tone.md',
      range: [0, 1],
      model: 'scripted',
      baseUrl: rater.url,
      prices,
    };
    const { space } = await scripted(undefined, { arm: { prices }, study: { scorers: { tone } } });
    space.write('content/s/tone.md', 'Give 1 to a polite answer.');
    expect(await space.run({ maxCost: 0.7 })).toMatchObject([{ problem: { code: 'max-cost' } }]);
    expect(rater.calls).toHaveLength(4);
  });

  it('says that a judge without prices is left out', async () => {
    const { space } = await judged();
    expect((await runCommand(space, { maxCost: 1 })).text).toMatch(/outside --max-cost[\s\S]*a-1 {2}clean/);
  });
});

describe('an arm that may repeat itself', () => {
  const same = (item) => `${1000 + item}`;

  it.each([
    [{ temperature: 0 }, 1],
    [{ parameters: { temperature: 0 } }, 1],
    [{ temperature: 0.7, seed: 1 }, 1],
    [{ parameters: { top_k: 1 } }, 1],
    [{ temperature: 0.7 }, 0],
    [{ temperature: 0, deterministic: true }, 0],
  ])('with %j gets %i caution', async (arm, count) => {
    const { space } = await scripted(same, { arm });
    expect(
      await withStudies(space.root, 's', async ([plan]) => listRepeatCautions(plan, plan.arms)),
    ).toHaveLength(count);
  });

  it('is warned of before its first call', async () => {
    const printed = [];
    let before;
    const { space } = await scripted(
      () => {
        before ??= printed.join('');
      },
      { arm: { temperature: 0 } },
    );
    expect((await runCommand(space, {}, printed)).code).toBe(0);
    expect(before).toContain('`deterministic: true`');
  });

  it('is stopped early in a second run that copies the first, and goes on once it says so', async () => {
    const { space, server } = await scripted(same, {
      arm: { temperature: 0, concurrency: 1 },
      rows: questions(60),
    });
    expect(await space.run()).toMatchObject([
      { status: 'clean' },
      { answered: 20, problem: { code: 'identical-answers' } },
    ]);
    space.edit('s', (study) => {
      study.version = '2';
      study.arms.a.deterministic = true;
    });
    await withStudies(space.root, 's', ([plan]) => regrade(plan, 'It repeats itself'));
    expect(statuses(await space.run())).toEqual(['a-2 clean', 'a-3 clean']);
    expect(server.calls).toHaveLength(180);
  });

  it('is stopped only once, and not at all where an answer differs', async () => {
    const settings = { arm: { temperature: 0, concurrency: 1 }, rows: questions(60), study: { runs: 2 } };
    const late = await scripted((item) => (item === 55 ? undefined : same(item)), settings);
    await late.space.run();
    expect(statuses(await late.space.run())).toEqual(['a-2 clean']);
    const early = await scripted((item) => (item === 15 ? undefined : same(item)), settings);
    expect(statuses(await early.space.run())).toEqual(['a-1 clean', 'a-2 clean']);
  });
});

describe('run --waive of a check that failed', () => {
  it('is refused before any call, unless a new series leaves the failure behind', async () => {
    let isBroken = true;
    const { space, server } = await scripted((item) =>
      isBroken && item === 1 ? completion({ content: '' }) : undefined,
    );
    await space.run();
    isBroken = false;
    const ledger = space.read('runs/s/ledger.jsonl');
    const waive = ['no-blanks'];
    expect(await runCommand(space, { waive })).toMatchObject({
      code: 1,
      text: expect.stringContaining('no-blanks failed in a-1'),
    });
    expect([server.calls.length, space.read('runs/s/ledger.jsonl')]).toEqual([10, ledger]);
    expect((await runCommand(space, { waive, newSeries: true, reason: 'Mended' })).code).toBe(0);
  });
});
