import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { CLEAN, csv, saved } from '../dataset/support.js';
import { ROOT } from '../support/needs.js';

function dataset(...args) {
  const run = spawnSync(process.execPath, [join(ROOT, 'bin', 'tercet.js'), 'dataset', ...args], {
    encoding: 'utf8',
  });
  return {
    ...run,
    rows: run.stdout
      .split('\n')
      .filter(Boolean)
      .map((line) => JSON.parse(line)),
  };
}

it('prints questions on standard output, and its guess and warnings on standard error', () => {
  const { status, rows, stderr } = dataset(saved(`Our questions\n${csv()}`));
  expect({ status, rows }).toEqual({ status: 0, rows: CLEAN });
  expect(stderr).toMatch(
    /3 questions, 1 unanswerable\ncolumns: question from "question", reference from "answer".*\nwarning: The header/,
  );
});

it('takes the settings as flags', () => {
  const file = saved('Ask;Want;Kind\nA?;1.234,5;plain\nB?;x;guess\n');
  const flags =
    '--question Ask --reference Want --decimal-mark comma --unanswerable-when Kind=guess --header-row 1';
  expect(dataset(file, ...flags.split(' ')).rows.map(({ reference }) => reference)).toEqual(['1234.5', null]);
});

it("reads a study's dataset with its settings, which flags overrule", () => {
  saved(csv(), 'set.csv');
  const yaml = 'arms: 7\ndataset:\n  path: set.csv\n  licence: CC0-1.0\n  sample: { size: 1, seed: 7 }\n';
  const study = saved(yaml, 'study.yaml');
  const { rows, stderr } = dataset(study);
  expect(stderr).toContain('1 of 3 questions');
  expect(dataset(study, '--sample', '2').rows).toEqual([rows[0], expect.anything()]);
});

it('prints plain rows with --table, as JSON that cannot repaint a terminal', () => {
  const { rows, stdout } = dataset(saved('a,b\n007,\u009b2J\n'), '--table');
  expect(rows).toEqual([{ a: '007', b: '\u009b2J' }]);
  expect(stdout).not.toContain('\u009b');
});

it('exits 2 on a repeated id, naming it and both rows, and prints no question', () => {
  const { status, stdout, stderr } = dataset(saved('id,question,answer\nq7,A?,a\nq7,B?,b\n'));
  expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
  expect(stderr).toMatch(/^error: .*"q7".*\n {2}in: .*line 2 and line 3\n {2}fix: .*\n$/);
});

it('exits 2 on a bad setting, naming it', () => {
  const { status, stderr } = dataset(saved(csv()), '--sample', 'many');
  expect(status).toBe(2);
  expect(stderr).toContain('`sample.size`');
});
