import { rmSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { canonical } from '../../src/digest/canonical.js';
import { sha256, short } from '../../src/digest/sha256.js';
import { Forger } from '../audit/forger.js';
import { claimOf } from '../support/scripted.js';
import { armFor, questions, workspace } from '../support/workspace.js';
import { amend, auditBoth, recompute, server, setQuestions } from './support.js';

const mend = (rows, index, change) => rows.with(index, { ...rows[index], ...change });
/** The references of q1 and q2 are wrong. */
const FAULTY = mend(mend(questions(4), 0, { reference: '7' }), 1, { reference: '8' });
const counts = (report, id) => [claimOf(report, id)?.count, claimOf(report, id)?.of];

async function runFirst(settings = {}, rows = FAULTY, arm = {}) {
  const space = workspace().study('s', { arms: { a: armFor(server, arm) }, ...settings }, rows);
  await space.run();
  return space;
}
const changePrompt = (study) => Object.assign(study.arms.a, { system: 'Be brief.' });

describe('an amendment', () => {
  it.each(['text', 'hashes'])(
    'regrades a series that the same edit supersedes, where %s is published',
    async (publish) => {
      const space = await runFirst({ dataset: { publish } });
      // q1 is mended, q2 is another question now, and q4 is gone.
      setQuestions(space, mend(questions(3), 1, { question: 'Say: what is the figure of item 2?' }));
      const calls = server.calls.length;
      const { runs } = await amend(space, '1.1');
      expect(runs.map(({ run, moved }) => `${run} ${moved}`)).toEqual(['a-1 1', 'a-2 1', 'a-3 1']);
      expect(server.calls.length).toBe(calls);
      await space.run();
      const { report, faults, files } = await auditBoth(space);
      expect(faults).toEqual([]);
      expect(counts(report, 'a@1.correct')).toEqual([9, 12]);
      expect(claimOf(report, 'a-vs-a@1.correct')).toMatchObject({ mean: 0, questions: 2 });

      // A forger leaves q3 out of the earlier series alone.
      const forger = new Forger(files).ledger('s', (lines) => {
        const { regraded } = lines.find((line) => line.amendment).amendment;
        const locate = ({ sha256: hash }) => `artifacts/s/questions/${short(hash)}.commitments.jsonl`;
        const rows = new Forger(files).lines(locate(regraded[0].questions.commitments));
        const text = mend(rows, 2, { excluded: true })
          .map((row) => `${canonical(row)}\n`)
          .join('');
        const digest = { sha256: sha256(text), bytes: text.length };
        for (const { questions: own } of regraded) own.commitments = digest;
        files.set(locate(digest), Buffer.from(text));
      });
      const forged = new Map([...files, ...forger.files]);
      expect((await recompute(new Forger(forged).rechain('s').files)).faults).toContain(
        'wrong-amendment: Series 1 of a was regraded with other questions than the amendment gives it.',
      );
    },
  );

  it('brings the earlier series of a study that moves from edition 1 under the new rules, with their own limits', async () => {
    const space = await runFirst({ grader: { edition: 1 } });
    space.edit('s', changePrompt);
    await space.run();
    setQuestions(space, questions(4));
    expect((await amend(space, '1.1')).runs.map(({ run }) => run)).toEqual(['a-4', 'a-5', 'a-6']);
    const moved = await amend(space, '2', (study) => Object.assign(study.grader, { edition: 2 }));
    expect(moved.changes).toEqual(['the edition of the rules changed from 1 to 2']);
    const { report, faults } = await auditBoth(space);
    expect([faults, counts(report, 'a@1.correct')]).toEqual([[], [12, 12]]);
    expect(claimOf(report, 'a-vs-a@1.correct').questions).toBe(4);

    const slower = await amend(space, '3', (study) => Object.assign(study.arms.a, { minMsPerRow: 60_000 }));
    expect(slower.runs.map(({ run, is }) => `${run} ${is}`)).toEqual(['a-4 void', 'a-5 void', 'a-6 void']);
  });

  it('gives no new reference to a question whose column the series was told otherwise', async () => {
    const rows = FAULTY.map((row) => ({ ...row, table: 'old' }));
    const space = await runFirst({}, rows, { prompt: '{{question}} {{table}}' });
    setQuestions(
      space,
      questions(4).map((row, index) => ({ ...row, table: index === 0 ? 'new' : 'old' })),
    );
    await amend(space, '1.1');
    await space.run();
    const report = await space.gate('s');
    expect([counts(report, 'a@1.correct'), claimOf(report, 'a-vs-a@1.correct').questions]).toEqual([
      [9, 12],
      3,
    ]);
  });

  it('goes on without an earlier run that is damaged, says so, and compares nothing with it once it is restored', async () => {
    const space = await runFirst();
    space.edit('s', changePrompt);
    await space.run();
    const kept = space.read('runs/s/a-2/responses.jsonl');
    rmSync(space.path('runs/s/a-2/responses.jsonl'));
    setQuestions(space, questions(4));
    expect((await amend(space, '1.1')).changes).toContain('a-2 had damaged files, and kept the old grades');
    space.write('runs/s/a-2/responses.jsonl', kept);
    expect(claimOf(await space.gate('s'), 'a-vs-a@1.correct')).toBeUndefined();
    await amend(space, '1.2', (study) => Object.assign(study, { grader: { tolerance: 0 } }));
    const { report, faults } = await auditBoth(space);
    expect([faults, counts(report, 'a@1.correct')]).toEqual([[], [12, 12]]);
  });
});
