import { readFileSync } from 'node:fs';
import { beforeAll, describe, expect, it } from 'vitest';
import { SHAPES, speaking } from '../arms/api-shapes.js';
import { checkInPython } from '../review/support.js';
import { fixturePath, opened, unzipped } from '../support/fixtures.js';
import { lacks } from '../support/needs.js';
import { served } from '../support/scripted.js';
import { failure } from '../support/server.js';
import { itemOf, rightAnswer } from '../support/workspace.js';

const stored = (space) =>
  Object.fromEntries(space.files('.').map((path) => [path, readFileSync(space.path(path), 'latin1')]));
const parsed = (space, path) => JSON.parse(space.read(path));
const listPublished = (studies) =>
  Object.fromEntries(studies.map(({ id, claims }) => [id, claims.filter(({ published }) => published)]));

/** What an auditor is given beside each site. */
const GIVEN = {
  answers: [],
  history: [
    ...['--authority', fixturePath('history', 2, 'root.pem')],
    ...['--private', fixturePath('history', 2, 'private')],
  ],
};

// If one of these fails, a change has broken what people already published. Mend the change, not the fixture.
describe.each(Object.keys(GIVEN))('every later tercet, given the format 2 fixture %s', (name) => {
  let site;
  beforeAll(() => {
    site = unzipped(name, 2);
  });

  it('passes the audit of its site', async () => {
    const flags = ['--no-rebuild', '--expect', site.read('site/release-hash.txt').trim(), ...GIVEN[name]];
    const { code, all } = await site.tercet('audit', 'site', ...flags);
    expect(code, all).toBe(0);
  });

  it.skipIf(lacks('python3'))('passes its site in check.py', async () => {
    const { code, ok, fault, stderr } = await checkInPython(site.path('site'));
    expect({ code, ok }, fault ?? stderr).toEqual({ code: 0, ok: true });
  });

  it('finds nothing left to run, makes no call and changes no stored byte', async () => {
    const server = await served(() => failure(401));
    const space = opened(name, 2);
    if (name === 'history') space.write('content/site.yaml', `timestamp: { url: "${server.url}" }`);
    const before = stored(space);
    const { code, all } = await space.start(['run'], { SCRIPTED_URL: server.url }).done;
    expect(code, all).toBe(0);
    expect(server.calls).toEqual([]);
    expect(stored(space)).toEqual(before);
  });

  it('gates its workspace to the claims of its site, with every arm passing', async () => {
    const { code, stdout, all } = await opened(name, 2).tercet('gate', '--json');
    expect(code, all).toBe(0);
    const { studies } = JSON.parse(stdout);
    expect(studies.flatMap(({ arms }) => arms).filter(({ passes }) => !passes)).toEqual([]);
    expect(listPublished(studies)).toEqual(listPublished(parsed(site, 'site/claims.json').studies));
  });

  it('publishes its workspace again, with the same claims from the same files', async () => {
    const space = opened(name, 2);
    const { code, all } = await space.tercet('publish');
    expect(code, all).toBe(0);
    expect(parsed(space, 'dist/claims.json').studies).toEqual(parsed(site, 'site/claims.json').studies);
    expect(parsed(space, 'dist/release.json').inputs).toEqual(parsed(site, 'site/release.json').inputs);
  });
});

describe('every later tercet, given runs of format 2 that are unfinished', () => {
  it('asks only the unanswered questions, keeps the series and ends clean', async () => {
    const asked = [];
    const server = await served(
      speaking(SHAPES.anthropic, ({ said }) => {
        asked.push(itemOf(said.at(-1)));
        return { text: rightAnswer(said.at(-1)) };
      }),
    );
    const space = opened('unfinished', 2);
    const before = stored(space);
    const env = { SCRIPTED_URL: server.url, ASKED_LOG: space.path('asked.jsonl') };
    const { code, all } = await space.start(['run'], env).done;
    expect(code, all).toBe(0);

    // The extension's runs each carry q1 to q3, and the paused one had answered q4 too.
    const program = space.rows('asked.jsonl').map(({ run, id }) => `${run} ${id}`);
    expect(program).toEqual(['5 q5', '5 q6', '6 q4', '6 q5', '6 q6']);
    expect(asked).toEqual([3, 4, 1, 2, 3, 4]);

    // What was stored is only added to.
    const after = stored(space);
    for (const [path, text] of Object.entries(before)) {
      expect(after[path].slice(0, text.length), path).toBe(text);
    }

    const { studies } = JSON.parse((await space.tercet('gate', '--json')).stdout);
    const listClean = ({ arms: [{ runs }] }) => runs.filter(({ status }) => status === 'clean');
    expect(studies.map((study) => [study.published, ...listClean(study).map(({ id }) => id)])).toEqual([
      [true, 'program-4', 'program-5', 'program-6'],
      [true, 'endpoint-1', 'endpoint-2', 'endpoint-3'],
    ]);
  });
});
