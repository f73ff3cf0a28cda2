import { beforeAll, describe, expect, it, vi } from 'vitest';
import { gateAndReport } from '../../src/cli/gating.js';
import { describePower } from '../../src/cli/report/planning.js';
import { gateWorkspace } from '../../src/run/standing.js';
import { jsonLines, questions } from '../support/workspace.js';
import { change, graded, knowing, RESPONDER } from './graded.js';

async function gate(space, flags = {}, ids = ['s']) {
  const printed = { stdout: '', stderr: '' };
  const spies = Object.keys(printed).map((name) =>
    vi.spyOn(process[name], 'write').mockImplementation((text) => {
      printed[name] += text;
      return true;
    }),
  );
  try {
    const code = await gateAndReport(space.root, ids, flags);
    return { code, ...printed };
  } finally {
    for (const spy of spies) spy.mockRestore();
  }
}

describe('gate --fail-on worse', () => {
  const fallen = graded({ a: 38 }, { title: 'Ask @someone | <b>' });
  beforeAll(async () => {
    await fallen.run();
    await change(fallen, 'a', 20);
  });

  it('exits 1 after a real fall, in every form, and only when asked', async () => {
    expect((await gate(fallen)).code).toBe(0);
    const text = await gate(fallen, { failOn: 'worse' });
    const json = await gate(fallen, { failOn: 'worse', json: true });
    const markdown = await gate(fallen, { failOn: 'worse', markdown: true });
    expect([text.code, json.code, markdown.code]).toEqual([1, 1, 1]);
    expect(text.stdout).toContain('a is worse than a@1 in correct, wrong, on 40 shared questions.');
    expect(JSON.parse(json.stdout)).toMatchObject({
      tested: 4,
      studies: [{ regressions: [{ status: 'worse' }] }],
    });
    expect(markdown.stdout).toMatch(
      /^## Ask @&#8203;someone \\\| &lt;b&gt;\n\n\*\*Worse than before: a\.\*\*/,
    );
    expect(markdown.stdout).toContain('| a-vs-a@1.correct | −45.0 points |');
  });

  it('keeps a withheld fall out of a comment, and still fails', async () => {
    fallen.edit('s', (study) => Object.assign(study, { requireReview: true }));
    const { code, stdout } = await gate(fallen, { failOn: 'worse', markdown: true });
    expect(code).toBe(1);
    expect(stdout).toContain('| a-vs-a@1.correct | withheld |');
    expect(stdout).not.toContain('45.0');
  });

  it('says so where it has nothing to compare', async () => {
    const space = graded({ a: 5 }, {}, questions(10));
    await space.run();
    const first = await gate(space, { failOn: 'worse' });
    expect(first).toMatchObject({ code: 0, stdout: expect.stringContaining('This is its first series.') });
    await space.write('content/s/questions.jsonl', jsonLines(questions(20).slice(10))).run();
    const { stdout, stderr } = await gate(space, { failOn: 'worse', markdown: true });
    expect(stdout).toContain('**Nothing was compared');
    expect(stderr).toContain('a was not compared. It shares no question with a@1.');
  });

  it('is refused in edition 1', async () => {
    const space = graded({ a: 5 }, { grader: { edition: 1 } });
    await expect(gate(space, { failOn: 'worse' })).rejects.toMatchObject({ code: 'older-edition' });
  });

  it('tests the other studies beside one of edition 1, until that has a series to compare', async () => {
    const space = graded({ a: 10 }, {}, questions(10)).write('content/t/responder.js', RESPONDER);
    await space.study('t', { arms: { a: knowing(2) }, grader: { edition: 1 } }, questions(3)).run();
    await change(space, 'a', 0);
    const both = () => gate(space, { failOn: 'worse' }, ['s', 't']);
    expect(await both()).toMatchObject({ code: 1, stdout: expect.stringContaining('s: Worse than before') });
    await space.edit('t', ({ arms }) => Object.assign(arms, { a: knowing(1) })).run();
    await expect(both()).rejects.toMatchObject({ code: 'older-edition' });
  });
});

describe('fifteen arms', () => {
  const levels = Object.fromEntries(Array.from({ length: 15 }, (_, at) => [`m${at}`, at + 6]));
  const space = graded(levels, { comparisons: 'all' }, questions(20));

  it('are planned for before any run', async () => {
    const [smallest, needed, basis] = await describePower(await gateWorkspace(space.root, 's', 'author'), 5);
    expect(smallest).toMatch(/smallest difference .* is about \d+\.\d points of correct/);
    // (3.494 + 0.842)² × 0.5 / 0.05² is 3,760.
    expect(needed).toMatch(/5 points of correct with 80% power takes about 3,[78]\d0 questions/);
    expect(basis).toMatch(/No run is clean yet.* 105 comparisons/);
  });

  it('fit a screen, the best first, with the rest behind a flag', async () => {
    await space.run();
    const { stdout } = await gate(space);
    expect(stdout.split('\n').length).toBeLessThan(30);
    expect(stdout).toMatch(/rank +arm +correct +95% interval\n +1 to \d+ +m14 +100%/);
    expect((await gate(space, { all: true })).stdout).toMatch(/m0-1 +clean.*m14-vs-m13\.wrong/s);
  });

  it('are planned for from runs that a change is about to supersede', async () => {
    space.edit('s', ({ arms }) => Object.assign(arms, { m0: knowing(1) }));
    expect((await describePower(await gateWorkspace(space.root, 's', 'author'))).join()).toContain(
      '45 clean runs',
    );
  });
});
