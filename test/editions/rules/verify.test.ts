import { describe, expect, it } from 'vitest';
import { gradeByRules, traceToRecord } from '../../support/rules.js';
import { VERIFICATIONS } from './cases.js';

const textsOf = (row, record) =>
  traceToRecord(row, record)?.spans.map(({ passage, start, end }) => record[passage].slice(start, end));

describe('verification', () => {
  it.each(['record', 'quote', 'calculation', 'none'])(
    'traces the right answers listed under "%s" that way',
    (way) => {
      const cases = VERIFICATIONS.filter(({ by }) => by === way);
      const missed = cases.filter(
        ({ row, passages }) => (traceToRecord(row, passages)?.by ?? 'none') !== way,
      );
      expect(cases.length).toBeGreaterThan(3);
      expect(
        cases.filter(({ row }) => gradeByRules({ ...row, response: row.answer }).verdict !== 'correct'),
      ).toEqual([]);
      expect(missed).toEqual([]);
    },
  );

  it('says where the answer is, whatever accents and emoji come before it', () => {
    const record = ['Nothing here.', 'İstanbul 😀 Straße: revenue was €4.2 million.'];
    expect(textsOf({ reference: '4.2 million', answer: '€4.2m' }, record)).toEqual(['€4.2 million']);
  });

  it('says where a quote is, though the record breaks its lines elsewhere', () => {
    const row = { reference: 'Oslo', answer: 'Oslo', quotes: ['is based in Oslo'] };
    expect(textsOf(row, ['The firm is  based\nin Oslo today.'])).toEqual(['is  based\nin Oslo']);
  });

  it('says where each figure of a calculation is', () => {
    const row = { reference: '17.5%', answer: '17.5%', calculation: '147 / 840 × 100' };
    expect(textsOf(row, ['Revenue: $840 million', 'Income: $147 million'])).toEqual([
      '$147 million',
      '$840 million',
    ]);
  });

  it('never runs a calculation as code', () => {
    const row = {
      reference: '6',
      answer: '6',
      calculation: '(globalThis.wasRun = true) * 0 + Math.max(2, 3) * 2',
    };
    expect(traceToRecord(row, ['3 and 5'])).toBeNull();
    expect(globalThis.wasRun).toBeUndefined();
  });

  it('does not find in the record an answer that only a tolerance made right', () => {
    const row = { reference: '$100 million', answer: '$104 million' };
    expect(traceToRecord(row, ['It cost $100 million.'], { tolerance: 0.05 })).toBeNull();
  });
});
