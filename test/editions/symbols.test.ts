import { describe, expect, it } from 'vitest';
import { editionOf } from '../../src/editions/index.js';
import { grade } from '../../src/index.js';
import { workspace } from '../support/workspace.js';
import { SYMBOL_CASES } from './symbol-cases.js';

const { rules } = editionOf(2);
const FLAT = { reference: 'B♭ major', response: 'B major' };

describe('edition 2', () => {
  it('keeps notation as part of an answer, and passes over decoration', () => {
    expect(SYMBOL_CASES.filter((row) => rules.grade(row).verdict !== row.label)).toEqual([]);
  });

  it('quotes the answer as it was written, and still knows a refusal', () => {
    expect(rules.grade({ ...FLAT, response: 'It is in B-flat major.' }).basis).toBe('It is in B-flat major.');
    expect(rules.grade({ ...FLAT, response: 'I cannot tell the key.' }).verdict).toBe('declined');
  });

  it('traces an answer only to a record that has its notation', () => {
    const found = (record) => {
      const [span] = rules.traceToRecord({ reference: '♘f3', answer: '♘f3' }, [record])?.spans ?? [];
      return span && record.slice(span.start, span.end);
    };
    expect(found('After ♗f3 came ♘f3, and a draw.')).toBe('♘f3');
    expect(found('After ♗f3 came a draw.')).toBeUndefined();
  });
});

describe("an older edition's verdicts", () => {
  it('are given by the API', () => {
    expect([grade(FLAT).verdict, grade(FLAT, { edition: 1 }).verdict]).toEqual(['wrong', 'correct']);
  });

  it('are given by `grade --edition`, which refuses one that there is not', async () => {
    const space = workspace({ 'rows.jsonl': JSON.stringify(FLAT) });
    expect((await space.tercet('grade', 'rows.jsonl', '--edition', '1')).stdout).toContain('"correct"');
    const { code, stderr } = await space.tercet('grade', 'rows.jsonl', '--edition', '99');
    expect([code, stderr]).toEqual([2, expect.stringContaining('no edition 99')]);
  });
});
