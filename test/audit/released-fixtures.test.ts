import { describe, expect, it, onTestFinished } from 'vitest';
import { FINISHED, opened, unzipped } from '../support/fixtures.js';
import { completion, failure, serve } from '../support/server.js';
import { itemOf, rightAnswer } from '../support/workspace.js';

/** Runs the workspace with its endpoints at a scripted server, and gives the result with that server's calls. */
async function run(space, script, env = {}) {
  const server = await serve(script);
  onTestFinished(() => server.close());
  const result = await space.start(['run'], { SCRIPTED_URL: server.url, ...env }).done;
  return { result, calls: server.calls };
}

const stored = (space) => Object.fromEntries(space.files('.').map((path) => [path, space.read(path)]));
const claimsIn = (json) => JSON.parse(json).studies.map(({ id, claims }) => ({ id, claims }));

// If one of these fails, a change has broken what people already published. Mend the change, not the fixture.
describe.each(FINISHED)('every later tercet, given the released fixture %s', (name) => {
  it('passes the audit of its site', async () => {
    const site = unzipped(name);
    const { code, all } = await site.tercet(
      'audit',
      'site',
      '--expect',
      site.read('site/release-hash.txt').trim(),
    );
    expect(code, all).toBe(0);
  });

  it('regenerates its site to the same claims', async () => {
    const site = unzipped(name);
    const { code, all } = await site.tercet('regenerate', 'site', '--out', 'again');
    expect(code, all).toBe(0);
    expect(claimsIn(site.read('again/claims.json'))).toEqual(claimsIn(site.read('site/claims.json')));
  });

  it('gates its workspace to the claims of its site', async () => {
    const { code, stdout, all } = await opened(name).tercet('gate', '--json');
    expect(code, all).toBe(0);
    expect(claimsIn(stdout)).toEqual(claimsIn(unzipped(name).read('site/claims.json')));
  });

  it('finds nothing left to run, makes no call and changes no stored byte', async () => {
    const space = opened(name);
    const before = stored(space);
    const { result, calls } = await run(space, () => failure(401));
    expect(result.code, result.all).toBe(0);
    expect(calls).toEqual([]);
    expect(stored(space)).toEqual(before);
  });
});

describe('every later tercet, given runs that a release left unfinished', () => {
  it('asks only the unanswered questions, keeps the series and ends clean', async () => {
    const space = opened('unfinished');
    const before = stored(space);
    const { result, calls } = await run(
      space,
      (_, { prompt }) =>
        completion({ content: rightAnswer(prompt), model: 'scripted-responder', input: 100 }),
      { ASKED_LOG: space.path('asked.jsonl') },
    );
    expect(result.code, result.all).toBe(0);

    // Each arm's second run goes on, and then its third is made whole.
    const all = [1, 2, 3, 4, 5, 6];
    expect(space.rows('asked.jsonl').map(({ run, id }) => `${run} ${id}`)).toEqual([
      ...[4, 5, 6].map((n) => `2 q${n}`),
      ...all.map((n) => `3 q${n}`),
    ]);
    expect(calls.map(({ prompt }) => itemOf(prompt))).toEqual([3, 4, 5, 6, ...all]);

    // What was stored is only added to.
    for (const [path, text] of Object.entries(before)) {
      expect(space.read(path).slice(0, text.length), path).toBe(text);
    }

    // A new series would have superseded the first run of each arm.
    const [study] = JSON.parse((await space.tercet('gate', '--json')).stdout).studies;
    expect(study.published).toBe(true);
    expect(study.arms.flatMap(({ runs }) => runs.map(({ id, status }) => `${id} ${status}`)).sort()).toEqual(
      ['endpoint', 'program'].flatMap((arm) => [1, 2, 3].map((n) => `${arm}-${n} clean`)),
    );
  });
});
