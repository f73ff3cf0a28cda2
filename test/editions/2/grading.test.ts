import { describe, expect, it } from 'vitest';
import { editionOf } from '../../../src/editions/index.js';
import { listUnfit } from '../../../src/grading/unfit.js';
import { grade } from '../../../src/index.js';
import { DATA, lacksData } from '../../support/needs.js';
import { KNOWN_MISSES, NEW_CASES, NEW_FILES } from './cases.js';
import { listMisses, readSamples } from './measure.js';

const two = editionOf(2);
const { rules } = two;
const isKnown = ({ response }) => KNOWN_MISSES.includes(response);
const toQuestions = (...rows) =>
  rows.map((row, at) => ({ id: `q${at}`, question: 'What is it?', answerable: true, ...row }));
const probe = (questions, grading = {}, edition = two) =>
  edition.probe(questions, { edition, grading: { kind: 'rules', ...grading } }).failures;

describe('the rules of edition 2', () => {
  it.each(NEW_FILES)('give every case of $name its label', ({ rows }) => {
    const graded = rows.filter((row) => !isKnown(row)).map((row) => ({ ...row, ...rules.grade(row) }));
    expect(graded.filter(({ verdict, label }) => verdict !== label)).toEqual([]);
  });

  it.fails.each(NEW_CASES.filter(isKnown))('still miss $response', (row) => {
    expect(rules.grade(row).verdict).toBe(row.label);
  });

  it("read the answer after a study's own marker, and find it as usual without one", () => {
    const verdict = (response) => grade({ reference: '7', response }, { answerAfter: 'OUT>' }).verdict;
    expect(['OUT> 7\nThe answer is 9.', 'OUT> 7\nOUT> 9', 'It is 7.'].map(verdict)).toEqual([
      'correct',
      'wrong',
      'correct',
    ]);
  });

  it.each([
    ['math', 'xy', 'yx', 'correct', 'wrong'],
    ['number', '007', '7', 'correct', 'wrong'],
    ['text', '\\frac{1}{2}', '\\boxed{\\frac{2}{4}\\cdot 1}', 'wrong', 'correct'],
    ['choice', 'k', '(K) is too small.\nSo B.', 'wrong', 'correct'],
  ])('compare as %s where the study says so', (answer, reference, response, fixed, usual) => {
    const row = { reference, response };
    expect(grade(row, { answer }).verdict).toBe(fixed);
    expect(grade(row).verdict).toBe(usual);
  });

  it('refuse settings that are unknown, or that edition 1 would ignore', () => {
    const row = { reference: '7', response: '7' };
    expect(() => grade(row, { answer: 'maths' })).toThrow('"maths"');
    expect(() => grade(row, { answerAfter: 'A:', edition: 1 })).toThrow('Edition 1');
  });

  it("keep a study's tolerance for whole numbers and formulas", () => {
    const rows = [
      { reference: '8000', response: '8001' },
      { reference: '\\sqrt2', response: '1.4' },
    ];
    expect(rows.map((row) => rules.grade(row, { tolerance: 0.02 }).verdict)).toEqual(['correct', 'correct']);
    expect(rows.map((row) => rules.grade(row).verdict)).toEqual(['wrong', 'wrong']);
  });

  it.each([
    '9^{9^{9^9}}',
    '(10^6)!',
    '('.repeat(290),
    `${'-'.repeat(590)}x`,
    '1e999^{1e999}',
    '\\frac{1}{0}',
    '2^{2^{19}}+1',
  ])('give up on formula %# without an error', (formula) => {
    expect(rules.grade({ reference: '2^{2^{19}}', response: `\\boxed{${formula}}` }).verdict).toBe('wrong');
  });

  it.each([
    ['record', { reference: '\\boxed{42}', answer: 'The answer is 42.' }, 'It holds 42 jars.'],
    ['record', { reference: '18', answer: '১৮' }, 'মোট ১৮ টি।'],
    ['record', { reference: 'B', choices: ['Iron', 'Tin'], answer: 'B' }, 'The can is made of tin.'],
    ['record', { reference: 'a - b', answer: '\\boxed{-b+a}' }, 'The gap is a-b here.'],
    [undefined, { reference: 'a - b', answer: 'a - b' }, 'The sum is a + b here.'],
    [
      'calculation',
      { reference: '51', answer: 'It is \\boxed{17} a box. 17 * 3 = 51\nA: 51' },
      '3 boxes of 17',
    ],
    [undefined, { reference: '51', answer: 'It is \\boxed{17} a box. 17 * 3 = 51\nA: 51' }, '3 boxes of 19'],
  ])('trace by %s the answer of %j', (by, row, passage) => {
    expect(rules.traceToRecord(row, [passage])?.by).toBe(by);
  });
});

describe('the probes of edition 2', () => {
  const questions = toQuestions({ reference: '8001' }, { reference: 'y = 4x + 1' }, { reference: '(14,-9)' });

  it("pass edition 2's rules, with or without a tolerance, and catch edition 1's", () => {
    expect([probe(questions), probe(questions, { tolerance: 0.1 })]).toEqual([[], []]);
    expect(probe(questions, {}, { ...two, rules: editionOf(1).rules })).toContainEqual({
      row: 'q2',
      found: 'the reference with one sign changed was graded correct',
    });
  });

  it('name a reference that is not of the type that the study fixes', () => {
    const failures = probe(toQuestions({ reference: '4' }, { reference: 'Oslo' }), { answer: 'number' });
    expect(failures.map(({ row }) => row)).toEqual(['q1']);
  });

  it('void nothing for prose that the rules cannot handle, which is listed instead', () => {
    const prose = toQuestions(
      { question: 'How old is the bridge?', reference: 'The bridge was built in 1932' },
      { reference: 'Cash falls because inventory rises, '.repeat(6) },
      { reference: `${'Add one and then another. '.repeat(6)}So it is $\\boxed{12}$.` },
    );
    expect(probe(prose)).toEqual([]);
    expect(listUnfit(prose, two, { kind: 'rules' })).toEqual({ essays: ['q1'], unread: ['q0'] });
  });
});

describe.skipIf(lacksData)('edition 2 on public data', () => {
  const samples = lacksData ? {} : readSamples(DATA);

  it.each([
    ['GSM8K', 0.01],
    ["GSM8K's own solutions", 0.05],
    ['MATH', 0.015],
    ["MATH-500's references", 0],
    ["MATH-500's references, altered", 0.009],
    ['MMLU', 0],
  ])('misgrades of %s at most a share of %d', (name, most) => {
    expect(listMisses(rules, samples[name]).length / samples[name].length).toBeLessThanOrEqual(most);
  });

  it('finds no fault in any reference', () => {
    const rows = new Map(Object.values(samples).flatMap((all) => all.map((row) => [row.question, row])));
    expect(probe(toQuestions(...rows.values()))).toEqual([]);
  });
});
