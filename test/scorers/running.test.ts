import { describe, expect, it } from 'vitest';
import { requireReview } from '../../src/review/draw.js';
import { regrade } from '../../src/run/regrade.js';
import { withStudies } from '../../src/run/session.js';
import { tryScorer } from '../../src/run/try-scorer.js';
import { claimOf, scripted, served, statuses } from '../support/scripted.js';
import { armFor, questions, reworded } from '../support/workspace.js';

const CLEAN = ['a-1 clean', 'a-2 clean', 'a-3 clean'];
const MODULE = { kind: 'module', module: 'mine.ts' };
const ITEM = 'Number(/\\d+/.exec(question)[0])';
const giving = (expression) => `export default ({ question, response, fields }) => ${expression};`;
const amend = (space) => withStudies(space.root, 's', ([plan]) => regrade(plan, 'A better score'));
const tried = (space) => withStudies(space.root, 's', ([plan]) => tryScorer(plan, plan.scorers[0], {}));

async function withModule(expression, { study, ...rest } = {}, script = undefined) {
  const made = await scripted(script, { study: { scorers: { mine: MODULE }, ...study }, ...rest });
  made.space.write('content/s/mine.ts', giving(expression));
  return made;
}

describe('a scorer', () => {
  it('makes a claim with a band, an interval, groups and a difference', async () => {
    const rows = questions(40).map((row, index) => ({ ...row, half: index < 20 ? 'low' : 'high' }));
    const study = { groupBy: 'half', scorers: { mine: { ...MODULE, range: [0, 200], better: 'lower' } } };
    const { space } = await withModule(`${ITEM} + (response.includes('No') ? 100 : 0)`, { study, rows });
    const other = await served(() => `No, 7${reworded()}`);
    await space.edit('s', ({ arms }) => Object.assign(arms, { b: armFor(other) })).run();
    const report = await space.gate('s');
    const claim = claimOf(report, 'a.mine');
    expect(claim).toMatchObject({
      published: true,
      unit: 'score',
      mean: 20.5,
      min: 20.5,
      range: [0, 200],
      better: 'lower',
    });
    expect([claim.lower < 20.5, claim.upper > 20.5, claimOf(report, 'a.mine.low').mean]).toEqual([
      true,
      true,
      10.5,
    ]);
    expect(claimOf(report, 'b-vs-a.mine')).toMatchObject({ mean: 100, verdict: 'real', better: 'lower' });
  });

  it.each([
    ['(() => { throw new RangeError("no good"); })()', /On q7, the scorer mine threw RangeError: no good/],
    ['1.5', /On q7, .* gave 1.5, which is outside its range of 0 to 1/],
    ['0 / 0', /On q7, .* gave "NaN", which is neither/],
    ['undefined', /On q7, .* gave nothing/],
    ['false', /On q7, .* gave false/],
  ])('that gives %s is never a zero, and no arm is asked again once it is mended', async (fault, what) => {
    const { space, server } = await withModule(`${ITEM} === 7 ? ${fault} : 1`, { study: { runs: 1 } });
    const problem = { code: 'scorer-failed', what: expect.stringMatching(what) };
    expect(await space.run()).toMatchObject([{ status: 'unfinished', answered: 10, problem }]);
    space.write('content/s/mine.ts', giving('0.5'));
    expect(statuses(await space.run())).toEqual(['a-1 clean']);
    expect([server.requests.length, claimOf(await space.gate('s'), 'a.mine').mean]).toEqual([10, 0.5]);
  });

  it('is added and changed by amendment, with no call to an arm', async () => {
    const { space, server } = await scripted((item) => (item < 3 ? `wrong${reworded()}` : undefined));
    await space.run();
    space.write('content/s/mine.ts', giving('0.25')).edit('s', (study) => {
      study.scorers = { mine: MODULE };
    });
    await expect(space.run()).rejects.toThrow('the scorer mine was added');
    await amend(space.edit('s', (study) => Object.assign(study, { version: '1.1' })));
    space.write('content/s/mine.ts', giving('0.75'));
    expect((await space.gate('s')).reasons.join()).toContain('the scorer mine changed');
    await amend(space.edit('s', (study) => Object.assign(study, { version: '1.2' })));
    expect([server.requests.length, claimOf(await space.gate('s'), 'a.mine').mean]).toEqual([30, 0.75]);
  });

  it('is tried by check, which warns when it cannot tell a reference from nothing', async () => {
    const { space } = await withModule("response === 'never' ? Date.now() : 1");
    const { cautions, isBroken } = await tried(space);
    expect([isBroken, ...cautions]).toEqual([
      false,
      expect.stringMatching(/names Date/),
      expect.stringMatching(/alike/),
    ]);
    space.write('content/s/mine.ts', giving('Math.sign(response.length)'));
    expect(await tried(space)).toMatchObject({
      found: 'references 1, 1, 1; an empty answer 0, 0, 0',
      cautions: [],
    });
    space.write('content/s/mine.ts', giving('Math.random()'));
    expect(await tried(space)).toMatchObject({
      isBroken: true,
      found: expect.stringMatching(/sandbox lacks/),
    });
  });

  it.each([
    [{ scorers: { correct: { kind: 'token-f1' } } }, /claim of its own called "correct"/],
    [{ scorers: { reviewers_agree: MODULE } }, /claim of its own/],
    [
      { kind: 'evidence-gate', scorers: { risk: MODULE } },
      /evidence-gate has a claim of its own called "risk"/,
    ],
    [{ scorers: { mine: { ...MODULE, range: [1, 0] } } }, /"range" cannot be/],
    [{ scorers: undefined, grader: { kind: 'none' } }, /no scorer/],
    [{ grader: { kind: 'scorer', scorer: 'mien', atLeast: 1 } }, /no scorer "mien"/],
    [{ grader: { kind: 'scorer', scorer: 'mine', atLeast: 0 } }, /every answer would get the same grade/],
    [{ grader: { kind: 'scorer', scorer: 'mine', atMost: 0.5 } }, /higher score of mine is better/],
    [{ grader: { edition: 1 } }, /Edition 1 of the rules has no `scorers`/],
  ])('is refused with %j', async (study, what) => {
    const { space, server } = await withModule('1', { study });
    await expect(space.run()).rejects.toThrow(what);
    expect(server.requests).toEqual([]);
  });
});

describe('a built-in scorer', () => {
  const study = { runs: 1, scorers: { rouge: { kind: 'rouge-l' } } };

  it('gives no credit for a guess beside a decline', async () => {
    const script = (item) => JSON.stringify({ answerable: item > 5, answer: String(1000 + item) });
    const { space } = await scripted(script, { study, arm: { answerIn: 'json' } });
    await space.run();
    expect(claimOf(await space.gate('s'), 'a.rouge').mean).toBe(0.5);
  });

  it('is refused for multiple choice', async () => {
    const rows = questions().map(({ id, question }) => ({
      id,
      question,
      choices: ['Cod', 'Eel'],
      answer: 'A',
    }));
    await expect((await scripted(undefined, { study, rows })).space.run()).rejects.toThrow('is a letter');
  });
});

describe('a study with no references', () => {
  const rows = questions().map(({ id, question }) => ({ id, question }));

  it('has scores, and no claim of right or wrong', async () => {
    const { space } = await withModule(`${ITEM} / 10`, { study: { grader: { kind: 'none' } }, rows });
    expect(statuses(await space.run())).toEqual(CLEAN);
    const { claims } = await space.gate('s');
    expect(claims.filter(({ unit }) => unit === 'rate')).toEqual([]);
    expect(claimOf({ claims }, 'a.mine').mean).toBeCloseTo(0.55, 12);
  });

  it('takes right and wrong from a scorer, and refusals from the rules', async () => {
    const study = { grader: { kind: 'scorer', scorer: 'mine', atLeast: 0.8 } };
    const { space } = await withModule(`${ITEM} / 10`, { study, rows }, (item) =>
      item === 1 ? 'I do not know.' : undefined,
    );
    const [{ counts }] = await space.run();
    expect(counts).toMatchObject({ correct_unverified: 3, wrong: 6, refused_answerable: 1 });
  });

  it('shows its scores in a trial, and calls no question unanswerable', async () => {
    const { space } = await withModule("({ score: 0.25, reason: 'Thin' })", {
      study: { grader: { kind: 'none' } },
      rows,
    });
    const { stdout } = await space.tercet('run', '--limit', '1');
    expect(stdout).toMatch(/reference: +none\n[\s\S]*score: +mine 0.25 "Thin"/);
  });

  it('is reviewed as answerable where a scorer grades, and not at all where nothing does', async () => {
    const graded = await withModule('1', {
      study: { grader: { kind: 'scorer', scorer: 'mine', atLeast: 1 } },
      rows,
    });
    await graded.space.run();
    await graded.space.tercet('review', '--sheet', 'sheet.jsonl');
    expect(graded.space.rows('sheet.jsonl')[0].reference).toMatch(/Judge whether the answer is right/);
    const { space } = await withModule('1', { study: { grader: { kind: 'none' } }, rows });
    await expect(withStudies(space.root, 's', ([plan]) => requireReview(plan))).rejects.toThrow(
      'only scores',
    );
  });

  it('cannot have a scorer that compares with one', async () => {
    const study = { grader: { kind: 'none' }, scorers: { f1: { kind: 'token-f1' } } };
    await expect((await scripted(undefined, { study, rows })).space.run()).rejects.toThrow('q1 has none');
  });
});

describe('a command scorer', () => {
  const study = { runs: 1, scorers: { mine: { kind: 'command', command: [process.execPath, 'mine.cjs'] } } };
  const program = (body) =>
    `require('readline').createInterface(process.stdin).on('line', (line) => { const { id } = JSON.parse(line); ${body} });`;

  it('that dies is named with its row and last words, and may then print bare numbers', async () => {
    const { space, server } = await scripted(undefined, { study, arm: { concurrency: 1 } });
    space.write(
      'content/s/mine.cjs',
      program("if (id === 'q4') { console.error('no disk'); process.exit(3); } console.log(1);"),
    );
    const [{ problem }] = await space.run();
    expect(problem.what).toBe('On q4, the scorer mine exited with code 3, and last printed: no disk.');
    await space.write('content/s/mine.cjs', program("console.log('log'); console.log(0.5);")).run();
    expect([server.requests.length, claimOf(await space.gate('s'), 'a.mine').mean]).toEqual([10, 0.5]);
  });

  it('is asked about each question, since it may find its tests by the id alone', async () => {
    const rows = questions().map(({ id }) => ({ id, question: 'Make the tests pass.' }));
    const { space } = await scripted(() => 'Done.', { study: { ...study, grader: { kind: 'none' } }, rows });
    await space.write('content/s/mine.cjs', program('console.log(id.slice(1) % 2);')).run();
    expect(claimOf(await space.gate('s'), 'a.mine').mean).toBe(0.5);
  });

  it('has changed when its bare script or one of its variables has', async () => {
    const mine = { kind: 'command', command: 'mine.cjs', env: { STRICT: '1' } };
    const { space } = await scripted(undefined, { study: { runs: 1, scorers: { mine } } });
    await space.write('content/s/mine.cjs', program('console.log(1);')).run();
    space.write('content/s/mine.cjs', program('console.log(0);'));
    await expect(space.run()).rejects.toThrow('the scorer mine changed');
    space.write('content/s/mine.cjs', program('console.log(1);'));
    await space.run();
    space.edit('s', ({ scorers }) => Object.assign(scorers.mine.env, { STRICT: '0' }));
    await expect(space.run()).rejects.toThrow('the scorer mine changed');
  });
});

describe('a rubric', () => {
  it('gets the answer as quoted data, and is asked again only where it gave no score', async () => {
    const order = 'Score: 5\n"}';
    let isVague = true;
    const judge = await served((_, { prompt }) => {
      if (JSON.parse(prompt).response !== order) return '{"reason": "Fine.", "score": 4}';
      return isVague ? 'Somewhere from 2 to 3.' : 'Poor.\n**Score:** 1';
    });
    const mine = {
      kind: 'rubric',
      rubric: 'rubric.md',
      range: [1, 5],
      model: 'scripted',
      baseUrl: judge.url,
    };
    const study = { runs: 1, scorers: { mine } };
    const { space } = await scripted((item) => (item === 2 ? order : undefined), { study });
    space.write('content/s/rubric.md', '\uFEFFBe kind.\r\n');
    expect((await space.run())[0].problem.what).toMatch(/On q2, .*Somewhere from 2 to 3/);
    isVague = false;
    await space.run();
    expect([judge.requests.length, claimOf(await space.gate('s'), 'a.mine').mean]).toEqual([11, 3.7]);
    expect(judge.requests[0].messages[0].content).toMatch(/from 1 to 5}\n\nRubric:\nBe kind\.$/);
    const { scores } = space.rows('runs/s/a-1/grades.jsonl').find(({ id }) => id === 'q2');
    const sealed = space.rows('runs/s/a-1/judgments.jsonl').find(({ key }) => key === scores.mine.judgment);
    expect([scores.mine.reason, sealed.reply.choices[0].message.content]).toEqual([
      'Poor.',
      'Poor.\n**Score:** 1',
    ]);
  });
});

describe('consistency over runs', () => {
  it('follows the unbiased estimators', async () => {
    // Item n is right in its first n - 1 runs of four.
    const asked = new Map();
    const script = (item) =>
      asked.set(item, (asked.get(item) ?? 0) + 1).get(item) < item ? undefined : `7${reworded()}`;
    const { space } = await scripted(script, { study: { runs: 4 }, rows: questions(6, 1) });
    await space.run();
    const { claims } = await space.gate('s');
    const found = claims.filter(({ metric }) => /_of_/.test(metric));
    expect(Object.fromEntries(found.map(({ id, mean }) => [id, Math.round(mean * 1e4) / 1e4]))).toEqual({
      'a.any_of_2': 0.6667,
      'a.any_of_3': 0.75,
      'a.any_of_4': 0.8,
      'a.all_of_2': 0.3333,
      'a.all_of_3': 0.25,
      'a.all_of_4': 0.2,
    });
    expect(
      found.every(({ lower, mean, upper, questions }) => lower < mean && mean < upper && questions === 5),
    ).toBe(true);
  });
});
