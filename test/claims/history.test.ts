import { describe, expect, it } from 'vitest';
import { findRegressions } from '../../src/claims/regressions.js';
import { gateWorkspace } from '../../src/run/standing.js';
import { claimOf } from '../support/scripted.js';
import { jsonLines, questions } from '../support/workspace.js';
import { amend, change, graded, knowing } from './graded.js';

const ask = (space, rows) => space.write('content/s/questions.jsonl', jsonLines(rows));
const testArms = async (space) => findRegressions([await gateWorkspace(space.root, 's', 'author')]);
const expecting = (against, rows) => ({ arm: 'a', against, outcome: 'correct', rows });
const state = (space, ...expectations) => space.edit('s', (study) => Object.assign(study, { expectations }));

describe("an arm's history", () => {
  it('keeps every claim of an earlier series, and leaves the differences between arms as they were', async () => {
    const space = graded({ a: 30, b: 20 });
    await space.run();
    const before = await space.gate('s');
    expect(before.trends).toBeUndefined();
    await change(space, 'a', 30, { otherwise: '8' });
    const after = await space.gate('s', 'public');

    const own = before.claims.filter(({ arm, against }) => arm === 'a' && !against);
    expect(own.length).toBeGreaterThan(8);
    for (const claim of own) {
      const id = claim.id.replace('a.', 'a@1.');
      expect(claimOf(after, id)).toEqual({ ...claim, id, arm: 'a@1', series: 1 });
    }
    const { lower, upper } = claimOf(before, 'b-vs-a.correct');
    expect(claimOf(after, 'b-vs-a.correct')).toMatchObject({ lower, upper });
    expect(after.trends[0].series[1]).toMatchObject({
      name: 'a@2',
      isCurrent: true,
      changes: ['its settings changed (options)'],
      step: { against: 1, prefix: 'a-vs-a@1', shared: 40 },
    });
  });

  it('is compared on the questions that both series were asked alike, whatever their order', async () => {
    const space = graded(
      { a: 30 },
      { dataset: { clusterBy: 'pair' } },
      questions(40).map((row, at) => ({ ...row, pair: `p${at >> 1}` })),
    );
    await space.run();
    const rows = questions(60).map((row, at) => ({ ...row, pair: `p${at >> 1}`, note: 'a new column' }));
    rows[10].question += ' Be exact.';
    await change(ask(space, rows.slice(4).reverse()), 'a', 20);
    const report = await space.gate('s');
    // Items 5 to 40, less item 11. Those from 21 to 30 were lost.
    expect(claimOf(report, 'a-vs-a@1.correct')).toMatchObject({
      questions: 35,
      clusters: 18,
      mean: expect.closeTo(-10 / 35),
      // Five of 18 clusters lost two questions each, with one made-up cluster won by each side.
      lower: expect.closeTo(-0.49526, 4),
    });
    expect(report.trends[0].series[1].changes.slice(1)).toEqual([
      '20 questions were added',
      '4 questions were removed',
      '1 question was edited',
    ]);
  });

  it('is under one method after an amendment, and begins with a move from edition 1', async () => {
    const space = graded({ a: 30 }, { grader: { edition: 1 } });
    await space.run();
    await change(space, 'a', 10);
    expect((await space.gate('s')).claims.filter(({ id }) => id.includes('@'))).toEqual([]);
    await amend(ask(space, questions(40).with(39, { ...questions(40)[39], reference: '7' })), (study) => {
      study.grader = { edition: 2 };
    });
    const report = await space.gate('s');
    expect(['a@1', 'a'].map((name) => claimOf(report, `${name}.correct`).count)).toEqual([93, 33]);
    expect(claimOf(report, 'a-vs-a@1.correct')).toMatchObject({ questions: 40, mean: expect.closeTo(-0.5) });
  });

  it("withholds an earlier accuracy with the present one, and keeps a removed arm's", async () => {
    const space = graded({ a: 30, b: 20 });
    await space.run();
    space.edit('s', ({ arms }) => Object.assign(arms, { b: knowing(25) }));
    const pending = await space.gate('s', 'public');
    expect(claimOf(pending, 'b@1.correct')).toBeUndefined();
    expect(claimOf(pending, 'b@1.refused_answerable')).toBeDefined();
    await amend(space, ({ arms }) => delete arms.b);
    expect(claimOf(await space.gate('s', 'public'), 'b@1.correct').mean).toBe(0.5);
  });
});

describe('an expectation against an earlier series', () => {
  it('counts as stated beforehand, and stays with the series that first tested it', async () => {
    const space = graded({ a: 10 });
    await space.run();
    state(space, expecting('previous', 15));
    const read = async () => (await space.gate('s')).expectations.map(({ claim, late }) => [claim, late]);
    expect(await read()).toEqual([['a-vs-a@1.correct', false]]);
    await change(space, 'a', 12);
    state(space, expecting('a', 15), expecting('a', 2));
    expect(await read()).toEqual([
      ['a-vs-a@1.correct', false],
      ['a-vs-a@1.correct', true],
    ]);
    await change(state(space, expecting('a', 15), expecting('a@1', 17)), 'a', 27);
    expect(await read()).toEqual([
      ['a@2-vs-a@1.correct', false],
      ['a-vs-a@1.correct', false],
    ]);
    const report = await space.gate('s');
    expect(report.expectations.map(({ claim }) => Math.round(claimOf(report, claim).rows))).toEqual([2, 17]);
  });

  it.each([
    [{}, 'a@3', /no series a@3/],
    [{}, 'b@1', /no arm "b@1"/],
    [{ grader: { edition: 1 } }, 'previous', /Edition 1 .* earlier series/],
  ])('is refused where it cannot be tested: %j %s', async (settings, against, message) => {
    const space = graded({ a: 1, b: 1 }, { ...settings, expectations: [expecting(against, 1)] });
    await expect(space.gate('s')).rejects.toThrow(message);
  });
});

describe('a regression', () => {
  it('is not cleared by extending the series', async () => {
    const space = graded({ a: 35 });
    await space.run();
    await change(space, 'a', 15);
    await ask(space, questions(50)).run({ extend: true });
    const { studies } = await testArms(space);
    expect((await space.gate('s')).trends[0].series[2]).toMatchObject({ series: 3, carriedFrom: 2 });
    expect(studies[0][0]).toMatchObject({ status: 'worse', against: 'a@1', shared: 40, questions: 50 });
  });

  it('is held to an interval that is corrected for every measure tested', async () => {
    const space = graded({ a: 35 });
    await space.run();
    await change(space, 'a', 29);
    expect(claimOf(await space.gate('s'), 'a-vs-a@1.correct').verdict).toBe('real');
    const { tested, studies } = await testArms(space);
    expect([tested, studies[0][0].status]).toEqual([4, 'not-worse']);
  });

  it("follows a scorer's own direction", async () => {
    const scorers = { length: { kind: 'module', module: 'length.js', range: [0, 10], better: 'lower' } };
    const space = graded({ a: 0 }, { scorers, grader: 'none' });
    await space.write('content/s/length.js', 'export default ({ response }) => response.length;').run();
    await change(space, 'a', 40);
    expect((await testArms(space)).studies[0][0].measures).toMatchObject([{ mean: 3, change: 'worse' }]);
    await change(space, 'a', 1);
    expect((await testArms(space)).studies[0][0].measures).toMatchObject([{ change: 'better' }]);
  });

  it('is not tested against an older series when the previous one is damaged', async () => {
    const space = graded({ a: 10 });
    await space.run();
    await change(space, 'a', 40);
    await change(space, 'a', 11);
    space.write('runs/s/a-4/outcomes.jsonl', '');
    const [[found]] = (await testArms(space)).studies;
    expect(found).toMatchObject({ status: 'not-compared', reason: expect.stringContaining('a-4') });
  });
});
