import { appendFileSync, cpSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { sha256 } from '../../src/digest/sha256.js';
import { recordChanges } from '../../src/run/changes.js';
import { startRun } from '../../src/run/open-run.js';
import { withStudies } from '../../src/run/session.js';
import { echoed } from '../arms/batch-server.js';
import { ROOT } from '../support/needs.js';
import { scripted, served, statuses } from '../support/scripted.js';
import { completion, failure } from '../support/server.js';
import { jsonLines, rightAnswer, workspace } from '../support/workspace.js';
import { editLines, rechain } from './tampering.js';

const ROWS = 'runs/s/a-1/responses.jsonl';
const LEDGER = 'runs/s/ledger.jsonl';
const CLEAN = ['a-1 clean', 'a-2 clean', 'a-3 clean'];
// Each scripted reply reports 20 tokens in and 5 out, so a call costs 0.025.
const arm = { prices: { input: 1000, output: 1000 }, system: '', concurrency: 1 };
const linesOf = (space, type, ledger = LEDGER) => space.rows(ledger).filter((line) => line.type === type);

/** The run a-1, stopped by its budget after six answers. */
async function paused(script) {
  const made = await scripted(script, { arm });
  expect(statuses(await made.space.run({ maxCost: 0.16 }))).toEqual(['a-1 unfinished']);
  expect(made.space.rows(ROWS)).toHaveLength(6);
  return made;
}

/** A kill leaves the same files as a pause, without the pause's line. */
async function killed() {
  const made = await paused();
  editLines(made.space, LEDGER, (lines) => lines.slice(0, -1));
  return made;
}

async function expectLoss({ server, space }, found) {
  const calls = server.requests.length;
  expect(statuses((await space.gate('s')).arms[0].runs)).toEqual(['a-1 void']);
  expect(statuses(await space.run())).toEqual(['a-1 void']);
  expect(server.requests).toHaveLength(calls);
  expect(linesOf(space, 'loss')).toMatchObject([{ run: 'a-1', found: expect.stringMatching(found) }]);
}

const without = (place) => (lines) => lines.toSpliced(place, 1);
const edited = (place) => (lines) =>
  lines.with(place, lines[place].replace(/"content":"100\d/, '"content":"7'));

describe('a paused run', () => {
  it('has the count and the hash of its rows in the ledger, by the documented rule', async () => {
    const { space } = await paused();
    const head = space
      .read(ROWS)
      .trimEnd()
      .split('\n')
      .reduce((hash, line) => sha256(hash + line.replace(/,"chain":"\w+"}$/, '')), sha256('a-1'));
    expect(linesOf(space, 'pause')).toMatchObject([{ answered: 6, sha256: head, cause: 'max-cost' }]);
    expect(space.rows(ROWS).at(-1).chain).toBe(head);
  });

  it.each([
    ['a line is deleted', without(2), /holds 5 of the 6 answers/],
    ['its last line is deleted', without(5), /holds 5 of the 6 answers/],
    ['a line is edited', edited(2), /at line 3/],
    ['two lines change places', (lines) => [lines[1], lines[0], ...lines.slice(2)], /at line 1/],
    [
      'a line is edited and the chain made anew',
      (lines) => rechain('a-1', edited(2)(lines)),
      /not those that/,
    ],
    ['the hashes are stripped', (lines) => lines.map((line) => line.replace(/,"chain":"\w+"/, '')), /line 1/],
  ])('is void, at no further cost, once %s', async (_, change, found) => {
    const made = await paused();
    editLines(made.space, ROWS, change);
    await expectLoss(made, found);
  });

  it('is void once its folder is deleted, and stays so when the folder comes back', async () => {
    const made = await paused();
    const { space } = made;
    renameSync(space.path('runs/s/a-1'), space.path('aside'));
    await expectLoss(made, /holds 0 of the 6/);
    renameSync(space.path('aside'), space.path('runs/s/a-1'));
    expect(statuses(await space.run())).toEqual(['a-2 clean', 'a-3 clean', 'a-4 clean']);
    const [{ runs, voidRuns, passes }] = (await space.gate('s')).arms;
    expect([runs[0].failed, voidRuns, passes]).toEqual([['intact'], 1, true]);
  });

  it('goes on when its files are restored after check has warned', async () => {
    const { space } = await paused();
    const before = space.read(ROWS);
    editLines(space, ROWS, without(0));
    expect((await space.tercet('check')).stderr).toContain('a-1 lost or changed a stored answer');
    expect(statuses(await space.write(ROWS, before).run())).toEqual(CLEAN);
  });

  it('keeps its last answer when an editor drops the final line break', async () => {
    const { server, space } = await paused();
    expect(statuses(await space.write(ROWS, space.read(ROWS).trimEnd()).run())).toEqual(CLEAN);
    expect(server.requests).toHaveLength(30);
  });

  it('cannot hide a loss behind a new series', async () => {
    const { space } = await paused();
    rmSync(space.path('runs/s/a-1'), { recursive: true });
    await space.run({ newSeries: 'Another go' });
    expect(linesOf(space, 'loss')).toHaveLength(1);
    expect((await space.gate('s')).arms[0]).toMatchObject({ voidRuns: 1, passes: true });
  });

  it('cannot hide a loss by excluding the lost question', async () => {
    const { space } = await paused();
    editLines(space, ROWS, without(5));
    space.edit('s', (study) => Object.assign(study.dataset, { exclude: ['q6'] }));
    const { stdout } = await space.tercet('regrade', '--reason', 'Item 6 is unclear');
    expect(stdout).toMatch(/a-1 +void, since it lost or changed a stored answer\n.*holds 5 of the 6/);
    expect(statuses(await space.run())).toEqual(['a-2 clean', 'a-3 clean', 'a-4 clean']);
  });

  it('is not accused when a question that it answered is excluded', async () => {
    const { space } = await paused();
    space.edit('s', (study) => Object.assign(study.dataset, { exclude: ['q2'] }));
    expect(statuses(await space.run())).toEqual(CLEAN);
  });
});

describe('every other stop records the rows too', () => {
  it('an interruption', async () => {
    const stop = new AbortController();
    const { space } = await scripted((item) => void (item === 4 && stop.abort()), { arm });
    await space.run({ draining: stop.signal });
    const sha256 = space.rows(ROWS).at(-1).chain;
    expect(linesOf(space, 'pause')).toMatchObject([{ answered: 4, sha256, cause: 'interrupted' }]);
  });

  it('a bad key', async () => {
    const { space } = await scripted((item) => (item === 4 ? failure(401) : undefined), { arm });
    await space.run();
    expect(linesOf(space, 'pause')).toMatchObject([{ answered: 3, sha256: space.rows(ROWS).at(-1).chain }]);
  });

  it('an error that nothing expected', async () => {
    const { space } = await scripted(undefined, { arm });
    const onEvent = ({ done }) => {
      if (done === 3) throw new Error('Unexpected');
    };
    await expect(space.run({ onEvent })).rejects.toThrow('Unexpected');
    expect(linesOf(space, 'pause')).toMatchObject([{ answered: 3, cause: 'error' }]);
  });

  it('a batch that waits for more results', async () => {
    const made = await scripted(undefined, { arm: { batch: { folder: 'out' } }, study: { runs: 1 } });
    const { space } = made;
    await space.run();
    const requests = space.rows(`content/s/out/${space.files('content/s/out')[0]}`);
    await space.write('content/s/out/results.jsonl', jsonLines(requests.slice(0, 4).map(echoed))).run();
    expect(linesOf(space, 'pause').map(({ answered }) => answered)).toEqual([0, 4]);
    editLines(space, ROWS, without(3));
    await expectLoss(made, /holds 3 of the 4/);
  });
});

describe('a killed run', () => {
  it('is not accused of a torn last line, and has its stop recorded', async () => {
    const { server, space } = await killed();
    appendFileSync(space.path(ROWS), '{"id":"q7","salt":"');
    expect(statuses(await space.run())).toEqual(CLEAN);
    expect(linesOf(space, 'pause')).toMatchObject([{ answered: 6, cause: 'abrupt-stop' }]);
    expect(server.requests).toHaveLength(30);
  });

  it('is not accused when it had only been registered, or not even that', async () => {
    const { space } = await scripted();
    await withStudies(space.root, 's', async ([plan]) => {
      recordChanges(plan);
      startRun(plan, plan.arms[0]);
      startRun(plan, plan.arms[0]);
    });
    editLines(space, LEDGER, (lines) => lines.slice(0, -1));
    expect(statuses(await space.run())).toEqual(CLEAN);
  });

  it.each([
    ['a line is deleted', without(2), /at line 3/],
    ['its last line is edited', edited(5), /at line 6/],
  ])('is void once %s', async (_, change, found) => {
    const made = await killed();
    editLines(made.space, ROWS, change);
    await expectLoss(made, found);
  });

  it('is void once its folder is deleted', async () => {
    const made = await killed();
    rmSync(made.space.path('runs/s/a-1'), { recursive: true });
    await expectLoss(made, /is gone/);
  });
});

describe('a run whose file is replaced while it runs', () => {
  it('is not sealed', async () => {
    const { space } = await scripted(
      (item) => {
        if (item !== 8) return;
        editLines(space.write('copy', space.read(ROWS)), 'copy', without(1));
        renameSync(space.path('copy'), space.path(ROWS));
      },
      { arm },
    );
    expect(statuses(await space.run())).toEqual(['a-1 void']);
    expect([linesOf(space, 'loss').length, linesOf(space, 'seal').length]).toEqual([1, 0]);
  });
});

describe('a run that the last release paused', () => {
  it('is held to the count of its pause', async () => {
    const space = workspace();
    cpSync(join(ROOT, 'test/fixtures/format-1/unfinished/workspace'), space.root, { recursive: true });
    const ledger = `runs/${space.files('runs').find((path) => path.endsWith('ledger.jsonl'))}`;
    editLines(space, ledger.replace('ledger.jsonl', 'endpoint-2/responses.jsonl'), without(0));
    const server = await served((_, { prompt }) => completion({ content: rightAnswer(prompt) }));
    const { code, stdout } = await space.start(['run', '--arm', 'endpoint'], { SCRIPTED_URL: server.url })
      .done;
    expect([code, server.requests.length]).toEqual([1, 0]);
    expect(stdout).toContain('holds 1 of the 2 answers');
    expect(linesOf(space, 'loss', ledger)).toMatchObject([{ run: 'endpoint-2' }]);
  });
});
