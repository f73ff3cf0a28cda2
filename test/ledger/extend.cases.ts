import { copyFileSync, mkdirSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { Forger } from '../audit/forger.js';
import { editLines, rechain } from '../run/tampering.js';
import { claimOf, served, statuses } from '../support/scripted.js';
import { completion, failure } from '../support/server.js';
import { armFor, itemOf, questions, reworded, workspace } from '../support/workspace.js';
import {
  amend,
  assemble,
  audit,
  auditBoth,
  checkInPython,
  recompute,
  server,
  setQuestions,
} from './support.js';

const EXTEND = { extend: true };

/** A study that has run on three questions, and now has five. */
async function grown(settings = {}, arm = {}) {
  const space = workspace().study(
    's',
    { arms: { a: armFor(server, { concurrency: 1, ...arm }) }, ...settings },
    questions(3),
  );
  await space.run();
  return setQuestions(space, questions(5));
}

/** The items that some work asks about. */
async function listAsked(work) {
  const { length } = server.calls;
  await work();
  return server.calls
    .slice(length)
    .map(({ prompt }) => itemOf(prompt))
    .join('');
}

/** Options that stop a run once this many more calls have come. */
function stopAfter(calls) {
  const stop = new AbortController();
  const last = server.calls.length + calls;
  server.script = () => void (server.calls.length === last && stop.abort());
  return { draining: stop.signal };
}

describe('run --extend', () => {
  it('carries every clean run byte for byte, asks only the new questions, and can do so again', async () => {
    const space = await grown({ runs: 4 });
    space.edit('s', (study) => Object.assign(study, { runs: 3 }));
    expect(await listAsked(() => space.run(EXTEND))).toBe('45'.repeat(4));
    setQuestions(space, questions(6));
    expect(await listAsked(() => space.run(EXTEND))).toBe('6666');
    expect(
      space.read('runs/s/a-10/responses.jsonl').startsWith(space.read('runs/s/a-2/responses.jsonl')),
    ).toBe(true);
    const { report, faults } = await auditBoth(space);
    expect([faults, claimOf(report, 'a.correct').of]).toEqual([[], 24]);
    expect(await space.run(EXTEND)).toEqual([]);
  });

  it('is mentioned by `check`, which counts the calls of a plain run', async () => {
    const { stdout, stderr } = await (await grown()).tercet('check');
    expect(stdout).toContain('`tercet run` would make 15 calls');
    expect(stderr).toContain('To ask only the new ones, use `tercet run s --extend`.');
  });

  it('is mentioned before a plain run pays, and still works once that is stopped', async () => {
    const space = await grown();
    const { length } = server.calls;
    const notes = [];
    const onEvent = ({ type, text }) => type === 'note' && notes.push([server.calls.length - length, text]);
    await space.run({ ...stopAfter(1), onEvent });
    expect(notes).toEqual([[0, expect.stringContaining('`tercet run s --extend`')]]);
    expect(await listAsked(() => space.run(EXTEND))).toBe('2345454545');
    expect((await audit(space)).faults).toEqual([]);
  });

  it('first finishes a run that was begun, and carries a series that had not passed', async () => {
    const space = workspace().study('s', { arms: { a: armFor(server, { concurrency: 1 }) } }, questions(3));
    await space.run(stopAfter(4));
    setQuestions(space, questions(4));
    expect(await listAsked(() => space.run(EXTEND))).toBe('23441234');
    const { report, faults } = await auditBoth(space);
    expect([faults, claimOf(report, 'a.correct').of, claimOf(report, 'a@1.correct')]).toEqual([
      [],
      12,
      undefined,
    ]);
  });

  it('loses nothing to a kill, before the ledger has the run or after, and a plain run goes on with it', async () => {
    const space = await grown();
    await space.run({ ...EXTEND, ...stopAfter(3) });
    // As a kill leaves things: no pause, a torn row, and the next run's copy with no start.
    editLines(space, 'runs/s/ledger.jsonl', (lines) => lines.slice(0, -1));
    space.write('runs/s/a-5/responses.jsonl', `${space.read('runs/s/a-5/responses.jsonl')}{"id":"q5`);
    mkdirSync(space.path('runs/s/a-6'));
    copyFileSync(space.path('runs/s/a-3/responses.jsonl'), space.path('runs/s/a-6/responses.jsonl'));
    expect(await listAsked(() => space.run())).toBe('545');
    expect((await space.gate('s')).arms[0].passes).toBe(true);
  });

  it('leaves no run behind: one whose carrier is void is carried again, and never counts twice', async () => {
    const space = await grown({ runs: 4 });
    space.edit('s', (study) => Object.assign(study, { runs: 3 }));
    const bad = server.calls.length + 7;
    server.script = (_, { index }) =>
      index === bad ? completion({ content: '1005', finish: 'length' }) : undefined;
    expect(statuses(await space.run(EXTEND))).toEqual(['a-5 clean', 'a-6 clean', 'a-7 clean', 'a-8 void']);
    expect((await space.gate('s')).arms[0].reasons).toEqual([
      'No clean run of it carries the answers of a-4.',
    ]);
    expect(await listAsked(() => space.run())).toBe('45');
    const { runs } = await amend(space, '1.1', (study) => Object.assign(study.dataset, { exclude: ['q5'] }));
    expect(runs.filter(({ was, is }) => was !== is).map(({ run, is }) => `${run} ${is}`)).toEqual([
      'a-8 clean',
      'a-9 void',
    ]);
    const { report, faults } = await auditBoth(space);
    expect([faults, claimOf(report, 'a.correct').of]).toEqual([[], 16]);
  });

  it('holds new rows to the checks by themselves, and carried rows in the run that made them', async () => {
    server.script = (item) =>
      new Promise((resolve) => setTimeout(resolve, 110, `${1000 + item}${reworded()}`));
    const space = await grown({}, { minMsPerRow: 100, concurrency: 3 });
    server.script = undefined;
    // The carried rows alone would keep the median over the floor.
    const ms = (run) => space.rows(`runs/s/${run}/responses.jsonl`).map((row) => row.ms);
    const [{ checks }] = await space.run(EXTEND);
    const [fourth, fifth] = ms('a-4').slice(3);
    const median = Math.round(((fourth + fifth) / 2) * 10) / 10;
    expect(checks.find(({ id }) => id === 'time-floor').measured).toContain(`median row took ${median} ms`);
  });

  it('voids a run whose new reply is one that another run got', async () => {
    const space = await grown();
    const cached = completion({ content: '1004' });
    server.script = (item) => (item === 4 ? cached : undefined);
    const [, { checks }] = await space.run(EXTEND);
    expect(checks.filter(({ status }) => status === 'failed')).toMatchObject([
      { id: 'fresh', evidence: [{ row: 'q4' }] },
    ]);
  });

  it("follows an amendment in the same edit, and keeps a judge's word on each carried answer", async () => {
    let down = Number.POSITIVE_INFINITY;
    const judge = await served((_, { prompt, index }) => {
      const { reference, response } = JSON.parse(prompt);
      if (index >= down) return failure(503);
      if (/does not say|cannot/.test(response)) return '{"verdict":"declined"}';
      return JSON.stringify({ verdict: response.includes(reference) ? 'correct' : 'wrong' });
    });
    const grader = {
      kind: 'judge',
      model: 'scripted',
      baseUrl: judge.url,
      send: 'all',
      retries: 0,
      concurrency: 1,
    };
    const space = await grown({ grader });
    setQuestions(space, questions(5).with(0, { ...questions(1)[0], reference: '77' }));
    await expect(space.run(EXTEND)).rejects.toMatchObject({ code: 'needs-amendment' });
    await amend(space, '1.1');
    const { length } = judge.calls;
    expect(await listAsked(() => space.run(EXTEND))).toBe('454545');
    const judged = judge.calls.slice(length).map(({ prompt }) => JSON.parse(prompt).response);
    expect(judged.filter((text) => /^100[123]\n/.test(text))).toEqual([]);

    // An amendment that stops keeps the replies that it paid for.
    setQuestions(
      space,
      questions(5).map((row) => ({ ...row, reference: `${row.reference}.0` })),
    );
    down = judge.calls.length + 2;
    await expect(amend(space, '1.2')).rejects.toThrow();
    const paid = judge.calls.slice(down - 2, down).map(({ prompt }) => prompt);
    down = Number.POSITIVE_INFINITY;
    await amend(space, '1.2');
    expect(judge.calls.filter(({ prompt }) => paid.includes(prompt)).length).toBe(2);
    expect((await audit(space)).faults).toEqual([]);
  });

  it.each([
    ['a question was removed', (space) => setQuestions(space, questions(5).slice(1))],
    [
      'a question, its record',
      (space) => setQuestions(space, questions(5).with(0, { ...questions(1)[0], context: 'It is 1001.' })),
    ],
    [
      'its settings changed (system)',
      (space) => space.edit('s', ({ arms }) => Object.assign(arms.a, { system: 'Hi' })),
    ],
    [
      'a-2/responses.jsonl has the hash',
      (space) => editLines(space, 'runs/s/a-2/responses.jsonl', (lines) => lines.slice(1)),
    ],
  ])('is refused before any call, where %s', async (words, change) => {
    const space = change(await grown());
    const ledger = space.read('runs/s/ledger.jsonl');
    expect(await listAsked(() => expect(space.run(EXTEND)).rejects.toThrow(words))).toBe('');
    expect(space.read('runs/s/ledger.jsonl')).toBe(ledger);
  });

  it('is refused in edition 1, and works once the study has moved', async () => {
    const space = await grown({ grader: { edition: 1 } });
    await expect(space.run(EXTEND)).rejects.toMatchObject({
      code: 'older-edition',
      fix: expect.stringContaining('tercet regrade s'),
    });
    await amend(space, '2', (study) => Object.assign(study.grader, { edition: 2 }));
    expect(await listAsked(() => space.run(EXTEND))).toBe('454545');
    expect((await audit(space)).faults).toEqual([]);
  });
});

describe('a forger who makes every hash anew', () => {
  async function extended(publish) {
    server.script = (item) => (item === 1 ? `4242${reworded()}` : undefined);
    const space = await grown({ dataset: { publish } });
    await space.run(EXTEND);
    return assemble(space);
  }
  const mendOutcome = ([row]) => void Object.assign(row, { outcome: 'correct_unverified' });
  async function expectFault(forger, pattern, python) {
    const { files } = forger.rechain('s');
    expect((await recompute(files)).faults.join('\n')).toMatch(pattern);
    expect(checkInPython(files)).toMatch(python);
  }

  it('cannot change a carried answer, or carry the best run twice, or leave one out', async () => {
    const files = await extended('text');
    const path = 'artifacts/s/a-4/responses.jsonl';
    const forger = new Forger(files).replace(path, '4242', '1001');
    const lines = rechain('a-1', forger.text(path).trimEnd().split('\n'));
    forger.write(path, `${lines.join('\n')}\n`).rows('artifacts/s/a-4/outcomes.jsonl', mendOutcome);
    const startOf = (ledger, run) => ledger.find((line) => line.type === 'start' && line.run === run);
    forger.ledger(
      's',
      (ledger) => void Object.assign(startOf(ledger, 'a-4').carries, { chain: JSON.parse(lines[2]).chain }),
    );
    await expectFault(
      forger,
      /wrong-carry: a-4 does not begin with the answers of a-1/,
      /does not begin with/,
    );

    for (const pick of [(ledger) => startOf(ledger, 'a-4').carries, () => undefined]) {
      const other = new Forger(files).ledger(
        's',
        (ledger) => void Object.assign(startOf(ledger, 'a-6'), { carries: pick(ledger) }),
      );
      await expectFault(other, /a-6 must carry the answers of a-3/, /carries other answers/);
    }
  });

  it('cannot change a carried outcome of a private study', async () => {
    const files = await extended('hashes');
    expect((await recompute(files)).faults).toEqual([]);
    const forger = new Forger(files).rows('artifacts/s/a-5/outcomes.jsonl', mendOutcome);
    await expectFault(
      forger,
      /wrong-carry: The carried answer to \w+ is not as a-2 has it/,
      /does not begin with/,
    );
  });
});
