import { expect, it } from 'vitest';
import { editionOf } from '../../../src/editions/index.js';
import { CASES, VERIFICATIONS } from './cases.js';

const { grade: gradeByRules, traceToRecord } = editionOf(1).rules;

// These lines are what a7dd40f gave. They are never written again.
it('gives the verdicts, reasons and traces that its edition has always given', async () => {
  const lines = [
    ...CASES.flatMap(({ rows }) =>
      rows.map((row) => [row.reference, row.response, ...Object.values(gradeByRules(row))]),
    ),
    ...VERIFICATIONS.map(({ row, passages }) => [row.reference, row.answer, traceToRecord(row, passages)]),
  ];
  await expect(lines.map((line) => `${JSON.stringify(line)}\n`).join('')).toMatchFileSnapshot(
    './edition-1.jsonl',
  );
});
