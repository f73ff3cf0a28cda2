import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, it } from 'vitest';
import { ROOT } from '../support/needs.js';

const folder = mkdtempSync(join(tmpdir(), 'tercet-grade-'));
afterAll(() => rmSync(folder, { recursive: true }));

const lines = (...rows) =>
  rows.map((row) => (typeof row === 'string' ? row : JSON.stringify(row))).join('\n');

function grade(args, input = undefined) {
  const options = { cwd: folder, input, encoding: 'utf8', maxBuffer: 1 << 26 } as const;
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    [join(ROOT, 'bin/tercet.js'), 'grade', ...args],
    options,
  );
  const rows = stdout
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
  return { status, stdout, stderr, rows, verdicts: rows.map((row) => row.verdict) };
}

describe('tercet grade', () => {
  it('prints a verdict for each row in order, and agreement for the rows with labels', () => {
    const { status, rows, verdicts, stderr } = grade(
      ['-'],
      lines(
        { id: 'a', reference: 8, response: 8.0, label: true },
        { reference: ['Oslo'], response: 'Bergen', label: 'Correct' },
        '',
        { reference: null, response: 'I do not know.', label: 'declined' },
        { reference: 'Oslo', response: null },
        { reference: 'Oslo', response: { answer: 'Oslo' }, label: 'wrong' },
      ),
    );
    expect([status, rows[0].id, rows[1].reason]).toEqual([0, 'a', 'does not give the reference']);
    expect(verdicts).toEqual(['correct', 'wrong', 'declined', 'blank', 'correct']);
    expect(stderr).toContain('agreement: 50.0% (2 of 4)');
    expect(stderr).toContain('wrong answers given credit: 100.0% (1 of 1)');
    expect(stderr).toMatch(/label \\ verdict +correct +wrong +declined\n +correct +1 +1 +0\n/);
  });

  it('streams a large UTF-16 file with Windows line ends, and says nothing more without labels', () => {
    const row = JSON.stringify({ reference: 'Málaga', response: 'En Málaga 😀' });
    writeFileSync(join(folder, 'large.jsonl'), `\ufeff${`${row}\r\n`.repeat(20_000)}`, 'utf16le');
    const { verdicts, stderr } = grade(['large.jsonl']);
    expect([verdicts.length, new Set(verdicts), stderr]).toEqual([20_000, new Set(['correct']), '']);
  });

  it('takes a tolerance, refusals and the exact grader', () => {
    const input = lines({ reference: '$100', response: '$104' }, { reference: '$100', response: 'Boh.' });
    expect(grade(['-', '--tolerance', '0.05', '--refusal', 'boh'], input).verdicts).toEqual([
      'correct',
      'declined',
    ]);
    expect(grade(['-', '--exact'], lines({ reference: '8', response: '8.0' })).verdicts).toEqual(['wrong']);
  });

  it("keeps a response's escape sequences out of the terminal", () => {
    const response = 'a\u009b2J\u202eb';
    const { stdout, rows } = grade(['-'], lines({ reference: 'Oslo', response }));
    expect(stdout).not.toMatch(/[\u009b\u202e]/);
    expect(rows[0].basis).toContain('\u009b');
  });

  it.each([
    ['{"reference": ', 'not JSON'],
    ['{"response": "x"}', 'no "reference"'],
    ['{"reference": "", "response": "x"}', 'is empty'],
    ['{"reference": "x", "answer": "x"}', 'no "response"'],
    ['{"reference": "x", "response": "x", "label": "good"}', 'not a verdict'],
  ])('names the line of %s, and keeps the verdicts before it', (line, message) => {
    const { status, verdicts, stderr } = grade(['-'], lines({ reference: 'x', response: 'x' }, '', line));
    expect([status, verdicts]).toEqual([2, ['correct']]);
    expect(stderr).toContain(message);
    expect(stderr).toContain('standard input, line 3');
  });

  it.each([
    [['absent.jsonl'], 'in:  absent.jsonl'],
    [['-', '--tolerance', '2%'], 'Write 2% as 0.02'],
  ])('refuses %j with a fix', (args, message) => {
    expect(grade(args, '')).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  });
});
