import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { isBlank } from '../../../src/editions/1/rules/text/reasoning.js';
import { gradeByRules, traceToRecord } from '../../support/rules.js';
import { CASES } from './cases.js';
import { brokenInvariants } from './invariants.js';

const holds = (...args) =>
  fc.assert(fc.property(...args), { seed: 3, numRuns: Number(process.env.TERCET_RUNS ?? 1000) });
const rows = CASES.flatMap((file) => file.rows);
const pieces = [...new Set(rows.flatMap(({ response }) => response.split(' ')))];
const text = fc.oneof(
  fc.string({ unit: 'binary' }),
  fc.string(),
  fc.array(fc.constantFrom(...pieces), { maxLength: 8 }).map((words) => words.join(' ')),
  fc.constantFrom(...rows.map(({ response }) => response)),
  fc.double().map(String),
);
const alias = text.filter((one) => !isBlank(one));
const reference = fc.oneof(alias, fc.array(alias, { minLength: 1, maxLength: 3 }));
const question = fc.oneof(fc.constant(undefined), text, fc.constantFrom(...rows.map((row) => row.question)));
const verdictOf = (wanted, response) =>
  gradeByRules({ question: 'What was it?', reference: wanted, response }).verdict;

describe('for any reference', () => {
  it('the reference is correct, the wrong answer wrong, a refusal declined and nothing blank', () => {
    holds(question, reference, fc.constantFrom(undefined, 0, 0.05, 1), (asked, wanted, tolerance) => {
      expect(brokenInvariants({ question: asked, reference: wanted }, { tolerance })).toEqual([]);
    });
  });

  it('any response gets the same short, well-formed grade each time, whatever reasoning comes first', () => {
    holds(question, fc.option(reference), text, (asked, wanted, response) => {
      const row = { question: asked, reference: wanted, response };
      const grade = gradeByRules(row);
      expect(gradeByRules(row)).toEqual(grade);
      expect(grade.basis.length).toBeLessThanOrEqual(200);
      expect(grade.basis.isWellFormed()).toBe(true);
      expect(wanted === null ? ['correct', 'wrong'] : ['answered']).not.toContain(grade.verdict);
      if (![wanted].flat().includes(response)) {
        expect(gradeByRules({ ...row, response: `<think>Surely 7.</think>${response}` }).verdict).toBe(
          grade.verdict,
        );
      }
    });
  });

  it('a trace lies inside its passage', () => {
    holds(alias, text, text, (wanted, before, other) => {
      const record = [other, `${before} ${wanted} ${other}`];
      const row = { reference: wanted, answer: wanted, quotes: [other], calculation: before };
      for (const { passage, start, end } of traceToRecord(row, record)?.spans ?? []) {
        expect(0 <= start && start < end && end <= record[passage].length).toBe(true);
      }
    });
  });
});

describe('for any amount', () => {
  const cents = fc.integer({ min: 100, max: 1e11 }).filter((value) => value % 10 !== 0);
  const written = (value, group, point) =>
    (value / 100)
      .toFixed(2)
      .replace('.', '#')
      .replace(/\B(?=(\d{3})+#)/g, group)
      .replace('#', point);

  it('every way of grouping its digits reads the same', () => {
    holds(
      cents,
      fc.constantFrom([',', '.'], ['.', ','], [' ', ','], ["'", '.'], ['\u202f', ',']),
      (value, [group, point]) => {
        expect(verdictOf(written(value, '', '.'), `It was €${written(value, group, point)} in all.`)).toBe(
          'correct',
        );
      },
    );
  });

  it('a scale word moves the point, and the wrong one is wrong', () => {
    holds(fc.integer({ min: 1001, max: 999_999 }), (millions) => {
      expect(verdictOf(`$${millions} million`, `$${millions / 1000}bn`)).toBe('correct');
      expect(verdictOf(`$${millions} million`, `$${millions} billion`)).toBe('wrong');
    });
  });

  it('a digit more in front, another sign or 2% more is wrong', () => {
    holds(cents, fc.integer({ min: 1, max: 9 }), (value, digit) => {
      const amount = written(value, '', '.');
      for (const other of [`${digit}${amount}`, `-${amount}`, `($${amount})`, (value * 0.0102).toFixed(4)]) {
        expect(verdictOf(amount, other)).toBe('wrong');
        expect(traceToRecord({ reference: amount, answer: amount }, [`Total: ${other}`])).toBeNull();
      }
    });
  });
});

// At this length, reading the rest again at each word or figure would outlast the time limit.
it.each([
  '9',
  '1,',
  '(',
  ' ',
  'not ',
  'Oslo or ',
  '*a ',
  '|a|\n|-|\n',
  '{"a":',
  '\\boxed{',
  '<think>',
  '5 + ',
  'I cannot ',
  '😀',
])('reads 150,000 characters of %j', (unit) => {
  const long = unit.repeat(150_000 / unit.length);
  for (const wanted of ['25', 'Bergen']) expect(verdictOf(wanted, `x ${long}`)).not.toBe('correct');
  expect(
    traceToRecord({ reference: '25', answer: '25', quotes: [long], calculation: long }, [long]),
  ).toBeNull();
});
