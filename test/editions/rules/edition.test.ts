import { expect, it } from 'vitest';
import { RULES_EDITION } from '../../../src/editions/1/rules/index.js';
import { gradeByRules, traceToRecord } from '../../support/rules.js';
import { CASES, VERIFICATIONS } from './cases.js';

// Sealed runs are regraded by every audit, so a changed line here needs a new edition. After adding cases:
//   npx vitest run test/grade/rules/edition.test.ts --update
it('gives the verdicts, reasons and traces that its edition has always given', async () => {
  const lines = [
    ...CASES.flatMap(({ rows }) =>
      rows.map((row) => [row.reference, row.response, ...Object.values(gradeByRules(row))]),
    ),
    ...VERIFICATIONS.map(({ row, passages }) => [row.reference, row.answer, traceToRecord(row, passages)]),
  ];
  await expect(lines.map((line) => `${JSON.stringify(line)}\n`).join('')).toMatchFileSnapshot(
    `./edition-${RULES_EDITION}.jsonl`,
  );
});
