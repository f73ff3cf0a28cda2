import { describe, expect, it, onTestFinished } from 'vitest';
import { canonical } from '../../src/digest/canonical.js';
import { sha256 } from '../../src/digest/sha256.js';
import { readBranches } from '../../src/ledger/branches.js';
import { Chronology } from '../../src/ledger/chronology.js';
import { ledgerAt } from '../../src/ledger/lineage.js';
import { parseLedger } from '../../src/ledger/parse.js';
import { recordChanges } from '../../src/run/changes.js';
import { mergeStudies } from '../../src/run/merge.js';
import { withStudies } from '../../src/run/session.js';
import { writeLedger } from '../../src/store/ledger-file.js';
import { resolveConflict } from '../../src/store/study-conflict.js';
import { Forger } from '../audit/forger.js';
import { certifier, serveAuthority } from '../support/authority.js';
import { lacks } from '../support/needs.js';
import { claimOf, served } from '../support/scripted.js';
import { armFor, questions, workspace } from '../support/workspace.js';
import {
  amend,
  audit,
  auditBoth,
  checkInPython,
  openRepository,
  recompute,
  server,
  setQuestions,
} from './support.js';

const LEDGER = 'runs/s/ledger.jsonl';

/** A repository whose branch main has run the arm `a`. */
async function begin(settings = {}, prepare = () => {}) {
  const space = workspace().study('s', { arms: { a: armFor(server) }, ...settings }, questions(2));
  await prepare(space);
  await space.run({ arms: ['a'] });
  const git = openRepository(space);
  const commit = () => git('add', '-A') + git('commit', '-qm', 'A step');
  commit();
  const team = {
    space,
    git,
    commit,
    /** Does some work on a branch, which starts from main if it is new. Gives its ledger. */
    async on(branch, work) {
      git('switch', '-q', ...(git('branch', '--list', branch) ? [branch] : ['-c', branch, 'main']));
      await work();
      commit();
      return space.read(LEDGER);
    },
    addArm(id, options) {
      space.edit('s', ({ arms }) => Object.assign(arms, { [id]: armFor(server, { model: id }) }));
      return space.run(options);
    },
    /** Starts what git cannot finish. */
    clash: (...args) => expect(() => git(...args)).toThrow(),
    async resolve() {
      for await (const _ of mergeStudies(space.root));
    },
    async merge(branch) {
      team.clash('merge', branch);
      await team.resolve();
      commit();
    },
  };
  return team;
}

const listArms = (report) => report.arms.map(({ id, passes }) => `${id} ${passes}`).sort();

describe.skipIf(lacks('git'))('tercet merge', () => {
  it('joins a branch that changed an arm with one that added an arm on the next line', async () => {
    const { space, on, merge } = await begin();
    const run = (models) => () => {
      const lines = Object.entries(models).map(
        ([id, model]) => `  ${id}: ${JSON.stringify(armFor(server, { model }))}\n`,
      );
      return space.write('content/s/study.yaml', `dataset: questions.jsonl\narms:\n${lines.join('')}`).run();
    };
    await on('main', run({ a: 'old' }));
    await on('x', run({ a: 'new' }));
    await on('y', run({ a: 'old', y: 'y' }));
    await merge('x');
    expect(await space.run()).toEqual([]);
    expect(listArms(await space.gate('s'))).toEqual(['a true', 'y true']);
  });

  it('joins two arms, and is named by whatever meets a conflict, in the diff3 style too', async () => {
    const { space, git, on, addArm, clash, resolve } = await begin();
    const since = [await on('x', () => addArm('x')), await on('y', () => addArm('y'))];
    clash('-c', 'merge.conflictStyle=diff3', 'merge', 'x');
    const named = (where) => ({
      where: expect.stringContaining(where),
      fix: expect.stringContaining('`tercet merge`'),
    });
    await expect(space.gate('s')).rejects.toMatchObject(named('study.yaml'));
    expect(() => parseLedger(space.read(LEDGER), 'ledger')).toThrow(expect.objectContaining(named('ledger')));
    // Someone takes the markers out by hand.
    const bare = space.read(LEDGER).replace(/^[<|=>]{7}.*\n/gm, '');
    expect(() => parseLedger(bare, 'ledger')).toThrow(expect.objectContaining(named('ledger')));
    expect(readBranches(bare, 'ledger').map(writeLedger)).toEqual(since.toReversed());

    await resolve();
    expect(await space.run()).toEqual([]);
    git('add', '-A');
    for (const branch of ['x', 'y'])
      expect(git('diff', '--cached', '--name-only', '--diff-filter=a', branch, 'runs')).toBe(`${LEDGER}\n`);
    const { report, faults } = await audit(space, { since });
    expect([faults, listArms(report)]).toEqual([[], ['a true', 'x true', 'y true']]);
    const ledger = parseLedger(space.read(LEDGER), 'ledger');
    for (const text of since)
      expect(writeLedger(ledgerAt(ledger, sha256(text.trimEnd().split('\n').at(-1))))).toBe(text);
  });

  it('works at each stop of a rebase, and when branches that were merged before meet again', async () => {
    const { space, git, on, addArm, clash, resolve, merge } = await begin();
    const since = [await on('x', () => addArm('x'))];
    await on('y', () => addArm('y'));
    since.push(await on('y', () => addArm('z')));
    clash('rebase', 'x');
    await resolve();
    git('add', '-A');
    clash('rebase', '--continue');
    await resolve();
    git('add', '-A');
    git('rebase', '--continue');

    git('branch', 'before');
    since.push(await on('y', () => addArm('u')), await on('x', () => addArm('v')));
    await merge('before');
    await merge('y');
    const { report, faults } = await auditBoth(space, { since });
    expect([faults, listArms(report)]).toEqual([
      [],
      ['a', 'u', 'v', 'x', 'y', 'z'].map((arm) => `${arm} true`),
    ]);
  });

  it('joins ledgers of format 1, whose branches ran arms that were both declared before', async () => {
    const arms = { a: armFor(server), x: armFor(server), y: armFor(server) };
    const { space, git, on, merge, commit } = await begin({ grader: { edition: 1 } });
    function lower() {
      const forger = new Forger(
        space.files('runs').map((path) => [`runs/${path}`, Buffer.from(space.read(`runs/${path}`))]),
        'runs',
      );
      forger.ledger('s', (lines) => lines.map((line) => ({ ...line, format: 1 }))).rechain('s');
      for (const [path, bytes] of forger.files) space.write(path, bytes);
    }
    lower();
    space.edit('s', (study) => Object.assign(study, { arms }));
    commit();
    const run = (arm) => on(arm, () => space.run({ arms: [arm] }).then(lower));
    const since = [await run('x'), await run('y')];
    await merge('x');
    const { report, faults } = await auditBoth(space, { since });
    expect([faults, listArms(report), git('status', '--short')]).toEqual([
      [],
      ['a true', 'x true', 'y true'],
      '',
    ]);
  });

  it('counts an expectation as beforehand only where it is an ancestor of the start', async () => {
    const { space, on, addArm, merge } = await begin();
    const state = (arm) =>
      space.edit('s', (study) => {
        Object.assign(study.arms, { [arm]: armFor(server, { model: arm }) });
        study.expectations = [{ arm, against: 'a', outcome: 'wrong', rows: -1 }];
      });
    // Earlier by the clock, by its number and by its place in the file.
    await on('hope', () => state('x') && withStudies(space.root, 's', ([plan]) => recordChanges(plan)));
    await on('work', async () => {
      await state('y').run();
      await addArm('x');
    });
    await on('hope', () => space.write('notes.txt', ''));
    await merge('work');
    const { report, faults } = await audit(space);
    expect([faults, report.expectations.map(({ arm, late }) => `${arm} ${late}`)]).toEqual([
      [],
      ['x true', 'y false'],
    ]);
  });

  it('refuses a fork of one arm, and changes nothing', async () => {
    const { space, git, on, clash, resolve } = await begin();
    const more = () => space.edit('s', (study) => Object.assign(study, { runs: 4 })).run();
    await on('x', more);
    await on('y', more);
    clash('merge', 'x');
    const before = git('diff');
    await expect(resolve()).rejects.toMatchObject({
      message: 'Both branches ran a.',
      fix: expect.stringContaining('git merge --abort'),
    });
    expect(git('diff')).toBe(before);
  });

  it('refuses branches that differ in a reference, and joins them once both have the amendment', async () => {
    const judge = await served((_, { prompt }) => {
      const { reference, response } = JSON.parse(prompt);
      if (/does not say|cannot/.test(response)) return '{"verdict":"declined"}';
      return JSON.stringify({ verdict: response.includes(reference) ? 'correct' : 'wrong' });
    });
    const grader = { kind: 'judge', model: 'scripted', baseUrl: judge.url, send: 'all' };
    const faulty = (space) =>
      setQuestions(space, questions(2).with(0, { ...questions(1)[0], reference: '77' }));
    const { space, git, on, addArm, clash, resolve, merge } = await begin({ grader }, faulty);
    const mend = () => amend(setQuestions(space, questions(2)), '1.1');
    await on('x', () => addArm('x').then(mend));
    await on('y', () => addArm('y'));
    clash('merge', 'x');
    await expect(resolve()).rejects.toMatchObject({
      message: 'The branches differ in their questions, references or exclusions.',
      fix: expect.stringContaining('tercet regrade s'),
    });
    git('merge', '--abort');
    // Both amendments have one number, so their judge's replies about `a` are in conflict too.
    const since = [await on('y', mend), git('show', `x:${LEDGER}`)];
    await merge('x');
    const { report, faults } = await auditBoth(space, { since });
    expect([faults, ['a', 'x', 'y'].map((arm) => claimOf(report, `${arm}.correct`).mean)]).toEqual([
      [],
      [1, 1, 1],
    ]);
  });

  it('lets an arm be extended with the questions that the other branch added', async () => {
    const { space, on, addArm, merge } = await begin();
    const since = [await on('more', () => setQuestions(space, questions(3)).run({ extend: true }))];
    since.push(await on('y', () => addArm('y')));
    await merge('more');
    const { length } = server.calls;
    await space.run({ extend: true });
    const { report, faults } = await auditBoth(space, { since });
    expect([faults, server.calls.length - length, claimOf(report, 'y.correct').of]).toEqual([[], 3, 9]);
  });

  it('joins the arms of a file that studies share, and leaves any other conflict to the author', async () => {
    const write = (...ids) =>
      `${ids.map((id) => `${id}: ${JSON.stringify(armFor(server, { model: id }))}`).join('\n')}\n`;
    const { space, on, clash, resolve } = await begin({ arms: '../arms.yaml' }, (one) =>
      one.write('content/arms.yaml', write('a')),
    );
    const add = (id) =>
      on(id, () =>
        space
          .write('content/arms.yaml', write('a', id))
          .edit('s', (study) => Object.assign(study, { title: id }))
          .run(),
      );
    await add('x');
    await add('y');
    clash('merge', 'x');
    await expect(resolve()).rejects.toThrow('The branches differ in `title`.');
    space.study('s', { arms: '../arms.yaml' }, questions(2));
    await resolve();
    expect(listArms(await space.gate('s'))).toEqual(['a true', 'x true', 'y true']);
  });

  it.skipIf(lacks('openssl'))(
    "keeps both branches' timestamps, each of which covers only its own ancestors",
    async () => {
      const keys = certifier();
      keys.issue('Clock');
      const authority = await serveAuthority((query) => keys.reply(query, 'Clock'));
      onTestFinished(() => authority.close());
      const { space, on, addArm, merge } = await begin();
      const stamped = (id) =>
        on(
          id,
          () => space.write('content/site.yaml', `timestamp: { url: "${authority.url}" }`) && addArm(id),
        );
      const since = [await stamped('x'), await stamped('y')];
      await merge('x');
      expect([(await auditBoth(space, { since })).faults, space.files('runs/s/timestamps').length]).toEqual([
        [],
        12,
      ]);
      const chronology = new Chronology(parseLedger(space.read(LEDGER), 'ledger').lines);
      const covers = ['x-3', 'y-3'].map((run) => chronology.findRunCover(run, 'seal').token.sha256);
      expect([new Set(covers).size, chronology.findSealing(), chronology.listGaps().length]).toEqual([
        2,
        undefined,
        1,
      ]);
    },
  );

  it('cannot be forged to drop a run, to reorder lines, or to pick between two versions of an arm', async () => {
    const { space, on, addArm, merge } = await begin();
    const [x, again] = [await on('x', () => addArm('x')), await on('again', () => addArm('x'))];
    const y = await on('y', () => addArm('y'));
    await merge('x');
    const { files, report } = await audit(space);
    const split = (text) => text.trimEnd().split('\n');
    const lines = split(space.read(LEDGER));
    const last = JSON.parse(lines.pop());
    const join = (some, change) => [...some, canonical({ ...last, seq: some.length + 1, ...change })];
    const withoutX = { ...last.method, arms: last.method.arms.slice(0, 2), comparisons: [['y', 'a']] };
    const forgeries = [
      [join(lines, { method: withoutX }), /the arm x was removed/],
      [join(lines, { merges: sha256(lines.at(-3)), seq: lines.length - 1 }), /branches that were not merged/],
      [join([...new Set([...split(x), ...split(y)])]), /out of order/],
      [
        join([...new Set([...split(again), ...split(x)])], { prev: sha256(split(again).at(-1)) }),
        /Both branches ran x/,
      ],
    ];
    for (const [forged, pattern] of forgeries) {
      files.set('artifacts/s/ledger.jsonl', Buffer.from(`${forged.join('\n')}\n`));
      expect((await recompute(files)).faults.join()).toMatch(pattern);
      expect(checkInPython(files, report)).toMatch(/ledger\.jsonl/);
    }
    // A ledger that ends the other branch early is sound by itself.
    const cut = join(lines.slice(0, -2), { merges: sha256(lines.at(-3)) });
    files.set('artifacts/s/ledger.jsonl', Buffer.from(`${cut.join('\n')}\n`));
    expect((await recompute(files, { since: [x] })).faults.join()).toMatch(/rewritten-history/);
  });
});

describe("a conflict in a study's arms", () => {
  const resolve = (head, ours, theirs) =>
    resolveConflict(`${head}<<<<<<< HEAD\r\n${ours}=======\r\n${theirs}>>>>>>> y\r\n`, 'study.yaml', 'study');

  it('is resolved with every value, comment and line end as it was typed', () => {
    const parts = ['version: 1.10 # Ours\r\narms:\r\n', '  x: { model: 007 }\r\n', '  y: { model: 1e3 }\r\n'];
    expect(resolve(...parts)).toBe(parts.join(''));
  });

  it.each([
    ['  a: 1\n  b: 2\n', '  a: 1\n  b: 1\n  y: 1\n', '  a: 1\n  b: 2\n  y: 1\n'],
    ['  a: 1\n', '  a: 1\n  b: 1\n  y: 1\n', '  a: 1\n  y: 1\n'],
    ['  a: 2\n  b: 1\n', '  a: 1\n  b: 3\n', '  a: 2\n  b: 3\n'],
  ])('keeps what only one side changed or removed, for %j and %j', (one, other, joined) => {
    for (const [ours, theirs] of [
      [one, other],
      [other, one],
    ]) {
      const text = `arms:\n<<<<<<< HEAD\n${ours}=======\n${theirs}>>>>>>> y\n`;
      expect(resolveConflict(text, 'study.yaml', 'study', 'arms:\n  a: 1\n  b: 1\n')).toBe(
        `arms:\n${joined}`,
      );
    }
  });

  it.each([
    ['  x: { model: a }\r\n', '  x: { model: b }\r\n', 'The branches differ in `arms.x`.'],
    ['  x: { model: a }\r\n', '  x: &m { model: a }\r\n  y: *m\r\n', 'Unresolved alias'],
  ])('is left to the author for %j and %j', (ours, theirs, words) => {
    expect(() => resolve('arms:\r\n', ours, theirs)).toThrow(
      expect.objectContaining({ code: 'git-conflict', message: expect.stringContaining(words) }),
    );
  });
});
