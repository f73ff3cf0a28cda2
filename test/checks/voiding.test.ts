import { appendFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { NEWEST } from '../../src/editions/index.js';
import { editLines, rechain } from '../run/tampering.js';
import { scripted, served, statuses } from '../support/scripted.js';
import { completion, failure } from '../support/server.js';
import { itemOf, questions, rightAnswer } from '../support/workspace.js';

/** The failed checks of the last run, each with the rows that it names. */
function failures(results) {
  const failed = results.at(-1).checks.filter(({ status }) => status === 'failed');
  return Object.fromEntries(
    failed.map(({ id, evidence }) => [id, evidence.flatMap(({ row }) => row ?? []).sort()]),
  );
}

const onItem = (wanted, reply) => (item) => (item === wanted ? reply : undefined);
const ALL = questions()
  .map(({ id }) => id)
  .sort();
const RESPONSES = 'runs/s/a-1/responses.jsonl';

/** Leaves a-1 unfinished at its last question, lets `change` at its rows, and finishes it. */
async function tampered(change) {
  let down = true;
  const { space } = await scripted((item) => (item === 10 && down ? failure(503) : undefined), {
    arm: { retries: 0 },
  });
  expect(statuses(await space.run())).toEqual(['a-1 unfinished']);
  change(space);
  down = false;
  return failures(await space.run());
}

/** Rows after the pause, with a sound chain, so that only the check under test can see them. */
function addRows(space, rows) {
  editLines(space, RESPONSES, (lines) =>
    rechain('a-1', [...lines, ...rows.map((row) => JSON.stringify(row))]),
  );
}

describe('the 13 checks', () => {
  it('all pass a clean run', async () => {
    const results = await (await scripted()).space.run();
    expect(statuses(results)).toEqual(['a-1 clean', 'a-2 clean', 'a-3 clean']);
    expect(results[2].checks.map(({ id, status }) => [id, status])).toEqual(
      NEWEST.checks.map(({ id }) => [id, 'passed']),
    );
  });

  it('intact voids a run with a line that is no row', async () => {
    expect(await tampered((space) => appendFileSync(space.path(RESPONSES), '{"id":"q1"}\n'))).toEqual({
      intact: [],
    });
  });

  it('intact voids a run whose file changes after sealing', async () => {
    const { space } = await scripted();
    await space.run();
    space.write(RESPONSES, space.read(RESPONSES).replace('1003', '1004'));
    const [arm] = (await space.gate('s')).arms;
    expect(arm.runs[0]).toMatchObject({ status: 'void', failed: ['intact'], counts: {} });
    expect(arm.passes).toBe(false);
  });

  it('registered voids a run with an answer from before its start', async () => {
    const backdate = (space) => {
      const [row] = space.rows(RESPONSES);
      addRows(space, [{ ...row, id: 'q10', at: '2020-01-01T00:00:00.000Z' }]);
    };
    expect(await tampered(backdate)).toEqual({ registered: ['q10'] });
  });

  it('complete voids a run with a repeated or an unknown question', async () => {
    const add = (space) => {
      const row = space.rows(RESPONSES).find(({ id }) => id === 'q4');
      addRows(space, [row, { ...row, id: 'q99' }]);
    };
    expect(await tampered(add)).toEqual({ complete: ['q4', 'q99'] });
  });

  it('no-errors voids a run in which 3 of 12 questions get HTTP 400, and claims nothing of the other 9', async () => {
    const { space } = await scripted((item) => (item <= 3 ? failure(400) : undefined), {
      rows: questions(12),
    });
    expect(failures(await space.run())).toEqual({ 'no-errors': ['q1', 'q2', 'q3'] });
    expect((await space.gate('s')).claims).toEqual([]);
  });

  it.each(['', '\n', ' \u200b ', '<think>Surely 1003</think>'])(
    'no-blanks voids a run with the answer %j',
    async (text) => {
      const { space } = await scripted(onItem(3, completion({ content: text })));
      const results = await space.run();
      expect(failures(results)).toEqual({ 'no-blanks': ['q3'] });
      expect(results).toHaveLength(1);
    },
  );

  it.each([{ finish: 'length' }, { finish: 'content_filter' }, { finish: 'stop', output: 64 }])(
    'not-truncated voids a run with a reply of %j',
    async (reply) => {
      const { space } = await scripted(onItem(5, completion({ content: '1005', ...reply })), {
        arm: { maxOutputTokens: 64 },
      });
      expect(failures(await space.run())).toEqual({ 'not-truncated': ['q5'] });
    },
  );

  it('readable voids a run with prose where JSON was declared', async () => {
    const script = (item, { prompt }) =>
      item === 6 ? 'It is 1006.' : JSON.stringify({ answer: rightAnswer(prompt) });
    const { space } = await scripted(script, { arm: { answerIn: 'json' } });
    expect(failures(await space.run())).toEqual({ readable: ['q6'] });
  });

  it('time-floor voids an impossibly fast run', async () => {
    const { space } = await scripted(undefined, { arm: { minMsPerRow: 60_000 } });
    expect(failures(await space.run())).toEqual({ 'time-floor': ALL });
  });

  it.each([
    { toolCalls: [{ name: 'web_search', arguments: { query: 'item 7' } }] },
    { message: { annotations: [{ type: 'url_citation' }] } },
    { citations: ['https://example.org'] },
  ])('tool-policy voids a closed-book run with %j', async (reply) => {
    const { space } = await scripted(onItem(7, completion({ content: '1007', ...reply })));
    expect(failures(await space.run())).toEqual({ 'tool-policy': ['q7'] });
  });

  it('no-leak voids a run whose prompt has a column that holds the reference', async () => {
    const rows = questions().map((row) => ({ ...row, hint: row.id === 'q8' ? 'It is 1008.' : 'Think.' }));
    const { space } = await scripted(undefined, { rows, arm: { prompt: '{{question}} {{hint}}' } });
    expect(failures(await space.run())).toEqual({ 'no-leak': ['q8'] });
  });

  it('one-model voids a run in which the model changes', async () => {
    const { space } = await scripted(onItem(9, completion({ content: '1009', model: 'other' })), {
      arm: { concurrency: 1 },
    });
    expect(failures(await space.run())).toEqual({ 'one-model': ['q9'] });
  });

  it('one-model voids a run whose model is not that of its series', async () => {
    const { space } = await scripted((_, { index, prompt }) =>
      completion({ content: rightAnswer(prompt), model: index < 10 ? 'old' : 'new' }),
    );
    const results = await space.run();
    expect(statuses(results)).toEqual(['a-1 clean', 'a-2 void']);
    expect(failures(results)).toEqual({ 'one-model': ALL });
  });

  it('fresh voids a replay with the same ids and times, even in a deterministic arm', async () => {
    const replay = (item) =>
      completion({ content: `${1000 + item}`, id: `reply-${item}`, created: 1_700_000_000 });
    const results = await (await scripted(replay, { arm: { deterministic: true } })).space.run();
    expect(statuses(results)).toEqual(['a-1 clean', 'a-2 void']);
    expect(failures(results)).toEqual({ fresh: ALL });
  });

  it('fresh voids identical answers, unless the arm is declared deterministic', async () => {
    const same = (item) => `${1000 + item}`;
    expect(failures(await (await scripted(same)).space.run())).toEqual({ fresh: [] });
    expect(failures(await (await scripted(same, { arm: { deterministic: true } })).space.run())).toEqual({});
  });

  it('fresh voids a run with a cache hit', async () => {
    const hit = { headers: { 'helicone-cache': 'HIT' }, body: completion({ content: '1002' }) };
    expect(failures(await (await scripted(onItem(2, hit))).space.run())).toEqual({ fresh: ['q2'] });
  });

  it('grader-probes voids a run whose judge calls everything correct', async () => {
    const judge = await served(() => '{"verdict": "correct"}');
    const grader = { kind: 'judge', model: 'scripted', baseUrl: judge.url, send: 'all' };
    const { space } = await scripted(undefined, { study: { grader } });
    expect(Object.keys(failures(await space.run()))).toEqual(['grader-probes']);
  });

  it('name the rows of a private study to its author, and not in the ledger', async () => {
    const study = { dataset: { publish: 'hashes' } };
    const { space } = await scripted(onItem(3, completion({ content: '' })), { study });
    expect(failures(await space.run())).toEqual({ 'no-blanks': ['q3'] });
    expect(space.read('runs/s/ledger.jsonl')).not.toContain('"q3"');
  });

  it('do not look at the score: an answer only in tool-call arguments is graded', async () => {
    const { space } = await scripted((_, { prompt }) =>
      completion({ toolCalls: [{ name: 'answer', arguments: { answer: rightAnswer(prompt) } }] }),
    );
    const results = await space.run();
    expect(results.map(({ counts }) => counts.correct_unverified)).toEqual([10, 10, 10]);
  });

  it('store the string that the grader saw, without the reasoning', async () => {
    const { space } = await scripted((item, { prompt }) =>
      item === 1 ? `<think>${1000 + itemOf(prompt)}?</think>7` : undefined,
    );
    await space.run();
    expect(space.rows('runs/s/a-1/grades.jsonl').find(({ id }) => id === 'q1')).toMatchObject({
      saw: '7',
      outcome: 'wrong',
      grader: 'rules/2',
    });
  });
});
