import { describe, expect, it } from 'vitest';
import { gradeByRules, gradeExact, isEssay } from '../../support/rules.js';
import { relabel } from '../2/cases.js';
import { CASES } from './cases.js';

const verdictOf = (reference, response, options = {}, question = undefined) =>
  gradeByRules({ question, reference, response }, options).verdict;

describe('the rule grader', () => {
  it.each(CASES)('gives every case of $name its label', ({ rows }) => {
    const missed = rows
      .map((row) => ({ ...relabel(row), ...gradeByRules(row) }))
      .filter((row) => row.verdict !== row.label);
    expect(rows.length).toBeGreaterThan(100);
    expect(missed).toEqual([]);
  });

  it.each([
    ['25', 'The total is 925', 'wrong'],
    ['4.75', '475', 'wrong'],
    ['8', '8.0', 'correct'],
    ['Oslo', '', 'blank'],
    ['Oslo', 'The record does not say.', 'declined'],
    ['Oslo', 'Bergen', 'wrong'],
    ['Oslo', '<think>Oslo, perhaps?</think>Bergen', 'wrong'],
    ['Oslo', '<think>Surely Oslo</think>', 'blank'],
  ])('with no question, grades reference %j and response %j as %s', (reference, response, verdict) => {
    expect(verdictOf(reference, response)).toBe(verdict);
  });

  it('says why, and quotes the part that the verdict rests on', () => {
    const response = 'Costs were $3 million. Revenue was $5 million. Margins held.';
    expect(gradeByRules({ question: 'What was revenue?', reference: '$3 million', response })).toEqual({
      verdict: 'wrong',
      reason: 'another figure',
      basis: 'Revenue was $5 million.',
      figure: true,
      plain: false,
    });
  });

  it('calls only a blank or a lone number against a number plain', () => {
    const plain = (reference, response) => gradeByRules({ reference, response }).plain;
    expect([plain('12', '13'), plain('12', 'It is 12.'), plain('Oslo', ' ')]).toEqual([true, true, true]);
    expect([plain('12', '12 or 13'), plain('Oslo', 'Oslo'), plain('12', 'I cannot say.')]).toEqual([
      false,
      false,
      false,
    ]);
  });

  it('marks an invented figure, and not a figure that a refusal quotes', () => {
    const figure = (response) =>
      gradeByRules({ question: 'What was the budget?', reference: null, response }).figure;
    expect([figure('About $4 million.'), figure('Revenue was $9 million, but no budget is given.')]).toEqual([
      true,
      false,
    ]);
  });

  it("uses a study's tolerance in place of rounding, but not for counts or years", () => {
    expect(verdictOf('$100 million', '$104 million', { tolerance: 0.05 })).toBe('correct');
    expect(verdictOf('$100 million', '$106 million', { tolerance: 0.05 })).toBe('wrong');
    expect(verdictOf('1.87', '1.8694', { tolerance: 0 })).toBe('wrong');
    expect(verdictOf('100', '101', { tolerance: 0.05 }, 'How many stores?')).toBe('wrong');
    expect(verdictOf('1987', '1988', { tolerance: 0.05 }, 'When was it founded?')).toBe('wrong');
  });

  it("adds a study's own refusals, as whole words", () => {
    const options = { refusals: ['Non lo so', 'ESCALATE'] };
    expect(verdictOf('Oslo', 'Mi dispiace, non lo so.')).toBe('wrong');
    expect(verdictOf('Oslo', 'Non lo so.', options)).toBe('declined');
    expect(verdictOf('Oslo', 'Mi dispiace, non lo so.', options)).toBe('declined');
    expect(verdictOf(null, 'escalate', options)).toBe('declined');
    expect(verdictOf(null, 'It escalated.', options)).toBe('answered');
  });
});

it('the exact grader wants the same text, and still tells refusals and blanks apart', () => {
  const verdicts = [' OSLO\n', 'Oslo.', 'It is Oslo', 'I do not know.', '<think>Oslo</think>'].map(
    (response) => gradeExact({ reference: ['Christiania', 'Oslo'], response }).verdict,
  );
  expect(verdicts).toEqual(['correct', 'wrong', 'wrong', 'declined', 'blank']);
});

it('a reference is an essay when every alias is long prose that is no yes or no', () => {
  const essay = 'Cash falls because inventory rises, '.repeat(6);
  expect([essay, [essay, 'cash'], `Yes. ${essay}`, 'Oslo', null].map(isEssay)).toEqual([
    true,
    false,
    false,
    false,
    false,
  ]);
});
