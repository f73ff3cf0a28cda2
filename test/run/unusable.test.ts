import { describe, expect, it } from 'vitest';
import { regrade } from '../../src/run/regrade.js';
import { withStudies } from '../../src/run/session.js';
import { claimOf, scripted, served, statuses } from '../support/scripted.js';
import { completion, failure } from '../support/server.js';
import { armFor, itemOf, questions, reworded, rightAnswer } from '../support/workspace.js';

const CLEAN = ['a-1 clean', 'a-2 clean', 'a-3 clean'];
const FAULTS = {
  blank: () => ' ',
  'cut off': (item) => completion({ content: String(1000 + item), finish: 'length' }),
  filtered: () => completion({ content: 'It is', finish: 'content_filter' }),
  failed: () => failure(400),
};
const DECLINING = 'The record does not say.';
/** Forty answerable questions, then twenty others. The items in `faulty` are unusable. */
const allowing = (faulty, fault = FAULTS.blank, study = {}) =>
  scripted((item) => (faulty.includes(item) ? fault(item) : item > 40 ? DECLINING : undefined), {
    study: { allowUnusable: 0.05, ...study },
    rows: questions(60, 20),
  });

describe('allowUnusable', () => {
  it.each(Object.keys(FAULTS))(
    'keeps a %s row in every denominator, ungraded and not asked again',
    async (name) => {
      const { space, server } = await allowing([3, 9, 50], FAULTS[name], {
        scorers: { f1: { kind: 'token-f1' } },
      });
      expect(statuses(await space.run())).toEqual(CLEAN);
      const report = await space.gate('s');
      expect(server.requests).toHaveLength(180);
      expect(claimOf(report, 'a.unusable')).toMatchObject({ count: 9, of: 180, published: true });
      expect(claimOf(report, 'a.correct')).toMatchObject({
        count: 114,
        of: 120,
        extremes: [0.95, 1],
        upper: 1,
      });
      expect(claimOf(report, 'a.wrong')).toMatchObject({ count: 0, of: 120, extremes: [0, 0.05] });
      expect(claimOf(report, 'a.all_of_3').extremes).toEqual([0.95, 1]);
      const [least, most] = claimOf(report, 'a.f1').extremes;
      expect(most - least).toBeCloseTo(0.05, 12);
      // Wilson's bound is 0.161 for 0 of 20, and 0.236 for 1 of 20.
      expect(claimOf(report, 'a.invented')).toMatchObject({
        count: 0,
        of: 60,
        lower: 0,
        upper: expect.closeTo(0.24, 1),
      });
      expect(space.rows('runs/s/a-1/grades.jsonl').find(({ id }) => id === 'q3')).toMatchObject({
        verdict: null,
      });
    },
  );

  it.each([
    [[1, 2, 3], '3 of 40 answerable'],
    [[41, 42], '2 of 20 unanswerable'],
  ])('voids a run with too many on one side: %j', async (faulty, words) => {
    const [{ status, checks }] = await (await allowing(faulty)).space.run();
    const failed = checks.filter((check) => check.status === 'failed');
    expect([status, failed.map(({ id }) => id)]).toEqual(['void', ['no-blanks']]);
    expect(failed[0].evidence[0].found).toContain(words);
  });

  it('calls a difference real only if it is so both ways', async () => {
    const verdict = async (faulty) => {
      const { space } = await allowing([]);
      const worse = await served((_, { prompt }) => {
        const item = itemOf(prompt);
        if (faulty.includes(item)) return ' ';
        return item <= 6 ? `7${reworded()}` : item > 40 ? DECLINING : rightAnswer(prompt);
      });
      await space.edit('s', ({ arms }) => Object.assign(arms, { b: armFor(worse) })).run();
      return claimOf(await space.gate('s'), 'b-vs-a.correct');
    };
    expect(await verdict([])).toMatchObject({ verdict: 'real' });
    const open = await verdict([1, 2]);
    expect(open).toMatchObject({
      verdict: 'within-noise',
      extremes: [expect.closeTo(-0.15), expect.closeTo(-0.1)],
    });
  });

  it('is an amendment once a run is sealed, which treats every run alike', async () => {
    let blanks = 1;
    const script = (item) => (item === 20 && blanks-- > 0 ? ' ' : undefined);
    const { space, server } = await scripted(script, { rows: questions(20) });
    await space.run();
    await space.run();
    space.edit('s', (study) => Object.assign(study, { allowUnusable: 0.05 }));
    await expect(space.run()).rejects.toThrow('allowUnusable changed from none to 0.05');
    space.edit('s', (study) => Object.assign(study, { version: '1.1' }));
    await withStudies(space.root, 's', ([plan]) => regrade(plan, 'It loops now and then'));
    expect(claimOf(await space.gate('s'), 'a.correct')).toMatchObject({ count: 79, of: 80 });
    expect(server.requests).toHaveLength(80);
  });

  it('sends no such row to a judge', async () => {
    const judge = await served(() => '{"verdict": "declined"}');
    const grader = { kind: 'judge', model: 'scripted', baseUrl: judge.url, send: 'all' };
    const { space } = await allowing([3], () => completion({ content: 'Half an', finish: 'length' }), {
      grader,
      runs: 1,
    });
    await space.run();
    expect(judge.calls.length).toBeGreaterThan(40);
    expect(judge.calls.filter(({ prompt }) => prompt.includes('Half an'))).toEqual([]);
  });

  it('gives such a row the worst Brier score, and no place in a bin of confidence', async () => {
    const reply = (item) =>
      JSON.stringify({ solvable: true, reason: reworded(), answer: String(1000 + item), confidence: 0.9 });
    const { space } = await scripted((item) => (item === 3 ? ' ' : reply(item)), {
      study: { kind: 'ceiling', allowUnusable: 0.05, runs: 1 },
      rows: questions(20).map((row) => ({ ...row, capability: 'none' })),
    });
    await space.run();
    const report = await space.gate('s');
    expect(claimOf(report, 'a.brier').mean).toBeCloseTo((19 * 0.01 + 1) / 20, 12);
    expect(claimOf(report, 'a.right_at_80')).toMatchObject({ count: 19, of: 19, extremes: [0.95, 1] });
    expect(claimOf(report, 'a.right_at_0')).toBeUndefined();
  });

  it('can be 0.05 at most', async () => {
    await expect((await allowing([], undefined, { allowUnusable: 0.06 })).space.run()).rejects.toMatchObject({
      fix: expect.stringContaining('at most 0.05'),
    });
  });
});
