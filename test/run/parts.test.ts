import { createHash } from 'node:crypto';
import { readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { gunzipSync, gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { assembleRelease } from '../../src/release/assemble.js';
import { regrade } from '../../src/run/regrade.js';
import { withStudies } from '../../src/run/session.js';
import { removeTexts, restoreTexts } from '../../src/sealed/long-texts.js';
import { claimOf, scripted, statuses } from '../support/scripted.js';
import { completion } from '../support/server.js';
import { questions, reworded } from '../support/workspace.js';

const RECORD = ' The rest of the "record", with é and a\nbreak.'.repeat(40);
const long = (count) => questions(count).map((row) => ({ ...row, context: row.context + RECORD }));
/** Nine of these fill a part. */
const bulky = (item) => completion({ content: `${1000 + item}${reworded()}`, padding: 'x'.repeat(900_000) });
const listAnswers = (space, run = 'a-1') =>
  space.files(`runs/s/${run}`).filter((name) => name.startsWith('responses'));

describe('long text', () => {
  it('is stored once, and `rows` gives each request as it was sent', async () => {
    const arm = { access: 'context', system: 'Be brief. '.repeat(200) };
    const { space, server } = await scripted(undefined, { study: { runs: 1 }, arm, rows: long(10) });
    const [{ counts }] = await space.run();
    expect([counts.correct_verified, listAnswers(space)]).toEqual([10, ['responses.jsonl']]);
    expect(space.read('runs/s/a-1/responses.jsonl')).not.toMatch(/The rest of|Be brief/);
    const { stdout } = await space.tercet('rows', 's', 'a-1', '--request');
    expect(stdout.trimEnd().split('\n').sort()).toEqual(server.calls.map(({ raw }) => raw).sort());
  });

  it('is named by a salted hash, and no other text can take its place', () => {
    const question = { salt: 'one', question: 'Q', context: RECORD };
    const exchange = { request: { messages: [`${RECORD}!`] }, turns: [{ request: [RECORD], reply: RECORD }] };
    const stored = removeTexts(exchange, question, {});
    expect(restoreTexts(stored, question, {})).toEqual(exchange);
    expect(removeTexts(exchange, { ...question, salt: 'two' }, {}).texts).not.toEqual(stored.texts);
    expect(restoreTexts(stored, { ...question, context: `${RECORD}.` }, {})).toBeUndefined();
    const echoing = { request: [RECORD, ...Object.keys(stored.texts)] };
    expect(restoreTexts(removeTexts(echoing, question, {}), question, {})).toEqual(echoing);
  });
});

describe('a large run', () => {
  const settings = { study: { runs: 1 }, arm: { concurrency: 1 }, rows: questions(20) };

  it('is sealed in compressed parts, which an amendment and a longer series read', async () => {
    const { space, server } = await scripted(bulky, settings);
    await space.run();
    const parts = listAnswers(space);
    expect(parts).toEqual([1, 2, 3].map((n) => `responses.00${n}.jsonl.gz`));
    const whole = gunzipSync(
      Buffer.concat(parts.map((name) => readFileSync(space.path('runs/s/a-1', name)))),
    );
    expect(JSON.parse(space.read('runs/s/a-1/manifest.json')).files['responses.jsonl']).toEqual({
      sha256: createHash('sha256').update(whole).digest('hex'),
      bytes: whole.length,
    });

    space.edit('s', (study) => Object.assign(study, { version: '2', grader: { tolerance: 0.001 } }));
    await withStudies(space.root, 's', ([plan]) => regrade(plan, 'Looser'));
    space.write(
      'content/s/questions.jsonl',
      questions(21)
        .map((row) => JSON.stringify(row))
        .join('\n'),
    );
    expect(statuses(await space.run({ extend: true }))).toEqual(['a-2 clean']);
    expect([server.requests.length, claimOf(await space.gate('s'), 'a.correct').count]).toEqual([21, 21]);
  });

  it.each([
    ['a part that is gone', (path) => rmSync(path)],
    ['a part that is cut short', (path) => writeFileSync(path, readFileSync(path).subarray(0, 999))],
    ['a part that is made anew', (path) => writeFileSync(path, gzipSync('{}\n'))],
  ])('is damaged by %s', async (_, damage) => {
    const { space } = await scripted(bulky, { ...settings, rows: questions(10) });
    await space.run();
    damage(space.path('runs/s/a-1/responses.002.jsonl.gz'));
    expect((await space.gate('s')).arms[0].runs[0].failed).toEqual(['intact']);
  });

  it('is hashed again when `run` ends, though that same command sealed it', async () => {
    let calls = 0;
    const script = () => {
      if (++calls === 45) writeFileSync(space.path('runs/s/a-1/grades.jsonl'), '');
    };
    const { space } = await scripted(script, { ...settings, study: { runs: 3 } });
    const { code, stdout } = await space.tercet('run');
    expect([code, stdout]).toEqual([
      1,
      expect.stringContaining('The files of a-1 no longer match their hashes.'),
    ]);
  });

  const at = (space, name) => space.path(`runs/s/a-1/responses.${name}`);
  const pack = (space, name) =>
    writeFileSync(at(space, name), gzipSync(readFileSync(at(space, '001.jsonl'))));
  it.each([
    ['a part had just been ended', (space) => renameSync(at(space, 'jsonl'), at(space, '002.jsonl'))],
    ['a part was being compressed', (space) => writeFileSync(at(space, '001.jsonl.draft'), 'half')],
    ['a part was both plain and compressed', (space) => pack(space, '001.jsonl.gz')],
  ])('loses no answer to a kill when %s', async (_, leave) => {
    const stop = new AbortController();
    const script = (item) => {
      if (item === 12) stop.abort();
      return item > 9 ? undefined : bulky(item);
    };
    const { space, server } = await scripted(script, settings);
    expect(await space.run({ draining: stop.signal })).toMatchObject([
      { status: 'unfinished', answered: 12 },
    ]);
    expect(statSync(at(space, '001.jsonl')).size).toBeLessThan(9e6);
    leave(space);
    expect(await space.run()).toMatchObject([{ status: 'clean', answered: 20 }]);
    expect([server.requests.length, listAnswers(space).every((name) => name.endsWith('.gz'))]).toEqual([
      20,
      true,
    ]);
  });
});

describe('a large file that was sealed whole', () => {
  it('is published in parts on a lean site', async () => {
    const script = (item, { index }) => (index < 28 ? bulky(item) : undefined);
    const { space } = await scripted(script, { rows: questions(28) });
    await space.run();
    const paths = listAnswers(space).map((name) => space.path('runs/s/a-1', name));
    const whole = gunzipSync(Buffer.concat(paths.map((path) => readFileSync(path))));
    for (const path of paths) rmSync(path);
    space.write('runs/s/a-1/responses.jsonl', whole).write('content/site.yaml', 'pages: lean');

    await assembleRelease(space.root, space.path('out'), {});
    const names = space.files('out/artifacts/s/a-1').filter((name) => name.startsWith('responses'));
    expect(names).toEqual([1, 2, 3, 4].map((n) => `responses.00${n}.jsonl`));
    const joined = Buffer.concat(names.map((name) => readFileSync(space.path('out/artifacts/s/a-1', name))));
    expect(joined.equals(whole)).toBe(true);
  });
});
