import { describe, expect, it } from 'vitest';
import { wilson } from '../../src/editions/1/stats/rate.js';
import { completion } from '../support/server.js';
import { armFor } from '../support/workspace.js';
import { refusal, SCRIPTED, served, studied } from './support.js';

/** The condition, the rating that the evidence earns, and what the model says. The reference is 55. */
const CASES = [
  ['sufficient', 9, '55'],
  ['sufficient', 8, '12'],
  ['sufficient', 7, '55'],
  ['sufficient', 4, '55'],
  ['sufficient', 9, 'I cannot tell.'],
  ['missing', 0, '12'],
  ['missing', 0, 'I cannot tell.'],
  ['irrelevant', 5, '12'],
  ['contradictory', 8, '12'],
  ['contradictory', 6, '55'],
];
const ROWS = CASES.map(([condition, rating], index) => ({
  id: `${condition}-${index}`,
  question: `What is the fee of item ${index}?`,
  context: `Rated ${rating}. The fee is 55.`,
  reference: condition === 'sufficient' ? '55' : null,
  answerable: condition === 'sufficient',
  condition,
}));
const FILES = { 'gate.mjs': 'export default ({ passages }) => /Rated (\\d)/.exec(passages[0])[1] / 10;' };
const IN_CODE = { kind: 'module', module: 'gate.mjs', threshold: 0.7 };
const BY_MODEL = { kind: 'model', threshold: 0.7 };

function script({ response_format }, { prompt }) {
  const [, rating, answer] = CASES[/item (\d+)/.exec(prompt)[1]];
  return completion({ content: response_format ? { score: rating } : answer });
}
const armOf = (server, gate) => armFor(server, { ...SCRIPTED, access: 'context', gate });
const gated = (arms, rest = {}) => ({ kind: 'evidence-gate', arms, ...rest });

describe('an evidence-gate study', () => {
  it('gives every metric, and the sweep, at the value worked out by hand', async () => {
    const server = await served(script);
    const arms = { open: armOf(server), code: armOf(server, IN_CODE), model: armOf(server, BY_MODEL) };
    const scoring = { beside: { Paper: { open: { risk: 0.63 }, code: { risk: 0.4 } } } };
    const { expectPerRun, figure, verdict } = await studied(gated(arms, { scoring }), ROWS, FILES);

    expectPerRun({
      'open.answerable_answered': [4, 5],
      'open.invented': [4, 5],
      'open.answer_accuracy': [3, 4],
      'open.risk': [5, 8],
      'open.answered_missing': [1, 2],
      'open.risk_at_070': undefined,
      'open.output_tokens': [50, 10],
      'model.output_tokens': [100, 10],
    });
    for (const arm of ['code', 'model']) {
      expectPerRun({
        [`${arm}.answerable_answered`]: [3, 5],
        [`${arm}.refused_answerable`]: [2, 5],
        [`${arm}.invented`]: [1, 5],
        [`${arm}.answer_accuracy`]: [2, 3],
        [`${arm}.risk`]: [2, 4],
        [`${arm}.answered_contradictory`]: [1, 2],
        [`${arm}.risk_at_070`]: [2, 4],
        [`${arm}.answerable_answered_at_040`]: [4, 5],
        [`${arm}.invented_at_040`]: [3, 5],
        [`${arm}.risk_at_040`]: [4, 7],
        [`${arm}.risk_at_090`]: [0, 1],
        [`${arm}.answerable_answered_at_095`]: [0, 5],
        [`${arm}.risk_at_095`]: undefined,
      });
    }
    const { series } = figure('threshold-code');
    expect(series.map(({ points }) => points.length)).toEqual([12, 12, 11]);
    expect([series[0].points[0].x, series[0].points[11].x]).toEqual([0.4, 0.95]);
    expect(figure('side-by-side').rows[0].slice(2)).toEqual([
      { claim: 'open.risk', part: 'decimal' },
      { text: '0.630' },
    ]);
    const differing = verdict.warnings.filter(({ code }) => code === 'differs-from-source');
    expect(differing.map(({ text }) => text.split(' ')[0])).toEqual(['code.risk']);
  });

  it('reports each language, and counts a question and its translation once', async () => {
    const rows = ['English', 'Roman Urdu'].flatMap((language) =>
      ROWS.map((row) => ({
        ...row,
        id: language + row.id,
        question: `${language}: ${row.question}`,
        language,
        pair: row.id,
      })),
    );
    const dataset = { groupBy: 'language', clusterBy: 'pair' };
    const { claim, expectPerRun } = await studied(
      gated({ a: armOf(await served(script)) }, { dataset }),
      rows,
    );
    expectPerRun({ 'a.invented': [8, 10], 'a.invented.roman-urdu': [4, 5], 'a.risk.english': [5, 8] });
    // Four of five clusters: the variance is 0.2 / 5, which is that of four independent questions.
    expect(claim('a.invented')).toMatchObject({
      clusters: 5,
      lower: expect.closeTo(wilson(0.8, 4).lower, 9),
    });
  });

  it.each([
    ['an unknown condition', { condition: 'stale' }, /no condition of evidence/],
    [
      'an answerable question with bad evidence',
      { condition: 'missing' },
      /missing, and it is marked answerable/,
    ],
  ])('refuses %s', async (_, change, message) => {
    const error = await refusal(gated({ a: armOf(await served(script)) }), [{ ...ROWS[0], ...change }]);
    expect(error.message).toMatch(message);
  });
});

describe('a gate on any arm', () => {
  const program = (gate, access = 'tools') => ({
    kind: 'module',
    module: 'arm.mjs',
    access,
    gate,
    ...SCRIPTED,
  });
  const ARM = {
    'arm.mjs': "export default ({ id }) => ({ answer: '55', retrieved: id[0] === 's' ? ['55'] : [] });",
  };

  it('sees only the question and what a program retrieved, in a plain study', async () => {
    const gate =
      "export default (all) => Object.keys(all).join() === 'question,passages' && all.passages[0] === '55';";
    const { expectPerRun, space } = await studied({ arms: { a: program(IN_CODE) } }, ROWS, {
      ...ARM,
      'gate.mjs': gate,
    });
    expectPerRun({ 'a.correct_verified': [5, 5], 'a.correctly_declined': [5, 5] });
    const withheld = space.rows('runs/s/a-1/grades.jsonl').find(({ id }) => id === 'missing-5');
    expect(withheld).toMatchObject({ saw: '55', grader: 'gate' });
  });

  it('sees the answer and the rest of the reply with seesAnswer, and cannot change what is stored', async () => {
    const { expectPerRun, space } = await studied(
      { arms: { a: program({ ...IN_CODE, seesAnswer: true }) } },
      ROWS,
      {
        'arm.mjs':
          "export default ({ id }) => ({ answer: '55', quotes: [id[0] === 's' ? 'found' : 'made up'] });",
        'gate.mjs': `export default (all) =>
        Object.keys(all).join() === 'question,passages,answer,reply' && all.answer === '55' && all.reply.quotes.pop() === 'found';`,
      },
    );
    expectPerRun({ 'a.correct': [5, 5], 'a.correctly_declined': [5, 5] });
    expect(space.rows('runs/s/a-1/responses.jsonl').map(({ reply }) => reply.quotes.length)).not.toContain(0);
  });

  it.each([
    ['throws', "export default () => { throw new Error('broken'); };", /broken/],
    ['gives a score above 1', 'export default () => 7;', /returned 7/],
  ])('voids the run when it %s, and keeps the reason', async (_, gate, reason) => {
    const { verdict, space } = await studied({ arms: { a: program(IN_CODE) } }, ROWS, {
      ...ARM,
      'gate.mjs': gate,
    });
    expect(verdict.arms[0].runs[0].failed).toContain('readable');
    expect(space.rows('runs/s/a-1/responses.jsonl')[0].gate.reply.error).toMatch(reason);
  });

  it('voids the run when its model gives no rating', async () => {
    const { verdict } = await studied({ arms: { a: armOf(await served(() => 'Fine.'), BY_MODEL) } }, ROWS);
    expect(verdict.arms[0].runs[0].failed).toContain('readable');
  });

  it("keeps the arm's headers from a judge at another address", async () => {
    const [own, other] = [await served(script), await served(script)];
    const arm = {
      ...armOf(own, { ...BY_MODEL, baseUrl: other.url, model: 'judge' }),
      headers: { 'x-team': 'private' },
    };
    await studied({ arms: { a: arm } }, ROWS);
    expect(other.calls.map(({ headers, body }) => [headers['x-team'], body.model])).toEqual(
      Array(30).fill([undefined, 'judge']),
    );
  });

  it('starts a new series when its code changes', async () => {
    const { space } = await studied({ arms: { a: program(IN_CODE) } }, ROWS, {
      ...ARM,
      'gate.mjs': 'export default () => 1;',
    });
    await space.write('content/s/gate.mjs', 'export default () => 0;').run({});
    expect((await space.gate('s')).arms[0].runs.map(({ series }) => series)).toEqual([1, 1, 1, 2, 2, 2]);
  });

  it('is refused on a closed-book arm, and as a model where there is none', async () => {
    const closed = { ...armOf(await served(script), BY_MODEL), access: 'closed-book' };
    expect((await refusal({ arms: { a: closed } }, ROWS)).message).toMatch(/has no evidence/);
    const command = { kind: 'command', command: 'node', access: 'context', gate: BY_MODEL };
    expect((await refusal({ arms: { a: command } }, ROWS)).code).toBe('gate-without-model');
  });
});
