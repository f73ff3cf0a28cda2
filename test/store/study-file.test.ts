import { existsSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { loadStudy } from '../../src/store/workspace.js';
import { scripted } from '../support/scripted.js';
import { jsonLines, questions, workspace } from '../support/workspace.js';

const STUDY = `version: 1.10
dataset:
  path: questions.jsonl
arms:
  a:
    kind: openai
    model: scripted
    baseUrl: http://127.0.0.1:9/v1
`;

const spaceWith = (text) =>
  workspace({ 'content/s/study.yaml': text, 'content/s/questions.jsonl': jsonLines(questions()) });

describe('study.yaml', () => {
  it('keeps a version as it was typed, and takes a byte-order mark, CRLF and the short forms', async () => {
    const text = `\uFEFF${STUDY.replace(':\n  path:', ':')}grader: exact\n`.replaceAll('\n', '\r\n');
    expect((await loadStudy(spaceWith(text).root, 's')).study).toMatchObject({
      version: '1.10',
      runs: 3,
      dataset: { path: 'questions.jsonl' },
      grader: { kind: 'exact' },
    });
  });

  it.each([
    ['a misspelt key', STUDY.replace('model:', 'modle:'), 'line 7 (arms.a.modle)', 'Did you mean "model"?'],
    ['an unknown key', `${STUDY}flavour: 1\n`, 'line 9 (flavour)', 'Use one of: '],
    ['a missing key', STUDY.replace('    model: scripted\n', ''), 'line 5 (arms.a.model)', 'Give it text.'],
    [
      'an unknown kind of arm',
      STUDY.replace('openai', 'open-ai'),
      'line 6 (arms.a.kind)',
      'Did you mean "openai"?',
    ],
    ['a misspelt value', `${STUDY}    access: closedbook\n`, 'line 9', 'Did you mean "closed-book"?'],
    ['a word for a number', `${STUDY}runs: three\n`, 'line 9 (runs)', 'number'],
    ['a number out of range', `${STUDY}    concurrency: 0\n`, 'line 9', 'more than 0'],
    ['a repeated key', `${STUDY}version: 2\n`, 'line 9', 'name each key once'],
    ['a tab', STUDY.replace('  path', '\tpath'), 'line 3', 'Indent with spaces'],
    ['a name that is a path', STUDY.replace('  a:', '  ../a:'), 'line 5', 'Use letters, digits'],
    ['a comparison with no such arm', `${STUDY}comparisons: [[a, b]]\n`, 'line 9 (comparisons.0)', '"a"'],
    ['an unknown kind of study', `${STUDY}kind: quiz\n`, 'line 9 (kind)', 'answers'],
    [
      'a group that is no column',
      STUDY.replace('  path', '  groupBy: topic\n  path'),
      'line 3',
      'Add the column',
    ],
    [
      'an exclusion that is no question',
      STUDY.replace('  path', '  exclude: [q77]\n  path'),
      'line 3',
      'tercet dataset',
    ],
    ['an edition from the future', `${STUDY}grader: { edition: 99 }\n`, 'line 9', 'newer tercet'],
    ['nothing in it', '', 'content/s/study.yaml', 'set of keys'],
  ])('with %s is refused, with the place and the fix', async (_, text, where, fix) => {
    const space = spaceWith(text);
    await expect(space.run()).rejects.toMatchObject({
      where: expect.stringContaining(where),
      fix: expect.stringContaining(fix),
    });
    expect(existsSync(space.path('runs'))).toBe(false);
  });
});

describe('a mistake in any study', () => {
  const repeated = jsonLines(questions().map((row) => (row.id === 'q9' ? { ...row, id: 'q7' } : row)));
  it.each([
    [
      'a missing dataset',
      (study) => Object.assign(study.dataset, { path: 'gone.csv' }),
      /content\/z\/gone\.csv/,
    ],
    [
      'a repeated id',
      (study) => Object.assign(study.dataset, { path: 'repeated.jsonl' }),
      /"q7"[\s\S]*7.* 9/,
    ],
    [
      'an unset key',
      ({ arms }) => Object.assign(arms.a, { apiKeyEnv: 'UNSET_IN_TESTS' }),
      /UNSET_IN_TESTS[\s\S]*content\/z\/study\.yaml/,
    ],
  ])('such as %s exits 2 before any call', async (_, change, message) => {
    const { server, space } = await scripted();
    space
      .write('content/z/study.yaml', space.read('content/s/study.yaml'))
      .write('content/z/repeated.jsonl', repeated);
    const { code, stderr } = await space
      .write('content/z/questions.jsonl', jsonLines(questions()))
      .edit('z', change)
      .tercet('run');
    expect([code, server.requests.length]).toEqual([2, 0]);
    expect(stderr).toMatch(message);
    expect(stderr).toMatch(/\n {2}fix: .*\n$/);
  });
});
