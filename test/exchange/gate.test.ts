import { readFileSync, rmSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { NEWEST } from '../../src/editions/index.js';
import { editLines } from '../run/tampering.js';
import { answers, csv, MOCK } from './sources.js';
import { claim, EVERY_CHECK, failures, importing, rightIn, runsOf } from './support.js';

const mine = { arm: 'mine' };
const threeRuns = (more?) =>
  Object.fromEntries([0, 1, 2].map((run) => [`${run}.csv`, csv(answers(run, more))]));
const linesOf = (space, type) => space.rows('runs/s/ledger.jsonl').filter((line) => line.type === type);

describe('waivers', () => {
  it('publishes an arm only when every check that its source cannot support is waived', async () => {
    const space = importing({ 'log.eval': readFileSync(`${MOCK}.eval`) });
    expect((await space.import()).published).toBe(false);
    expect((await space.import(undefined, { waive: ['registered', 'no-leak'] })).published).toBe(false);
    const verdict = await space.import([], { waive: EVERY_CHECK, reason: 'Made before the ledger.' });
    expect(verdict.published).toBe(true);
    expect(runsOf(verdict)).toHaveLength(3);
    expect(linesOf(space, 'waiver')).toMatchObject([
      { checks: ['registered', 'no-leak'], runs: ['model-1', 'model-2', 'model-3'] },
      { checks: ['grader-probes'], reason: 'Made before the ledger.' },
    ]);
  });

  it('names the checks to waive, and exits 1 on an attempt to waive a failed one', async () => {
    const space = importing({ ...threeRuns(), '2.csv': csv(answers(2, () => ({ response: '' }))) });
    const done = await space.tercet(
      'import',
      '0.csv',
      '1.csv',
      '2.csv',
      '--study',
      's',
      '--arm',
      'mine',
      '--waive',
      'no-blanks',
    );
    expect(done.code).toBe(1);
    expect(done.stdout).toContain('no-blanks failed in mine-3, and a check that failed cannot be waived');
    expect(done.stdout).toContain('--waive registered not-truncated time-floor');
    expect(linesOf(space, 'waiver')).toEqual([]);
  });

  it('takes waivers from run too, and refuses a name that is no check', async () => {
    const space = importing();
    await space.import([`${MOCK}.eval`]);
    expect((await space.tercet('run', '--waive', 'registred')).code).toBe(2);
    expect((await space.tercet('run', 's', '--waive', 'registered,no-leak', 'grader-probes')).code).toBe(0);
    expect((await space.gate('s')).published).toBe(true);
  });

  it('does not publish two runs', async () => {
    const verdict = await importing(threeRuns()).import(['0.csv', '1.csv'], { ...mine, waive: EVERY_CHECK });
    expect(verdict.published).toBe(false);
  });
});

describe('copies', () => {
  it('counts the same bytes once, under any name, arm or command', async () => {
    const space = importing({ 'a.csv': csv(answers(0)), 'b.csv': csv(answers(0)) });
    expect(runsOf(await space.import(['a.csv', 'a.csv', 'b.csv'], mine))).toHaveLength(1);
    const before = space.snapshot();
    await space.import(['b.csv'], { arm: 'other' });
    expect(space.snapshot()).toEqual(before);
  });

  it('voids a copy that was saved anew, even for a deterministic arm', async () => {
    const files = { 'a.csv': csv(answers(0)), 'b.csv': csv(answers(0).reverse()).replaceAll('\n', '\r\n') };
    expect(failures(await importing(files).import(undefined, { ...mine, deterministic: true }))).toEqual([
      '',
      'fresh',
    ]);
  });

  it('accepts the same answers at other times only from an arm that is declared deterministic', async () => {
    const files = {
      'a.csv': csv(answers(0, () => ({ ms: 300 }))),
      'b.csv': csv(answers(0, () => ({ ms: 310 }))),
    };
    expect(failures(await importing(files).import(undefined, mine))).toEqual(['', 'fresh']);
    expect(failures(await importing(files).import(undefined, { ...mine, deterministic: true }))).toEqual([
      '',
      '',
    ]);
  });
});

describe('a mended file', () => {
  const timed = (ms, more = {}) => csv(answers(0, () => ({ ms, ...more })));
  const failed = async (...files) =>
    failures(await importing(Object.fromEntries(files.entries())).import(undefined, mine));

  it('is no copy of the void run that it mends, and its answers count once', async () => {
    expect(await failed(timed(1), timed(1000), timed(1001))).toEqual(['time-floor', '', 'fresh']);
    expect(await failed(timed(900, { error: 'lost' }), timed(900))).toEqual(['no-errors', '']);
  });

  it('stays a copy where it only hides the evidence against that run', async () => {
    expect(await failed(timed(1), csv(answers(0)))).toEqual(['time-floor', 'fresh']);
    expect(await failed(timed(900, { cached: true }), timed(900))).toEqual(['fresh', 'fresh']);
  });

  it('becomes a copy when an amendment makes the first run count', async () => {
    const space = importing({ 'a.csv': timed(30), 'b.csv': timed(300) });
    await space.import(undefined, { ...mine, minMsPerRow: 40 });
    const study = space.read('content/s/study.yaml');
    space.write('content/s/study.yaml', study.replace('Row: 40', 'Row: 10').replace('"1.0"', '"1.1"'));
    await space.tercet('regrade', 's', '--reason', 'The system is fast.');
    expect(failures(await space.gate('s'))).toEqual(['', 'fresh']);
  });
});

describe('a study that exists', () => {
  it("takes more runs and arms later, and keeps its author's words", async () => {
    const space = importing({ ...threeRuns(), 'other.csv': csv(answers(9)) });
    await space.import(['0.csv'], mine);
    space.write(
      'content/s/study.yaml',
      `${space.read('content/s/study.yaml')}description: Mine # as typed\n`,
    );
    await space.import(['1.csv', '2.csv'], { ...mine, waive: EVERY_CHECK });
    const verdict = await space.import(['other.csv'], { arm: 'other' });
    expect(verdict.arms.map(({ id, passes }) => [id, passes])).toEqual([
      ['mine', true],
      ['other', false],
    ]);
    expect(claim(verdict, 'mine.correct').published).toBe(false);
    expect(space.read('content/s/study.yaml')).toContain('description: Mine # as typed');
  });

  it('takes an imported arm beside one that tercet runs, and never into it', async () => {
    const space = importing(threeRuns());
    const questions = answers(0).map(({ response, ...question }) => question);
    space.study('s', { arms: { own: { kind: 'openai', model: 'small' } } }, questions);
    await expect(space.import(undefined, { arm: 'own' })).rejects.toMatchObject({ code: 'other-system' });
    expect(rightIn(await space.import(undefined, mine))).toEqual([3, 3, 3]);
  });

  it('voids a run that a killed import had begun and that lost a row, and imports it anew', async () => {
    const space = importing(threeRuns());
    await space.import(['0.csv'], mine);
    editLines(space, 'runs/s/ledger.jsonl', (lines) => lines.slice(0, -1));
    editLines(space, 'runs/s/mine-1/responses.jsonl', (lines) => lines.slice(1));
    expect(failures(await space.import(['0.csv'], mine))).toEqual(['intact', '']);
  });

  it('finishes a run that a killed import had begun', async () => {
    const space = importing(threeRuns());
    await space.import(['0.csv'], mine);
    const cut = (path, lines) =>
      space.write(path, `${space.read(path).split('\n').slice(0, lines).join('\n')}\n`);
    cut('runs/s/ledger.jsonl', -2);
    cut('runs/s/mine-1/responses.jsonl', 2);
    rmSync(space.path('runs/s/mine-1/manifest.json'));
    const verdict = await space.import(['0.csv'], mine);
    expect([failures(verdict), rightIn(verdict)]).toEqual([[''], [3]]);
  });
});

describe('--regrade', () => {
  const generous = threeRuns(() => ({ correct: 'yes' }));

  it("uses tercet's grades, and lists the rows where the source's differ", async () => {
    const space = importing(generous);
    const { stdout } = await space.tercet('import', '0.csv', '--study', 's', '--arm', 'mine', '--regrade');
    expect(stdout).toMatch(/differ on 1 row:\n.*\n +mine-1 +q0 +right +wrong +"Atlantis"/);
    expect(rightIn(await space.gate('s'))).toEqual([3]);
  });

  it('is a disclosed amendment where the runs are already sealed', async () => {
    const space = importing(generous);
    expect(rightIn(await space.import(undefined, mine))).toEqual([4, 4, 4]);
    const verdict = await space.import(undefined, { regrade: true });
    expect([verdict.version, rightIn(verdict)]).toEqual(['1.1', [3, 3, 3]]);
    expect(linesOf(space, 'method').at(-1).amendment.regraded).toHaveLength(3);
  });
});

it("lets a run that tercet made repeat a void run's answers, but not its very replies", () => {
  const findOffences = (stamp) => {
    const table = (own) => ({ stamps: [own], texts: [5] });
    const earlier = [{ id: 'a-1', sameSeries: true, clean: false, failed: ['no-errors'], table: table(1) }];
    const set = { commitments: [{}], questions: [{ id: 'q' }] };
    const found = [];
    const inspection = NEWEST.checks
      .find(({ id }) => id === 'fresh')
      .inspect({ earlier, set, limits: {}, method: { grader: {} } });
    inspection.end({ table: table(stamp), rows: 1 }, (offence) => found.push(offence));
    return found;
  };
  expect([findOffences(2), findOffences(1)]).toEqual([[], ['is the very reply that a-1 got']]);
});
