import { describe, expect, it } from 'vitest';
import { NEWEST } from '../../src/editions/index.js';
import { listBlindItems, recordDraw } from '../../src/review/draw.js';
import { sealLabels } from '../../src/review/seal.js';
import { regrade } from '../../src/run/regrade.js';
import { withStudies } from '../../src/run/session.js';
import { gatePlan } from '../../src/run/standing.js';
import { claimOf, served } from '../support/scripted.js';
import { jsonLines, questions, workspace } from '../support/workspace.js';
import { labelTruly, ranStudy } from './support.js';

const withPlan = (space, work) => withStudies(space.root, 's', ([plan]) => work(plan));
const draw = (space, size) =>
  withPlan(space, async (plan) => recordDraw(await gatePlan(plan, 'author'), size));
const listItems = (space) => withPlan(space, async (plan) => listBlindItems(await gatePlan(plan, 'author')));
const truly = ({ question, answer }) => labelTruly({ reference: question.reference, answer });
const contrary = (item) =>
  truly(item) === 'declined' ? (item.question.answerable ? 'wrong' : 'answered') : 'declined';

/** `choose` gives an item's label, or nothing to leave it out. */
async function label(space, by = 'first', choose = truly, kind = 'person') {
  const given = (await listItems(space)).map((item, at) => [item.id, { label: choose(item, at) }]);
  await withPlan(space, (plan) =>
    sealLabels(plan, { by, kind }, new Map(given.filter(([, mark]) => mark.label))),
  );
}

async function amend(space, change) {
  space.edit('s', (study) => {
    study.version = `${study.version ?? 1}.1`;
    change?.(study);
  });
  await withPlan(space, (plan) => regrade(plan, 'For a test'));
}

const draws = (space) => space.rows('runs/s/ledger.jsonl').filter(({ type }) => type === 'draw');
const keysOf = (line, arm = 'coy') => line.arms.find((one) => one.arm === arm).rows.map(({ key }) => key);
const reviewedIds = ({ claims }) => claims.filter(({ review }) => review).map(({ id }) => id);

describe('a review of every question', () => {
  it("gives the labels' own rates where the grader's are wrong, with their differences and its agreement", async () => {
    const space = await ranStudy();
    await draw(space, 50);
    await label(space);
    const report = await space.gate('s', 'public');
    const means = (...ids) => ids.map((id) => claimOf(report, id).mean);
    expect(means('coy.correct', 'coy.reviewed_correct', 'coy.reviewed_wrong')).toEqual(
      [16 / 30, 26 / 30, 4 / 30].map((one) => expect.closeTo(one, 12)),
    );
    expect(
      means('coy.reviewed_refused_answerable', 'coy.reviewed_invented', 'coy.reviewed_correctly_declined'),
    ).toEqual([0, 0.5, 0.5]);
    expect(claimOf(report, 'coy.grader_agrees')).toMatchObject({ count: 26, of: 36 });
    expect(claimOf(report, 'coy.reviewed_correct')).toMatchObject({
      title: 'Correct, reviewed',
      min: expect.closeTo(26 / 30),
      review: { labels: 30, reviewers: [{ by: 'first', kind: 'person' }] },
    });
    const verdicts = ['correct', 'reviewed_correct'].map(
      (metric) => claimOf(report, `coy-vs-plain.${metric}`).verdict,
    );
    expect(verdicts).toEqual(['real', 'within-noise']);
  });
});

describe('a review of another grader', () => {
  it('corrects a judge that credits too much', async () => {
    // It passes its probes, and takes the figure 7 for right.
    const server = await served(({ messages }) => {
      const { reference, response } = JSON.parse(messages.at(-1).content);
      const isRight = response.startsWith(reference) || /^(7\n|A thousand)/.test(response);
      return /does not say/.test(response) ? 'declined' : isRight ? 'correct' : 'wrong';
    });
    const grader = { kind: 'judge', model: 'scripted', baseUrl: server.url, send: 'all' };
    const space = await ranStudy({ answerable: 10, unanswerable: 0, study: { grader } });
    await draw(space, 10);
    await label(space);
    const report = await space.gate('s');
    expect(['coy.correct', 'coy.reviewed_correct'].map((id) => claimOf(report, id).mean)).toEqual([1, 0.8]);
  });

  it('corrects the grades that came with an import', async () => {
    const space = workspace();
    const files = [1, 2, 3].map((run) => {
      const rows = questions(4).map(({ id, question, reference }) => ({
        id,
        question,
        reference,
        response: `${reference}${'.'.repeat(run)}`,
        correct: id !== 'q1',
      }));
      space.write(`${run}.jsonl`, jsonLines(rows));
      return `${run}.jsonl`;
    });
    const waived = NEWEST.checks.map(({ id }) => id);
    const { code, all } = await space.tercet(
      'import',
      ...files,
      '--study',
      's',
      '--arm',
      'a',
      '--waive',
      ...waived,
    );
    expect(code, all).toBe(0);
    await draw(space, 4);
    await label(space);
    const report = await space.gate('s');
    expect(
      ['a.correct', 'a.reviewed_correct', 'a.grader_agrees'].map((id) => claimOf(report, id).mean),
    ).toEqual([0.75, 1, 0.75]);
  });
});

describe('a draw', () => {
  it('is recorded once, and a larger one goes further down the same order, whatever was amended', async () => {
    const space = await ranStudy();
    expect([await draw(space, 4), await draw(space, 4), await draw(space, 2), await draw(space)]).toEqual([
      true,
      false,
      false,
      false,
    ]);
    await amend(space, (study) => Object.assign(study, { grader: { tolerance: 0.001 } }));
    await draw(space, 10);
    const [small, large] = draws(space).map((line) => keysOf(line));
    expect([small.length, large.length]).toEqual([8, 16]);
    expect([...large.slice(0, 4), ...large.slice(10, 14)]).toEqual(small);
  });

  it('counts only when it is whole, and an open one leaves the smaller one standing', async () => {
    const space = await ranStudy();
    await draw(space, 5);
    const skipped = draws(space)[0].arms.map(({ rows }) => rows[0].item);
    await label(space, 'first', (item) => (skipped.includes(item.id) ? undefined : truly(item)));
    let report = await space.gate('s');
    expect(reviewedIds(report)).toEqual([]);
    expect(report.reviews[0]).toMatchObject({ status: 'open', rows: 10, labelled: expect.toBeOneOf([8, 9]) });

    await label(space);
    await draw(space, 30);
    report = await space.gate('s');
    expect(claimOf(report, 'coy.reviewed_correct').review.labels).toBe(5);
    expect(report.reviews.map(({ status }) => status)).toEqual(['counted', 'open', 'counted', 'open']);
  });

  it('keeps the verdicts of its day, so that tuning the grader on the sample flatters nothing', async () => {
    const space = await ranStudy();
    await draw(space, 12);
    await label(space);
    const before = await space.gate('s');
    await amend(space, (study) => Object.assign(study, { grader: { refusals: ['A thousand more'] } }));
    const after = await space.gate('s');
    expect(claimOf(after, 'coy.wrong').mean).not.toBe(claimOf(before, 'coy.wrong').mean);
    for (const id of reviewedIds(before)) expect(claimOf(after, id)).toEqual(claimOf(before, id));
  });

  it.each([
    [
      'a reference',
      (space) =>
        space.write(
          'content/s/questions.jsonl',
          space.read('content/s/questions.jsonl').replace('"reference":"1005"', '"reference":"7"'),
        ),
    ],
    [
      'an exclusion',
      (space) => space.edit('s', (study) => Object.assign(study.dataset, { exclude: ['q36'] })),
    ],
  ])('takes the next questions after a change of %s, and the earlier estimate stays', async (_, change) => {
    const space = await ranStudy();
    await draw(space, 10);
    await label(space);
    const { mean, review } = claimOf(await space.gate('s'), 'coy.reviewed_correct');
    change(space);
    await amend(space);
    const report = await space.gate('s', 'public');
    expect(claimOf(report, 'coy.reviewed_correct')).toBeUndefined();
    expect(claimOf(report, `coy.reviewed_correct_draw_${review.draw}`).mean).toBe(mean);

    await draw(space);
    const [first, second] = draws(space).map((line) => keysOf(line).slice(0, 10));
    expect(second.filter((key) => first.includes(key))).toEqual([]);
    // There are too few unanswerable questions for new ones, and their labels serve again.
    const again = (await listItems(space)).filter(({ question }) => !question.answerable);
    expect(again.length > 0 && again.every(({ decision }) => decision.label)).toBe(true);
  });

  it('stays on the site as an earlier estimate when its arm begins a new series', async () => {
    const space = await ranStudy({ answerable: 6, unanswerable: 0, study: { runs: 3 } });
    await draw(space, 6);
    await label(space);
    space.write('content/s/arm.js', space.read('content/s/arm.js').replace("'qzxjk'", "'qzxjkvwb'"));
    await space.run();
    const report = await space.gate('s', 'public');
    expect(report.reviews.map(({ status }) => status)).toEqual(['earlier', 'earlier']);
    expect(reviewedIds(report)).toContain(`coy.reviewed_correct_draw_${draws(space)[0].seq}`);
  });
});

describe('several reviewers', () => {
  it('decide by majority, need one more label for a tie, and are never outvoted by a model', async () => {
    const space = await ranStudy();
    await draw(space, 50);
    const claim = async (id = 'coy.reviewed_correct') => claimOf(await space.gate('s'), id);
    await label(space, 'one model', contrary, 'model');
    await label(space, 'another model', contrary, 'model');
    expect(await claim()).toMatchObject({ mean: 0, title: 'Correct, reviewed (model-labelled)' });

    await label(space);
    expect(await claim()).toMatchObject({ mean: expect.closeTo(26 / 30), title: 'Correct, reviewed' });

    const disputed = draws(space)[0].arms[1].rows[0].item;
    await label(space, 'second', (item) => (item.id === disputed ? contrary(item) : truly(item)));
    expect(await claim()).toBeUndefined();
    expect((await space.gate('s')).reviews[1]).toMatchObject({ status: 'open', tied: 1 });

    await label(space, 'third', (item) => item.id === disputed && truly(item));
    expect((await claim()).mean).toBeCloseTo(26 / 30);
    expect(await claim('coy.reviewers_agree')).toMatchObject({ count: 35, of: 36 });
  });
});

describe('the gate', () => {
  it('withholds a reviewed rate wherever it withholds its twin', async () => {
    const space = await ranStudy();
    await draw(space, 5);
    await label(space);
    space.edit('s', ({ arms }) => Object.assign(arms, { late: arms.plain }));
    const metrics = [
      'reviewed_refused_answerable',
      'reviewed_correctly_declined',
      'reviewed_invented',
      'grader_agrees',
    ];
    expect(reviewedIds(await space.gate('s', 'public'))).toEqual(
      ['plain', 'coy'].flatMap((arm) => metrics.map((metric) => `${arm}.${metric}`)),
    );
  });

  it('withholds accuracy under requireReview until the review is whole', async () => {
    const space = await ranStudy({ study: { requireReview: true } });
    const shown = async () => {
      const report = await space.gate('s', 'public');
      return ['coy.invented', 'coy.correct', 'coy-vs-plain.wrong'].map(
        (id) => claimOf(report, id) !== undefined,
      );
    };
    await draw(space, 5);
    expect(await shown()).toEqual([true, false, false]);
    expect((await space.gate('s')).withheld).toContain('no whole review');
    await label(space);
    expect(await shown()).toEqual([true, true, true]);
  });

  it('does not let a reviewed study hide its review in edition 1', async () => {
    const space = await ranStudy({ answerable: 4, unanswerable: 0 });
    await draw(space, 4);
    await expect(amend(space, (study) => Object.assign(study, { grader: { edition: 1 } }))).rejects.toThrow(
      /no reviews/,
    );
  });
});

describe('what a reviewer sees', () => {
  it('is never the answer that an evidence gate held back', async () => {
    const space = workspace({ 'content/s/gate.js': 'export default () => 0;' });
    const arms = {
      held: {
        kind: 'module',
        module: 'arm.js',
        minMsPerRow: 0,
        access: 'context',
        options: { answerable: 3 },
        gate: { kind: 'module', module: 'gate.js' },
      },
    };
    await ranStudy({ space, answerable: 3, unanswerable: 0, study: { arms } });
    await draw(space, 3);
    expect((await listItems(space)).map(({ answer }) => answer)).toEqual(
      Array(3).fill(expect.stringContaining('withheld')),
    );
  });

  it("keeps a ceiling's references, and its labels count on the side where the arm could not know", async () => {
    const space = await ranStudy({ answerable: 6, unanswerable: 0 });
    const rows = space.rows('content/s/questions.jsonl').map((row) => ({ ...row, capability: 'search' }));
    space.write('content/s/questions.jsonl', jsonLines(rows));
    await amend(space, (study) => Object.assign(study, { kind: 'ceiling' }));
    await space.run();
    await draw(space, 6);
    await label(space);
    const report = await space.gate('s');
    expect(['coy.invented', 'coy.reviewed_invented'].map((id) => claimOf(report, id).mean)).toEqual([
      3 / 6,
      1 / 6,
    ]);
  });
});
