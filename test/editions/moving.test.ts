import { describe, expect, it } from 'vitest';
import { opened, unzipped } from '../support/fixtures.js';
import { scripted, served } from '../support/scripted.js';
import { failure } from '../support/server.js';

describe('a new study', () => {
  it('takes the newest edition, or the one that it names', async () => {
    for (const [grader, edition] of [
      [undefined, 2],
      [{ edition: 1 }, 1],
    ]) {
      const { space } = await scripted(undefined, { study: { grader, runs: 1 } });
      await space.run();
      expect(space.rows('runs/s/ledger.jsonl')[0].method.edition).toBe(edition);
      expect(space.rows('runs/s/a-1/grades.jsonl')[0].grader).toBe(`rules/${edition}`);
    }
  });
});

describe('a study that a release ran', () => {
  it('is told what edition 2 would change, moves to it with no call, and its site extends the old one', async () => {
    const [space, old] = [opened('symbols'), unzipped('symbols')];
    const paths = space.files('runs').filter((path) => !/ledger/.test(path));
    const sealed = () => paths.map((path) => space.read(`runs/${path}`));
    const before = sealed();
    const told = (await space.tercet('gate')).stdout;
    expect(told).toMatch(
      /symbols keeps edition 1 of the rules\. Under edition 2, \d+ rows would get another outcome/,
    );
    const notes = JSON.parse((await old.tercet('audit', 'site', '--json')).stdout).notes.join('\n');

    const server = await served(() => failure(401));
    const tercet = (...args) => space.start(args, { SCRIPTED_URL: server.url }).done;
    expect((await tercet('check')).stdout).toContain(told.slice(told.indexOf('symbols keeps')).trim());
    space.edit('symbols', (study) => Object.assign(study, { version: '2', grader: { edition: 2 } }));
    const regraded = await tercet('regrade', '--reason', 'A flat is part of a key');
    expect(regraded.all).toContain('the edition of the rules changed from 1 to 2');
    expect([server.calls, sealed()]).toEqual([[], before]);

    const { regraded: runs } = space.rows('runs/symbols/ledger.jsonl').at(-1).amendment;
    const moved = runs.reduce((sum, run) => sum + run.moved, 0);
    expect(moved).toBeGreaterThan(0);
    for (const run of runs) expect(told).toMatch(new RegExp(`${run.run}: ${run.moved} rows? would move`));
    expect(notes).toContain(`edition 2 of the rules would give ${moved} rows another outcome than edition 1`);
    expect((await tercet('gate')).stdout).not.toContain('keeps edition');

    expect((await tercet('publish')).code).toBe(0);
    expect(space.read('dist/symbols/index.html').replace(/\s+/g, ' ')).toContain(`${moved} rows moved`);
    expect(space.read('dist/symbols/index.html')).toMatch(
      /Table: rows moved.*?href="\/symbols\/questions\/\w{16}\//s,
    );
    const audited = await tercet('audit', 'dist', '--no-rebuild', '--since', old.path('site'));
    expect([audited.code, audited.stdout]).toEqual([0, expect.stringContaining('was regraded')]);
  });

  it('is said to have been graded by the older table of pictographs, where it was', async () => {
    const notes = async (name) =>
      JSON.parse((await unzipped(name).tercet('audit', 'site', '--json')).stdout).notes.join();
    expect(await notes('symbols-unicode-15')).toContain('graded as engines before Unicode 17 did');
    expect(await notes('symbols')).not.toContain('before Unicode 17');
  });
});
