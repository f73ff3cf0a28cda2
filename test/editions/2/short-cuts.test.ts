import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { readQuestion } from '../../../src/editions/1/rules/question/question.js';
import { classifyAliases } from '../../../src/editions/1/rules/reference.js';
import { Reading } from '../../../src/editions/1/rules/text/reading.js';
import { readPlainNumber } from '../../../src/editions/2/rules/number/plain.js';
import { LEXICON } from '../../../src/editions/2/rules/prose.js';
import { readAlias } from '../../../src/editions/2/rules/reference.js';
import { editionOf } from '../../../src/editions/index.js';
import { questions } from '../../support/workspace.js';

const SEEDED = { seed: 1, numRuns: 1000 };
const digits = fc.oneof(
  fc.stringMatching(/^[1-9]\d{0,14}$/),
  fc.integer({ min: 1000, max: 2200 }).map(String),
);

describe('a short cut finds what the full reading does', () => {
  it('in a plain number', () => {
    const property = fc.property(fc.constantFrom('', '-'), digits, fc.constantFrom('', '.'), (...parts) => {
      const text = parts.join('');
      expect([readPlainNumber(text)]).toEqual(new Reading(text, LEXICON).figures);
    });
    fc.assert(property, SEEDED);
  });

  it('in an amount, whatever the question', () => {
    const form = fc.constantFrom('$N', '£N.50', 'N%', 'N million', '€N.5 billion');
    const asking = fc.constantFrom('', 'In what year?', 'Which version?', 'What rank?', 'Is n over 3?');
    const property = fc.property(form, digits, asking, (written, number, question) => {
      const text = written.replace('N', number);
      const [{ kind }] = classifyAliases([text], readQuestion(question, LEXICON));
      expect([readAlias(text, question).type, kind]).toEqual(['number', 'figure']);
    });
    fc.assert(property, SEEDED);
  });
});

describe('probes of every reference', () => {
  const two = editionOf(2);
  const all = questions(200);

  it('are made once for the runs of a series', () => {
    let grades = 0;
    const grade = (...given) => ++grades && two.rules.grade(...given);
    const edition = { ...two, rules: { ...two.rules, grade } };
    const probe = () => edition.probe([...all], { edition, grading: { kind: 'rules' } });
    const first = probe();
    expect(grades).toBeGreaterThan(600);
    grades = 0;
    expect(probe()).toEqual(first);
    expect(grades).toBeLessThan(200);
  });

  it('are made again for other questions, settings or rules', () => {
    const count = (list, grading = {}, edition = two) => {
      two.probe(all, { edition: two, grading: { kind: 'rules' } });
      const grader = { edition, grading: { kind: 'rules', ...grading } };
      const found = two.probe(list, grader);
      expect(found).toEqual(two.probe(structuredClone(list), grader));
      return found.probes - found.failures.length;
    };
    const lenient = { ...two, rules: { ...two.rules, grade: () => ({ verdict: 'correct' }) } };
    const others = [
      count(all.slice(0, -1)),
      count(all.with(1, { ...all[1], reference: 'Paris' })),
      count(all, { tolerance: 0.1 }),
      count(all, {}, lenient),
    ];
    expect(others).not.toContain(count(all));
  });
});
