import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { buildBlocks } from '../../src/audit/explain/text.js';
import { sha256 } from '../../src/digest/sha256.js';
import {
  chooseMetrics,
  readPublished,
  WRITERS,
  writeEveryEvalEver,
} from '../../src/exchange/export/index.js';
import { explain } from '../../src/release/explain.js';
import { Forger } from '../audit/forger.js';
import { FIXTURE, hosted, SITE, written } from '../audit/site.js';
import { serve } from '../support/server.js';
import { armFor, itemOf, jsonLines, questions, reworded, workspace } from '../support/workspace.js';
import { claim, EVERY_CHECK, importing } from './support.js';

const site = new Forger();
const hashes = (text) => text.trimEnd().split('\n').map(sha256);
const LINES = hashes(site.text('artifacts/open/ledger.jsonl'));

async function exported(root, { format = 'jsonl', metrics, notes = [], ...options } = {}) {
  const note = (text) => notes.push(text);
  const { studies } = await readPublished(root, { ...options, note });
  return WRITERS[format](metrics ? chooseMetrics(studies, metrics, note) : studies, {});
}
const records = async (...args) =>
  (await exported(...args))
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
const bodyRows = (latex) =>
  latex
    .split('\n')
    .filter((line) => line.endsWith('\\\\'))
    .slice(1);

describe('exporting from a site', () => {
  it('gives from an address, with no workspace, what the workspace gives', async () => {
    const { url } = await hosted(site.files);
    const { code, stdout, stderr } = await workspace().tercet('export', '--site', url);
    expect(code).toBe(0);
    expect(stdout).toBe(await exported(written(Forger.workspace().files).root, { format: 'csv' }));
    expect(stderr).toContain('secret keeps its answers private');
  });

  it.each(['judge', 'import'])('gives the claims that the released site "%s" has', async (name) => {
    const files = unzipSync(readFileSync(join(FIXTURE, name, 'site.zip')));
    const space = written(Object.entries(files));
    const { claims } = JSON.parse(space.read('claims.json')).studies[0];
    const found = await records(space.root);
    expect(found.map(({ claim, mean }) => [claim, mean])).toEqual(claims.map(({ id, mean }) => [id, mean]));
  });

  it('exports nothing where a grade was changed and every hash of the site made anew', async () => {
    const forged = Forger.lean().replace(
      'artifacts/open/shaky-2/outcomes.jsonl',
      '"invented"',
      '"correctly_declined"',
    );
    const { code, stdout, stderr } = await workspace().tercet(
      'export',
      '--site',
      written(forged.reseal().files).root,
    );
    expect([code, stdout]).toEqual([1, '']);
    expect(stderr).toContain('shaky-2/outcomes.jsonl');
  });
});

describe('the claims at a line of the ledger', () => {
  it('are those that a workspace gave when its ledger ended there', async () => {
    const space = workspace();
    const server = await serve((_, { prompt }) => `${1000 + itemOf(prompt)}${reworded()}`);
    const rows = questions(4);
    space.study('s', { arms: { a: armFor(server) } }, rows);
    await space.run({});
    const [then, at] = [
      await exported(space.root, { format: 'latex' }),
      hashes(space.read('runs/s/ledger.jsonl')).at(-1),
    ];
    expect(then).toContain(`As of ledger ${at.slice(0, 12)}.`);
    space.study('s', { arms: { a: armFor(server, { temperature: 1 }), b: armFor(server) } }, rows);
    await space.run({});
    await server.close();
    space.study('s', { version: '2', arms: { c: armFor(server) } }, [{ ...rows[0], reference: '7' }]);
    expect(await exported(space.root, { format: 'latex', at: at.slice(0, 8) })).toBe(then);

    space.write('runs/s/a-2/outcomes.jsonl', '');
    await expect(exported(space.root, { at })).rejects.toThrow(/rested on a-2, whose files are missing or/);
  });

  it('come from before an amendment, on a site as in its workspace, and the amendment is named', async () => {
    const notes = [];
    const before = await records('.', { site: SITE, at: LINES[16], notes });
    const now = await records('.', { site: SITE, study: 'open' });
    expect(new Set(before.map(({ study, version }) => `${study} ${version}`))).toEqual(new Set(['open 1.0']));
    expect(before.map(({ mean }) => mean)).not.toEqual(now.map(({ mean }) => mean));
    expect(before).toEqual(await records(written(Forger.workspace().files).root, { at: LINES[16] }));
    expect(notes.join('\n')).toMatch(/line 17 of 18[\s\S]*amended later, in version 1\.1/);

    const moved = before.find((one) => one.count !== now.find(({ claim }) => claim === one.claim)?.count);
    const { explanation } = await explain(moved.claim, { site: SITE, at: LINES[16] });
    const values = explanation.rows.flatMap(({ answers }) => answers.map(({ value }) => value));
    expect([explanation.version, values.reduce((a, b) => a + b)]).toEqual(['1.0', moved.count]);
  });

  it('withhold what the gate withheld then', async () => {
    const ids = (await records('.', { site: SITE, at: LINES[8] })).map(({ claim }) => claim);
    expect(ids).toContain('steady.invented');
    expect(ids).not.toContain('steady.correct');
    expect(await exported('.', { site: SITE, at: LINES[4] })).toBe('');
  });

  it('say which runs the site no longer publishes', async () => {
    const withdrawn = Forger.lean().json('release.json', ({ studies }) => {
      studies.find(({ id }) => id === 'open').standing.withdrawn = true;
    });
    for (const path of [...withdrawn.files.keys()]) {
      if (/^artifacts\/open\/(?!ledger)/.test(path)) withdrawn.files.delete(path);
    }
    withdrawn.json('claims.json', (file) => {
      file.studies = file.studies.filter(({ id }) => id !== 'open');
    });
    await expect(exported(written(withdrawn.reseal().files).root, { at: LINES[8] })).rejects.toThrow(
      /rested on steady-1, steady-2, steady-3, whose files are no longer published/,
    );
  });

  it("refuse a hash that is no line's, and say whose it is", async () => {
    const run = site.lines('artifacts/open/ledger.jsonl')[4].sha256;
    const refusal = (at, study) => exported('.', { site: SITE, at, study }).catch((error) => error);
    expect((await refusal(run)).fix).toContain(`--at ${LINES[4].slice(0, 12)}`);
    expect((await refusal(site.text('release-hash.txt'))).message).toContain('the hash of this release');
    expect(await refusal(LINES[8], 'secret')).toMatchObject({ code: 'not-found' });
    expect(await refusal('17')).toMatchObject({ code: 'bad-hash' });
  });
});

describe('scores, ranks and consistency', async () => {
  // Arm n is right on its first 2n of 30 tasks, and on one more in its first run.
  const arms = Array.from({ length: 15 }, (_, n) => `m${n}`);
  const rows = arms.flatMap((arm, n) =>
    [1, 2, 3].flatMap((run) =>
      Array.from({ length: 30 }, (_, task) => ({
        arm,
        run,
        id: `t${task}`,
        rating: task < 2 * n + Number(run === 1) ? 5 : 1,
      })),
    ),
  );
  const space = importing({ 'all.jsonl': jsonLines(rows) });
  const report = await space.import(undefined, { range: [{ value: [1, 5] }], waive: EVERY_CHECK });
  const explained = async (id) => (await explain(id, { workspace: space.root })).explanation;

  it('make one row of LaTeX for each of 15 arms, best first, with the chosen columns', async () => {
    const latex = await exported(space.root, { format: 'latex', metrics: ['rank', 'rating', 'all_of_3'] });
    expect(bodyRows(latex).map((row) => row.split(' & ')[0])).toEqual(arms.toReversed());
    expect(bodyRows(latex)[0]).toMatch(/^m14 & 1 to \d+ of 15 & 4\.778 \(.+\) & 93\.3\\% \(.+\) \\\\$/);
    expect(latex).toContain('rating, 1 to 5 (n = 30)');
    expect(latex).toMatch(
      /Every arm: .*scores only, with no replies; scores that are the publisher's word: rating/,
    );
    await expect(exported(space.root, { metrics: ['ratng'] })).rejects.toMatchObject({
      fix: 'Did you mean "rating"?',
    });
  });

  it('carry their scale into CSV and Every Eval Ever', async () => {
    const [header, first] = (await exported(space.root, { format: 'csv', metrics: ['rating'] })).split(
      '\r\n',
    );
    expect([header, first].map((line) => line.split(',').slice(-3).join())).toEqual([
      'range_from,range_to,better',
      '1,5,higher',
    ]);
    const { studies } = await readPublished(space.root, { note() {} });
    const [samples, record] = await writeEveryEvalEver(
      chooseMetrics(studies, ['rating', 'rank']),
      {},
      space.path('out'),
    );
    const [result, ...others] = JSON.parse(space.read(`out/${record}`)).evaluation_results;
    expect([result.metric_config, others]).toMatchObject([
      { min_score: 1, max_score: 5, lower_is_better: false },
      [],
    ]);
    const scores = space.rows(`out/${samples}`).map(({ evaluation }) => evaluation.score);
    expect(scores.reduce((a, b) => a + b) / scores.length).toBe(result.score_details.score);
  });

  it('are explained by terms that give their value', async () => {
    for (const id of ['m3.any_of_2', 'm3.all_of_2']) {
      const { terms, claim: own } = await explained(id);
      expect(terms.reduce((sum, term) => sum + term.questions * term.value, 0) / 30).toBeCloseTo(
        own.mean,
        12,
      );
    }
    expect(buildBlocks(await explained('m3.any_of_2')).flat(2)).toContain(
      '(23 × 0 + 1 × 0.6667 + 6 × 1) / 30 = 22.2%',
    );
    expect(await explained('m14.rating')).toMatchObject({ counting: 2, isPublishersWord: true });
    const { lower, upper } = claim(report, 'm7.rank');
    const [value, ...real] = (await explained('m7.rank')).sides;
    expect([value.id, real.length]).toEqual(['m7.correct', lower - 1 + 15 - upper]);
    expect(real.length).toBeGreaterThan(0);
  });
});

describe('history and unusable rows', async () => {
  // The first series is right on all 20 questions but one, which it leaves blank. The second has two more.
  const server = await serve(({ temperature }, { prompt }) => {
    const item = itemOf(prompt);
    if (!temperature && item === 20) return '';
    return `${temperature && item <= 5 ? 7 : 1000 + item}${reworded()}`;
  });
  const space = workspace();
  for (const [count, temperature] of [
    [20, 0],
    [22, 1],
  ]) {
    space.study('s', { allowUnusable: 0.05, arms: { a: armFor(server, { temperature }) } }, questions(count));
    await space.run({});
  }
  await server.close();
  const explained = async (id) => (await explain(id, { workspace: space.root })).explanation;

  it('are explained on the questions of that series, or on those that two share', async () => {
    const { rows, counting } = await explained('a@1.correct');
    expect([rows.length, counting, rows.at(-1).question]).toEqual([20, 19, 'What is the figure of item 20?']);
    const step = await explained('a-vs-a@1.correct');
    expect([step.rows.length, step.counting]).toEqual([20, 6]);
    const text = buildBlocks(step).flat(2).join('\n');
    expect(text).toContain('45 of 60 (75.0%) − 57 of 60 (95.0%) = −20.0 points');
    expect(text).toContain('−25.0 to −20.0 points, had the unusable rows');
    expect((await explained('a@1.unusable')).counting).toBe(1);
  });

  it('are exported apart, each series with its own runs and caveats', async () => {
    const found = await records(space.root, { metrics: ['correct'] });
    const earlier = found.find(({ claim }) => claim === 'a@1.correct');
    expect(earlier.runs.map(({ id, sha256 }) => [id, sha256.length])).toEqual([
      ['a-1', 64],
      ['a-2', 64],
      ['a-3', 64],
    ]);
    expect(earlier.caveats).toEqual(['unusable rows: 3 of 60, with the bar lowered to allow 5.0%']);
    expect(found.find(({ claim }) => claim === 'a.correct').caveats).toEqual(['earlier series: 1']);
    const [results, history] = (await exported(space.root, { format: 'markdown' })).split('History:');
    expect(results).not.toContain('a@1');
    expect(history).toContain('| a@1 | Correct, verified or not | 57 of 60 |');
  });
});
