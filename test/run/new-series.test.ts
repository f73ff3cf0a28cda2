import { describe, expect, it } from 'vitest';
import { scripted, statuses } from '../support/scripted.js';
import { armFor, jsonLines, questions } from '../support/workspace.js';

const FILE = 'content/s/questions.jsonl';
const linesOf = (space, type) => space.rows('runs/s/ledger.jsonl').filter((line) => line.type === type);
const changing = (rows, id, change) => rows.map((row) => (row.id === id ? { ...row, ...change } : row));
const set = (values) => (study) => Object.assign(study, values);

async function sealed(study = {}) {
  const made = await scripted(undefined, { rows: questions(3), study: { runs: 1, ...study } });
  await made.space.run();
  return made;
}

describe('an analytic change that comes with a new series', () => {
  const more = questions(4);
  const shifted = changing(more, 'q2', { reference: '7' }).map((row, index) => ({
    ...row,
    id: `q${index + 2}`,
  }));

  it.each([
    ['a reference', changing(more, 'q2', { reference: '7' }), () => {}, 'references or labels'],
    [
      'a reworded reference',
      changing(more, 'q2', { reference: '7', question: 'Item 2?' }),
      () => {},
      'references',
    ],
    ['a reference under shifted ids', shifted, () => {}, 'references or labels'],
    [
      'a label',
      changing(more, 'q2', { reference: null, answerable: false }),
      () => {},
      'references or labels',
    ],
    [
      'an exclusion',
      more,
      ({ dataset }) => Object.assign(dataset, { exclude: ['q2'] }),
      'excluded questions',
    ],
    ['the tolerance', more, set({ grader: { tolerance: 0.5 } }), 'the grader changed'],
    ['a time floor', more, ({ arms }) => Object.assign(arms.a, { minMsPerRow: 0.001 }), 'minMsPerRow of a'],
    [
      'an arm under another name',
      more,
      (study) => Object.assign(study, { arms: { b: study.arms.a } }),
      'removed',
    ],
  ])('is refused before any call, for %s', async (_, rows, change, what) => {
    const { server, space } = await sealed();
    space.write(FILE, jsonLines(rows)).edit('s', change);
    await expect(space.run()).rejects.toMatchObject({
      code: 'needs-amendment',
      message: expect.stringContaining(what),
    });
    expect((await space.gate('s')).reasons[0]).toContain(what);
    expect(server.requests).toHaveLength(3);
  });

  it('is recorded by the command that the error gives, and not by a trial', async () => {
    const { space } = await sealed();
    space.write(FILE, jsonLines(changing(more, 'q2', { reference: '7' })));
    space.edit('s', set({ grader: { tolerance: 0.5 } }));
    await space.tercet('run', '--limit', '1');
    const fix = 'raise `version` from "1.0" in content/s/study.yaml and run `tercet regrade s --reason TEXT`';
    expect((await space.tercet('check')).stderr).toContain(fix);
    expect((await space.tercet('gate')).stdout).toContain(fix);

    space.edit('s', set({ version: '1.1' }));
    const { stdout } = await space.tercet('regrade', 's', '--reason', 'A mended set');
    expect(stdout).toMatch(/amended from version 1\.0 to 1\.1.*\n.*A new series begins for a/);
    expect(statuses(await space.run())).toEqual(['a-2 clean']);
    expect(linesOf(space, 'method').map(({ amendment }) => amendment)).toEqual([
      undefined,
      { reason: 'A mended set', regraded: [], revised: { references: 1, exclusions: 0 } },
    ]);
  });

  it('takes the reason of a series that is begun by hand, once the version is new', async () => {
    const { space } = await sealed();
    space.edit('s', set({ grader: { tolerance: 0.5 } }));
    await expect(space.run({ newSeries: 'A fresh start' })).rejects.toMatchObject({
      code: 'needs-amendment',
      fix: expect.stringMatching(/raise `version`.*run this command again/),
    });
    space.edit('s', set({ version: '2' }));
    expect(statuses(await space.run({ newSeries: 'A fresh start' }))).toEqual(['a-2 clean']);
    expect(linesOf(space, 'method').at(-1).amendment).toEqual({ reason: 'A fresh start', regraded: [] });
  });

  it('is seen when a question is taken out, and comes back with another reference', async () => {
    const { space } = await sealed();
    await space.write(FILE, jsonLines(questions(2))).run();
    space.write(FILE, jsonLines(changing(questions(3), 'q3', { reference: '7' })));
    await expect(space.run()).rejects.toMatchObject({ code: 'needs-amendment' });
  });
});

describe('a new series', () => {
  it('needs no amendment for more questions and arms, even where the ids shift', async () => {
    const { server, space } = await sealed();
    const rows = questions(4).map((row, index) => ({ ...row, id: `q${((index + 1) % 4) + 1}` }));
    space.write(FILE, jsonLines(rows)).edit('s', ({ arms }) => Object.assign(arms, { b: armFor(server) }));
    expect(statuses(await space.run())).toEqual(['a-2 clean', 'b-1 clean']);
    expect(linesOf(space, 'series')[1].reason).toBe('its measured settings changed: the questions (1 added)');
  });

  it('names the settings that changed, in check, gate and the ledger, and none of their values', async () => {
    const { space } = await sealed({ dataset: { publish: 'hashes' } });
    space.edit('s', ({ arms }) => Object.assign(arms.a, { system: 'Our secret wording', temperature: 0.3 }));
    const names = 'parameters.temperature, system';
    expect((await space.tercet('check')).stdout).toContain(`its measured settings changed: ${names}`);
    expect((await space.gate('s', 'public')).arms[0].reasons[0]).toContain(`What changed: ${names}.`);
    await space.run();
    expect(linesOf(space, 'series')[1].reason).toBe(`its measured settings changed: ${names}`);
    expect(space.read('runs/s/ledger.jsonl')).not.toContain('secret');
  });
});
