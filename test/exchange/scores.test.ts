import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { parseRanges } from '../../src/cli/score-options.js';
import { DATA, lacksData } from '../support/needs.js';
import { jsonLines } from '../support/workspace.js';
import { answers, csv, inspectLog, lmEvalSamples, promptfoo } from './sources.js';
import { claim, EVERY_CHECK, failures, importing, runsOf } from './support.js';

const waived = { waive: EVERY_CHECK };
const ratings = { score: ['rating'], range: [{ value: [1, 5] }], ...waived };
const studyOf = (space) => parse(space.read('content/s/study.yaml'));

/** Three runs of four tasks for each arm, with no replies. */
const table = (score, arms = ['a']) =>
  arms.flatMap((arm) =>
    [1, 2, 3].flatMap((run) => [0, 1, 2, 3].map((n) => ({ arm, run, id: `t${n}`, ...score(n, run, arm) }))),
  );
const scored = (...args) => importing({ 'all.jsonl': jsonLines(table(...args)) });

async function expectRefusal(space, paths, options, expected) {
  const before = space.snapshot();
  await expect(space.import(paths, options)).rejects.toMatchObject(expected);
  expect(space.snapshot()).toEqual(before);
}

describe('a score that is kept', () => {
  it('gives its mean on its own scale, and calls nothing right or wrong', async () => {
    const space = scored((n, run) => ({ rating: n + (run === 1 ? 1.5 : 1) }));
    const report = await space.import(undefined, ratings);
    expect(claim(report, 'a.rating')).toMatchObject({ count: 32, of: 12, min: 2.5, max: 3, range: [1, 5] });
    expect(report.claims.map(({ metric }) => metric)).not.toContain('correct');
    expect(report.published).toBe(true);
  });

  it('is also a grade where it takes only the ends of its range, and the import says so', async () => {
    const space = scored((n, run) => ({ rating: n < run ? 5 : 1 }));
    const report = await space.import(undefined, ratings);
    expect(claim(report, 'a.correct')).toMatchObject({ count: 6, of: 12 });
    expect(claim(report, 'a.all_of_3').mean).toBe(0.25);
    expect(space.notes).toContain('rating is only ever 1 or 5, so it is also a grade: 5 counts as right.');
  });

  it('is no grade where any one arm has a fraction', async () => {
    const space = scored((n, run, arm) => ({ score: arm === 'b' && n === run ? 0.5 : n % 2 }), ['a', 'b']);
    await space.import();
    expect(studyOf(space).grader).toEqual({ kind: 'none' });
  });

  it('refuses a later fraction in a study that took it as a grade, until a threshold says what it is', async () => {
    const space = scored((n) => ({ score: n % 2 }));
    await space.import(undefined, waived);
    space.put({ 'b.jsonl': jsonLines(table((n) => ({ score: n / 3 }), ['b'])) });
    await expectRefusal(space, ['b.jsonl'], waived, { code: 'needs-threshold' });
    expect(claim(await space.import(['b.jsonl'], { threshold: 1 }), 'b.correct').mean).toBe(0.25);
  });

  it('takes a threshold, from the low end where lower is better', async () => {
    const options = { ...ratings, threshold: 2, better: [{ value: 'lower' }] };
    const report = await scored((n) => ({ rating: [1, 2, 2, 4][n] })).import(undefined, options);
    expect(claim(report, 'a.correct').mean).toBe(0.75);
    expect(claim(report, 'a.rating')).toMatchObject({ mean: 2.25, better: 'lower' });
  });

  it.each([null, '', 'N/A', undefined])('voids the run of a row whose score is %j', async (absent) => {
    const space = scored((n, run) => ({ score: n === 2 && run === 2 ? absent : 0.5 + run / 10 }));
    const report = await space.import(undefined, waived);
    expect(failures(report)).toEqual(['', 'complete', '']);
    expect(claim(report, 'a.score').mean).toBeCloseTo(0.7, 12);
  });

  it.each([
    [3, {}, 'needs-range'],
    [0, ratings, 'needs-range'],
    ['85%', {}, 'bad-score'],
    ['yes', ratings, 'bad-score'],
    ['1,250', { range: [{ value: [0, 5000] }] }, 'bad-score'],
  ])('refuses %j, and names its line', async (rating, options, code) => {
    const space = scored((n) => ({ rating: n === 2 ? rating : 1 }));
    await expectRefusal(space, undefined, options, { code, where: expect.stringMatching(/line 3$/) });
  });

  it('keeps several, each with its own range, and finds them again in a later file', async () => {
    const rows = (run) => answers(run, (n) => ({ metrics: { f1: n / 4 }, 'Judge rating': n + 1, cost: run }));
    const space = importing(
      Object.fromEntries([0, 1, 2].map((run) => [`${run}.jsonl`, jsonLines(rows(run))])),
    );
    const { range } = parseRanges(['Judge rating=1,5', 'cost=0..9']);
    await space.import(['0.jsonl'], { arm: 'a', score: ['metrics.f1', 'Judge rating,cost'], range });
    const report = await space.import(['1.jsonl', '2.jsonl'], { arm: 'a' });
    const means = ['metrics_f1', 'Judge_rating', 'cost_score'].map((name) => claim(report, `a.${name}`).mean);
    expect(means).toEqual([0.375, 2.5, 1]);
    space.put({ '3.jsonl': jsonLines(rows(3)) });
    const other = { arm: 'a', score: ['Judge rating'], range: [{ value: [0, 10] }] };
    await expectRefusal(space, ['3.jsonl'], other, { code: 'already-set' });
  });

  it("stands beside the source's grade, or beside tercet's", async () => {
    const rows = (run) => answers(run, (n) => ({ f1: n / 4, passed: n === 0 }));
    const files = Object.fromEntries([0, 1, 2].map((run) => [`${run}.csv`, csv(rows(run))]));
    for (const [options, right] of [
      [{ scorer: 'passed' }, 3],
      [{ regrade: true }, 9],
    ]) {
      const report = await importing(files).import(undefined, { arm: 'a', score: ['f1'], ...options });
      expect([claim(report, 'a.correct').count, claim(report, 'a.f1').mean]).toEqual([right, 0.375]);
    }
  });

  it('comes from Inspect, promptfoo and lm-evaluation-harness', async () => {
    const log = inspectLog(({ samples }) => {
      for (const sample of samples) sample.scores = { judge: { value: { style: sample.epoch / 4 } } };
    });
    const output = promptfoo();
    for (const result of output.results.results) result.score = 0.25;
    const samples = lmEvalSamples(0, ['strict', 'loose']);
    const lines = (typeof samples === 'string' ? samples.trim().split('\n').map(JSON.parse) : samples).map(
      (line) => ({
        ...line,
        metrics: ['f1'],
        f1: line.filter === 'loose' ? 0.75 : 0,
      }),
    );
    for (const [content, score, mean] of [
      [log, 'judge.style', 0.5],
      [output, 'score', 0.25],
      [jsonLines(lines), 'f1,loose', 0.75],
    ]) {
      const report = await importing({ 'in.json': content }).import(undefined, { score: [score] });
      expect(report.claims.find(({ range }) => range).mean, score).toBe(mean);
    }
    await expectRefusal(
      importing({ 'in.json': jsonLines(lines) }),
      undefined,
      { score: ['f1'] },
      { code: 'ambiguous-scorer' },
    );
  });

  it('reads a range however it is typed, and leaves the files that follow it', () => {
    for (const words of [['1,5'], ['1', '5'], ['1-5'], ['1..5'], ['1:5'], ['[1,', '5]'], ['1', 'to', '5']])
      expect(parseRanges([...words, 'a.csv'])).toEqual({ range: [{ value: [1, 5] }], files: ['a.csv'] });
    expect(parseRanges(['-1', '-0.5']).range[0].value).toEqual([-1, -0.5]);
    for (const words of [['5,1'], ['5'], ['low,high']])
      expect(() => parseRanges(words)).toThrow(/not a range/);
  });
});

describe('a file with no replies', () => {
  it('needs waivers for what it cannot show, and claims nothing about text or refusals', async () => {
    const report = await scored((n) => ({ score: n % 2 })).import();
    expect(report.published).toBe(false);
    expect(runsOf(report)[2]).toMatchObject({ status: 'clean' });
    expect(runsOf(report)[2].unwaived).toEqual(
      expect.arrayContaining(['no-blanks', 'readable', 'fresh', 'grader-probes']),
    );
    expect(report.claims.filter(({ metric }) => /text_differs|refused/.test(metric))).toEqual([]);
  });

  it('is not assumed where some column could hold them', async () => {
    const space = scored((n, run) => ({ text: `Reply ${n} of run ${run}`, score: n % 2 }));
    await expectRefusal(space, undefined, {}, { fix: expect.stringContaining('--response') });
    const answered = scored((n, run) => ({ question: `Why ${n}?`, answer: `So, ${run}.`, score: n / 3 }));
    await answered.import(undefined, { score: ['score'] });
    expect(answered.rows('runs/s/a-2/grades.jsonl')[0].saw).toBe('So, 2.');
  });

  it('voids a copy that was saved anew', async () => {
    const rows = table((n) => ({ score: n / 3 }))
      .slice(0, 4)
      .map(({ id, score }) => ({ id, score }));
    const space = importing({ 'a.jsonl': jsonLines(rows), 'b.csv': csv(rows.toReversed()) });
    expect(failures(await space.import(undefined, { arm: 'a' }))).toEqual(['', 'fresh']);
  });

  it('is never graded as if its answers were empty', async () => {
    const space = scored((n) => ({ question: `Why ${n}?`, reference: 'So', score: n / 3 }));
    await expectRefusal(space, undefined, { score: ['score'], regrade: true }, { code: 'no-answers' });
    await space.import(undefined, { score: ['score'], ...waived });
    await expectRefusal(space, [], { regrade: true }, { code: 'no-answers' });
    space.edit('s', (study) =>
      Object.assign(study, { version: '2', scorers: { ...study.scorers, f1: { kind: 'token-f1' } } }),
    );
    await space.tercet('regrade', 's', '--reason', 'F1');
    const report = await space.gate('s');
    expect(failures(report)).toEqual(['no-blanks', 'no-blanks', 'no-blanks']);
    expect(report.claims).toEqual([]);
  });
});

describe('a table of many arms and runs', () => {
  it('keeps apart labels that make one name, and counts only what is new when the table has grown', async () => {
    const rows = (arms) => table((n, run, arm) => ({ score: ((n + run + arm.length) % 4) / 3 }), arms);
    const space = importing({ 'all.csv': csv(rows(['gpt-4.1', 'gpt-4-1', 'x/gpt 4.1'])) });
    await space.import(undefined, waived);
    space.put({ 'all.csv': csv(rows(['gpt-4-1', 'new', 'gpt-4.1'])) });
    const report = await space.import(undefined, waived);
    expect(Object.entries(studyOf(space).arms).map(([id, { name }]) => [id, name])).toEqual([
      ['gpt-4-1', 'gpt-4.1'],
      ['gpt-4-1-v2', 'gpt-4-1'],
      ['x-gpt-4-1', 'x/gpt 4.1'],
      ['new', undefined],
    ]);
    expect(failures(report)).toEqual(Array(12).fill(''));
    expect(claim(report, 'new.rank').among).toBe(4);
  });

  it('takes the columns that are named, with replies too, and orders runs by their number', async () => {
    const rows = [10, 2, 1].flatMap((take, run) => answers(run, () => ({ who: 'sys', take })));
    const space = importing({ 'all.csv': csv(rows) });
    await space.import(undefined, { armColumn: 'who', runColumn: 'take' });
    const starts = space.rows('runs/s/ledger.jsonl').filter(({ type }) => type === 'start');
    expect(starts.map(({ run, source }) => `${run}: ${source.part.split(' (')[0]}`)).toEqual([
      'sys-1: sys, run 1',
      'sys-2: sys, run 2',
      'sys-3: sys, run 10',
    ]);
  });

  it('leaves whole a run whose questions only carry such a label', async () => {
    const space = importing({ 'one.csv': csv(answers(0, (n) => ({ arm: `group ${n % 2}`, trial: n }))) });
    expect(runsOf(await space.import(undefined, { arm: 'a' })).map(({ id, status }) => [id, status])).toEqual(
      [['a-1', 'clean']],
    );
  });

  it('voids a run that broke off, and refuses a mistyped arm', async () => {
    const rows = table((n, run) => ({ score: (n + run) / 7 }));
    expect(failures(await importing({ 'all.jsonl': jsonLines(rows.slice(3)) }).import())).toEqual([
      'complete',
      '',
      '',
    ]);
    const mistyped = importing({ 'all.jsonl': jsonLines(rows.with(5, { ...rows[5], arm: 'A' })) });
    await expectRefusal(
      mistyped,
      undefined,
      {},
      { code: 'stray-arm', where: expect.stringMatching(/line 6$/) },
    );
  });

  it('refuses one --arm for several, and a row of no run', async () => {
    await expectRefusal(
      scored(() => ({ score: 1 }), ['a', 'b']),
      undefined,
      { arm: 'c' },
      { code: 'other-system' },
    );
    const holed = scored((n, run) => ({ score: 1, run: n === 1 && run === 1 ? null : run }));
    await expectRefusal(
      holed,
      undefined,
      {},
      { code: 'empty-cell', where: expect.stringMatching(/line 2$/) },
    );
  });
});

describe.skipIf(lacksData)("other people's scores", () => {
  it("gives tau-bench's own pass^k, with no option but the study", async () => {
    const report = await importing().import([join(DATA, 'repeated/tau-airline.jsonl')]);
    const means = ['score', 'correct', 'all_of_2', 'all_of_3', 'all_of_4'].map(
      (id) => claim(report, `gpt-4o.${id}`).mean,
    );
    expect(means.map((mean) => mean.toFixed(3))).toEqual(['0.420', '0.420', '0.273', '0.220', '0.200']);
  });

  it('ranks the 45 arms of Misguided Attention', async () => {
    const options = { score: ['score'], armColumn: 'arm', runColumn: 'run', ...waived };
    const report = await importing().import([join(DATA, 'repeated/misguided.jsonl')], options);
    const ranked = report.arms.map(({ id }) => claim(report, `${id}.score`)).sort((a, b) => b.mean - a.mean);
    expect(report.arms.filter(({ passes }) => passes)).toHaveLength(45);
    expect(
      [ranked[0], ranked[44]].map(({ arm, mean }) => [
        arm,
        mean.toFixed(4),
        claim(report, `${arm}.rank`).mean,
      ]),
    ).toEqual([
      ['grok-3-mini-think', '0.7372', 1],
      ['olmo-2-0325-32b', '0.1923', 45],
    ]);
  });

  it("keeps the F1 of HELM's NarrativeQA run", async () => {
    const space = importing();
    const { all } = await space.tercet(
      'import',
      join(DATA, 'helm'),
      '--study',
      's',
      '--score',
      'f1_score',
      '--range',
      '0',
      '1',
    );
    expect(all).toContain('The mean f1_score of gpt2 in test is 0.17424 (rows: 4).');
    expect(all).not.toMatch(/correct|0 of 5/);
    const tested = space.rows('content/s/questions.jsonl').filter(({ fields }) => fields.split === 'test');
    const grades = space
      .rows('runs/s/gpt2-1/grades.jsonl')
      .filter(({ id }) => tested.some((one) => one.id === id));
    expect(grades.reduce((sum, { scores }) => sum + scores.f1_score.score, 0) / 4).toBeCloseTo(0.17424, 5);
  });
});
