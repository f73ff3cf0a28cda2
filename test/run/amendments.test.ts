import { describe, expect, it } from 'vitest';
import { regrade, requireAmendable } from '../../src/run/regrade.js';
import { withStudies } from '../../src/run/session.js';
import { claimOf, scripted, statuses } from '../support/scripted.js';
import { completion } from '../support/server.js';
import { armFor, jsonLines, questions } from '../support/workspace.js';

function amend(space, change, version = '1.1') {
  space.edit('s', (study) => {
    study.version = version;
    change?.(study);
  });
  return withStudies(space.root, 's', async ([plan]) => {
    requireAmendable(plan, 'A reason');
    return regrade(plan, 'A reason');
  });
}

const withReference = (id, reference) =>
  jsonLines(questions().map((row) => (row.id === id ? { ...row, reference } : row)));

describe('a changed reference', () => {
  it('stops the study from publishing or running until it is amended, with a reason and a new version', async () => {
    const { server, space } = await scripted();
    await space.run();
    const sealed = () => space.files('runs/s/a-1').map((name) => space.read(`runs/s/a-1/${name}`));
    const before = sealed();
    space.write('content/s/questions.jsonl', withReference('q3', '77'));

    const gate = await space.tercet('gate');
    expect([gate.code, gate.stdout]).toEqual([1, expect.stringContaining('differs from its ledger')]);
    expect((await space.gate('s', 'public')).claims).toEqual([]);
    await expect(space.run()).rejects.toMatchObject({ code: 'needs-amendment' });
    await expect(amend(space, undefined, '1.0')).rejects.toMatchObject({ code: 'same-version' });
    space.edit('s', (study) => Object.assign(study, { version: '1.1' }));
    expect(await space.tercet('regrade')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('--reason'),
    });

    const done = await space.tercet('regrade', '--reason', 'The reference was wrong');
    expect(done).toMatchObject({ code: 0, stdout: expect.stringMatching(/a-1 +1 row moved +still clean/) });
    const verdict = await space.gate('s');
    expect(verdict).toMatchObject({ published: true, version: '1.1' });
    expect(claimOf(verdict, 'a.wrong')).toMatchObject({ count: 3, of: 30 });
    expect(sealed()).toEqual(before);
    expect(server.requests).toHaveLength(30);
  });

  it('needs no amendment once it is undone, or before any run is sealed', async () => {
    const { space } = await scripted();
    await space.tercet('run', '--limit', '1');
    space.write('content/s/questions.jsonl', withReference('q3', '77'));
    await space.run();
    space
      .write('content/s/questions.jsonl', withReference('q3', '78'))
      .write('content/s/questions.jsonl', withReference('q3', '77'));
    expect((await space.gate('s')).published).toBe(true);
    expect(space.rows('runs/s/ledger.jsonl').some(({ amendment }) => amendment)).toBe(false);
  });
});

describe('an amendment', () => {
  it('can exclude a question that voids every run, which later runs then leave out', async () => {
    const filtered = completion({ content: 'It is', finish: 'content_filter' });
    const { server, space } = await scripted((item) => (item === 4 ? filtered : undefined));
    expect(statuses(await space.run())).toEqual(['a-1 void']);
    const { runs } = await amend(space, ({ dataset }) => Object.assign(dataset, { exclude: ['q4'] }));
    expect(runs).toMatchObject([{ run: 'a-1', was: 'void', is: 'clean' }]);
    expect(statuses(await space.run())).toEqual(['a-2 clean', 'a-3 clean']);
    expect(server.requests).toHaveLength(28);
    expect(claimOf(await space.gate('s'), 'a.correct')).toMatchObject({ count: 27, of: 27, published: true });
  });

  it('can move a threshold either way, and records which runs it turns', async () => {
    const { space } = await scripted();
    await space.run();
    const raised = await amend(space, ({ arms }) => Object.assign(arms.a, { minMsPerRow: 60_000 }));
    expect(raised.changes).toEqual(['minMsPerRow of a changed from 0 to 60000']);
    expect(raised.runs.map(({ is }) => is)).toEqual(['void', 'void', 'void']);
    expect((await space.gate('s')).published).toBe(false);
    await amend(space, ({ arms }) => Object.assign(arms.a, { minMsPerRow: 0 }), '1.2');
    expect((await space.gate('s')).published).toBe(true);
  });

  it('can change the grader', async () => {
    const { space } = await scripted();
    await space.run();
    const { runs } = await amend(space, (study) => Object.assign(study, { grader: { kind: 'exact' } }));
    expect(runs.map(({ moved }) => moved)).toEqual([10, 10, 10]);
    expect(claimOf(await space.gate('s'), 'a.wrong').count).toBe(30);
  });

  it('is needed to remove an arm, and not to add one', async () => {
    const { server, space } = await scripted();
    await space.run();
    await space.edit('s', ({ arms }) => Object.assign(arms, { b: armFor(server) })).run();
    space.edit('s', ({ arms }) => delete arms.b);
    expect((await space.gate('s')).reasons[0]).toContain('the arm b was removed');
    await amend(space);
    const { published, formerArms } = await space.gate('s');
    expect([published, formerArms[0].id, formerArms[0].runs[0].published]).toEqual([true, 'b', true]);
  });

  it('refuses to build on a changed file', async () => {
    const { space } = await scripted();
    await space.run();
    space.write(
      'runs/s/a-2/responses.jsonl',
      space.read('runs/s/a-2/responses.jsonl').replace('1003', '1004'),
    );
    await expect(amend(space, (study) => Object.assign(study, { grader: 'exact' }))).rejects.toMatchObject({
      code: 'damaged-file',
    });
  });
});

describe('an expectation', () => {
  const expectation = { arm: 'b', against: 'a', outcome: 'wrong', rows: -1 };
  // The first arm gets 0, 2 and 0 questions wrong.
  const noisy = (item, { index }) => (index >= 10 && index < 20 && item <= 2 ? '7' : undefined);

  it("stands in the ledger before its arm's first call, and check warns when noise would hide it", async () => {
    const { server, space } = await scripted(noisy);
    await space.run();
    space.edit('s', (study) =>
      Object.assign(study, { arms: { ...study.arms, b: armFor(server) }, expectations: [expectation] }),
    );
    expect((await space.tercet('check')).stderr).toContain('identical runs already differ by 2');
    await space.run();
    const verdict = await space.gate('s');
    expect(verdict.expectations).toEqual([{ ...expectation, claim: 'b-vs-a.wrong', late: false }]);
    expect(claimOf(verdict, 'b-vs-a.wrong').rows).toBeCloseTo(-2 / 3);
  });

  it('is labelled when it was added later', async () => {
    const { server, space } = await scripted();
    await space.edit('s', ({ arms }) => Object.assign(arms, { b: armFor(server) })).run();
    space.edit('s', (study) => Object.assign(study, { expectations: [expectation] }));
    expect((await space.gate('s')).expectations[0].late).toBe(true);
    await space.run();
    expect((await space.gate('s')).expectations).toMatchObject([{ late: true }]);
  });
});
