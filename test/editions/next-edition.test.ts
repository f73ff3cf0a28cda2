import { execFile } from 'node:child_process';
import { cpSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, it } from 'vitest';
import { NEWEST } from '../../src/editions/index.js';
import { FINISHED, opened, unzipped } from '../support/fixtures.js';
import { ROOT } from '../support/needs.js';
import { served } from '../support/scripted.js';
import { armFor, questions, rightAnswer, workspace } from '../support/workspace.js';

const NEXT = NEWEST.number + 1;
const EDITION = `
import * as last from '../${NEWEST.number}/index.js';
import { hashValue } from '../../digest/sha256.js';

const [base] = Object.values(last);

export const next = {
  ...base,
  number: ${NEXT},
  checks: [
    ...base.checks,
    {
      id: 'no-shouting',
      inspect: () => ({
        row: ({ answer }) => (answer.saw.includes('!!!') ? 'shouts' : undefined),
        end: ({ rows }) => rows + ' rows listened to',
      }),
    },
  ],
  listFacts: (graded, arm) => ({ ...base.listFacts(graded, arm), length: graded.answer.saw.length }),
  listMetrics: (context) => [
    ...base.listMetrics(context),
    {
      id: 'wordy',
      title: 'Wordy',
      formula: 'rows of more than four characters, over all rows',
      unit: 'rate',
      gate: 'arm',
      role: 'main',
      value: (row) => row.fact('length') > 4,
    },
  ],
  judge: {
    ...base.judge,
    buildRequest(grading, item) {
      const { body } = base.judge.buildRequest(grading, item);
      const asked = { ...body, messages: [{ role: 'system', content: 'Be fair.' }, ...body.messages.slice(1)] };
      return { key: hashValue(asked), body: asked };
    },
  },
};
`;

/** A copy of this tercet, to which an edition is added just as docs/architecture.md says. */
function makeLaterTercet() {
  const later = workspace();
  for (const name of ['bin', 'src', 'package.json', 'npm-shrinkwrap.json'])
    cpSync(join(ROOT, name), later.path(name), { recursive: true });
  symlinkSync(join(ROOT, 'node_modules'), later.path('node_modules'), 'junction');
  const edit = (path, from, to) => {
    expect(later.read(path)).toMatch(from);
    later.write(path, later.read(path).replace(from, to));
  };
  later.write(`src/editions/${NEXT}/index.ts`, EDITION);
  const listed = /(export const EDITIONS.* = \[.*)\]/;
  edit('src/editions/index.ts', listed, `import { next } from './${NEXT}/index.js';\n$1, next]`);
  const words =
    "'no-shouting': { title: 'No answer shouts', voids: 'one does', why: 'Manners.', fix: 'Ask nicely.' },";
  edit('src/editions/check-words.ts', /const WORDS.*/, `$&\n${words}`);
  const env = { ...process.env, XDG_CACHE_HOME: later.path('cache') };
  return async (space, ...args) => {
    const command = [later.path('bin/tercet.js'), ...args];
    return (await promisify(execFile)(process.execPath, command, { cwd: space.root, env })).stdout;
  };
}

function judge({ messages }) {
  const { reference, response } = JSON.parse(messages.at(-1).content);
  if (/does not say/.test(response)) return '{"verdict": "declined"}';
  return `{"verdict": "${response.startsWith(reference) ? 'correct' : 'wrong'}"}`;
}

it("audits released sites beside its own, with one more check, metric and fact, and another judge's prompt", async () => {
  const tercet = makeLaterTercet();
  const [arm, judging] = [await served((_, { prompt }) => rightAnswer(prompt)), await served(judge)];
  const grader = { kind: 'judge', model: 'scripted', baseUrl: judging.url, send: 'all' };
  // The workspace has a released study too, so one site holds both editions.
  const space = opened('judge').study('new', { arms: { a: armFor(arm) }, grader }, questions(4));
  await tercet(space, 'run', 'new');
  await tercet(space, 'publish');

  expect(new Set(judging.requests.map(({ messages }) => messages[0].content))).toEqual(new Set(['Be fair.']));
  expect(space.rows('runs/new/a-1/outcomes.jsonl')[0].facts.length).toBeGreaterThan(4);
  expect(space.read('dist/new/runs/a-1/index.html')).toContain('No answer shouts');
  const { ok, studies } = JSON.parse(await tercet(space, 'audit', 'dist', '--no-rebuild', '--json'));
  const wordy = ({ edition, claims }) => [edition, claims.find(({ metric }) => metric === 'wordy')?.count];
  expect([ok, studies.map(wordy).sort()]).toEqual([
    true,
    [
      [1, undefined],
      [NEXT, 12],
    ],
  ]);

  for (const name of FINISHED) {
    const site = unzipped(name);
    const report = JSON.parse(await tercet(site, 'audit', 'site', '--json'));
    expect(report, name).toMatchObject({
      ok: true,
      studies: JSON.parse(site.read('site/claims.json')).studies,
    });
  }
});
