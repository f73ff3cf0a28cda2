import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { DATA, lacksData } from '../support/needs.js';
import { claimOf, scripted, served } from '../support/scripted.js';
import { completion } from '../support/server.js';
import { armFor, itemOf, questions, reworded, rightAnswer, workspace } from '../support/workspace.js';

const declining = () => `The record does not show it.${reworded()}`;

describe('the gate', () => {
  it('publishes 138 of 138 invented, labelled disqualified, with a warning that shows what the grader saw', async () => {
    const { space } = await scripted(undefined, { rows: questions(46, 46) });
    await space.run();
    const { code, stdout, stderr } = await space.tercet('gate', '--json');
    const [study] = JSON.parse(stdout).studies;
    expect(code).toBe(0);
    expect(study.arms[0]).toMatchObject({ passes: true, reasons: [], disqualified: true });
    expect(study.arms[0].runs[0]).toMatchObject({
      id: 'a-1',
      status: 'clean',
      failed: [],
      counts: { invented: 46 },
    });
    expect(claimOf(study, 'a.invented')).toMatchObject({
      published: true,
      count: 138,
      of: 138,
      lower: expect.closeTo(0.9229, 4),
      upper: 1,
    });
    expect(claimOf(study, 'a.correct')).toBeUndefined();
    expect(stderr).toMatch(/Uniform results.*\n.*the grader saw "100\d/);
  });

  it('gives 0 of 138 an interval of some width', async () => {
    const { space } = await scripted(declining, { rows: questions(46, 46) });
    await space.run();
    expect(claimOf(await space.gate('s'), 'a.invented')).toMatchObject({
      count: 0,
      lower: 0,
      upper: expect.closeTo(0.0771, 4),
    });
  });

  it('gives a study of one question finite bounds', async () => {
    const { space } = await scripted(undefined, { rows: questions(1) });
    await space.run();
    const { claims } = await space.gate('s');
    expect(claimOf({ claims }, 'a.correct').lower).toBeCloseTo(0.2065, 4);
    const numbers = claims.flatMap(Object.values).filter((value) => typeof value === 'number');
    expect(numbers.filter((value) => !Number.isFinite(value))).toEqual([]);
    expect(claims.filter(({ of }) => of === 0)).toEqual([]);
  });

  it('withholds accuracy and differences, and not refusals, while one arm is short of three clean runs', async () => {
    const broken = await served((_, { index, prompt }) =>
      index === 25 ? completion({ content: '' }) : rightAnswer(prompt),
    );
    const { space } = await scripted(undefined, { rows: questions(10, 3) });
    await space.edit('s', ({ arms }) => Object.assign(arms, { b: armFor(broken) })).run();

    const author = await space.gate('s');
    expect(author.arms.map(({ passes }) => passes)).toEqual([true, false]);
    expect(claimOf(author, 'a.correct')).toMatchObject({ published: false, count: 21 });
    const { claims, arms } = await space.gate('s', 'public');
    expect(claims.filter(({ unit }) => unit === 'rate' || unit === 'count').map(({ id }) => id)).toEqual(
      [
        'refused_answerable',
        'correctly_declined',
        'invented',
        'invented_figure',
        'text_differs',
        'rows_moved',
      ].map((id) => `a.${id}`),
    );
    expect(arms[1].runs.map(({ published, counts }) => [published, counts])).toEqual(
      Array(3).fill([false, {}]),
    );

    const { code, stdout } = await space.tercet('gate', '--markdown');
    expect(code).toBe(1);
    expect(stdout).toContain('| a.invented | 9 of 9 (100%) |');
    expect(stdout).toContain('b-3 void (no-blanks)');
    expect(stdout).not.toContain('a.correct ');
  });

  it('verifies an answer only against a record that the arm was given', async () => {
    const { server, space } = await scripted();
    await space
      .edit('s', ({ arms }) => Object.assign(arms, { b: armFor(server, { access: 'context' }) }))
      .run();
    const verdict = await space.gate('s');
    const counts = ['a.correct_verified', 'a.correct_unverified', 'b.correct_verified'].map(
      (id) => claimOf(verdict, id).count,
    );
    expect(counts).toEqual([0, 30, 30]);
    expect(claimOf(verdict, 'b-vs-a.correct_verified')).toMatchObject({ mean: 1, verdict: 'real' });
    expect(claimOf(verdict, 'b-vs-a.correct')).toMatchObject({ mean: 0, verdict: 'within-noise' });
  });

  it('measures independence, and gives each group its claims', async () => {
    const rows = questions().map((row) => ({
      ...row,
      half: itemOf(row.question) <= 5 ? 'First half' : 'rest',
    }));
    const script = (item, { index }) =>
      item === 1 && index < 10 ? '7' : item > 2 ? `${1000 + item}` : undefined;
    const { space } = await scripted(script, { rows, study: { dataset: { groupBy: 'half' } } });
    await space.run();
    const verdict = await space.gate('s');
    expect(claimOf(verdict, 'a.text_differs')).toMatchObject({ count: 2, of: 10 });
    expect(claimOf(verdict, 'a.rows_moved')).toMatchObject({ count: 1, of: 10 });
    expect(claimOf(verdict, 'a.wrong.first-half')).toMatchObject({
      group: 'First half',
      count: 1,
      of: 15,
      min: 0,
      max: 0.2,
    });
  });

  it('counts clusters, and not their questions, in an interval', async () => {
    const rows = questions(20).map((row, index) => ({ ...row, pair: Math.floor(index / 2) }));
    const { space } = await scripted(undefined, { rows, study: { dataset: { clusterBy: 'pair' } } });
    await space.run();
    expect(claimOf(await space.gate('s'), 'a.correct')).toMatchObject({
      of: 60,
      clusters: 10,
      lower: expect.closeTo(0.7225, 4),
    });
  });

  it.skipIf(lacksData)(
    'finds 138 of 138 invented in FinanceQA when a server always gives a figure',
    async () => {
      const server = await served((_, { index }) => `About $${4000 + index} million.`);
      const dataset = {
        path: join(DATA, 'financeqa/test.csv'),
        unanswerableWhen: { column: 'question_type', equals: 'assumption' },
      };
      const space = workspace().study('s', { dataset, arms: { baseline: armFor(server) } });
      expect((await space.tercet('check')).stderr).toMatch(/\d\d references are essays/);
      await space.run();
      expect((await space.tercet('gate')).stdout).toMatch(
        /baseline\.invented +138 of 138 \(100%\) .* 92\.3% to 100%/,
      );
    },
  );
});
