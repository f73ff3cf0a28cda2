import { describe, expect, it, vi } from 'vitest';
import { Forger } from './forger.js';
import { audited } from './site.js';

// A later tercet, whose next edition of the rules no longer takes one phrase for a refusal.
vi.mock('../../src/editions/1/rules/index.js', async (original) => {
  const rules = await original();
  const next = rules.RULES_EDITION + 1;
  const known = (options) => ({ ...options, edition: Math.min(options?.edition ?? next, next - 1) });
  return {
    ...rules,
    RULES_EDITION: next,
    verify: (claimed, record, options) => rules.verify(claimed, record, known(options)),
    gradeByRules(row, options) {
      const grade = rules.gradeByRules(row, known(options));
      return options?.edition === next && grade.verdict === 'declined'
        ? { ...grade, verdict: 'answered' }
        : grade;
    },
  };
});

describe('an audit by a tercet with a newer edition of the rules', () => {
  it('grades by the edition that the site names, and says how many rows the newer would move', async () => {
    const { ok, notes } = await audited(Forger.lean().files);
    expect(ok).toBe(true);
    expect(notes.join('\n')).toMatch(
      /open: edition \d+ of the rules would give 15 rows another outcome than edition 1,/,
    );
  });
});
