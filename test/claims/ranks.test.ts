import { describe, expect, it } from 'vitest';
import { formatClaim } from '../../src/claims/format.js';
import { chooseHeadline } from '../../src/claims/headline.js';
import { listRanks } from '../../src/claims/lookup.js';
import { listPossibleMetrics } from '../../src/claims/series.js';
import { findBetter } from '../../src/editions/comparing.js';
import { NEWEST } from '../../src/editions/index.js';
import { claimOf } from '../support/scripted.js';
import { questions } from '../support/workspace.js';
import { amend, graded } from './graded.js';

const readRanks = (report) =>
  listRanks(report).map((claim) => `${claim.arm} ${claim.mean}: ${formatClaim(claim)}`);

describe('a study that compares every pair', () => {
  it('gives each arm the ranks that the real differences allow, and amends to rank by another measure', async () => {
    const rows = questions(40).map((row, at) => ({ ...row, half: at < 20 ? 'low' : 'high' }));
    const space = graded({ a: 2, b: 20, c: 22, d: 40, e: 22 }, { comparisons: 'all', groupBy: 'half' }, rows);
    await space.run();
    const report = await space.gate('s', 'public');
    expect(readRanks(report)).toEqual([
      'd 1: 1 of 5',
      'c 2: 2 to 4 of 5',
      'e 2: 2 to 4 of 5',
      'b 4: 2 to 4 of 5',
      'a 5: 5 of 5',
    ]);
    expect(chooseHeadline(report).id).toBe('d.correct');
    expect(report.claims.filter(({ id }) => /-vs-.*\.correct$/.test(id))).toHaveLength(10);
    // (2/42 + z·√v), with z = 2.807 for ten comparisons and v = (4/42 − (2/42)²)/42.
    expect(claimOf(report, 'c-vs-b.correct').upper).toBeCloseTo(0.1797, 4);
    expect(['c-vs-a', 'c-vs-b'].map((pair) => Boolean(claimOf(report, `${pair}.correct.low`)))).toEqual([
      true,
      false,
    ]);

    space.edit('s', (study) => Object.assign(study, { rankBy: 'wrong' }));
    expect((await space.gate('s')).reasons.join()).toContain('rankBy changed');
    await amend(space, () => {});
    const [best] = listRanks(await space.gate('s'));
    expect(best).toMatchObject({ arm: 'd', rankBy: 'wrong', lower: 1, upper: 1 });
  });

  it('ranks by the first score, in its direction, where no answer is right or wrong', async () => {
    const scorers = {
      size: { kind: 'module', module: 'size.js', range: [0, 10], better: 'lower' },
      f1: { kind: 'token-f1' },
    };
    const space = graded({ a: 40, b: 0 }, { comparisons: 'all', grader: 'none', scorers });
    await space.write('content/s/size.js', 'export default ({ response }) => response.length;').run();
    const report = await space.gate('s');
    expect(readRanks(report)).toEqual(['b 1: 1 of 2', 'a 2: 2 of 2']);
    expect(
      chooseHeadline({ ...report, claims: report.claims.filter(({ unit }) => unit !== 'rank') }).id,
    ).toBe('a.size');
    const warnings = report.warnings.map(({ text }) => text).join('\n');
    expect(warnings).toContain('a scored 4.000 on size for every answer');
    expect(warnings).not.toMatch(/right|identical/);
  });

  it.each([
    [{ rankBy: 'correct' }, /only when every pair/],
    [{ comparisons: 'all', rankBy: 'latency_ms' }, /cannot be ranked by "latency_ms"/],
    [{ comparisons: 'all', grader: { edition: 1 } }, /Edition 1 .* rank/],
  ])('refuses %j', async (settings, message) => {
    await expect(graded({ a: 1, b: 2 }, settings).gate('s')).rejects.toThrow(message);
  });
});

it('knows the better end of every main metric but those that have none', () => {
  const metrics = NEWEST.kinds.flatMap(({ id, scoring }) =>
    listPossibleMetrics({
      edition: NEWEST.number,
      kind: id,
      scoring: scoring.parse({}),
      grader: {},
      allowUnusable: 0.01,
    }),
  );
  const lacking = metrics.filter(({ id, role }) => role === 'main' && !findBetter({ metric: id }));
  expect(new Set(lacking.map(({ id }) => id))).toEqual(
    new Set(['correct_unverified', 'attempted', 'right_without_tool', 'above_ceiling']),
  );
  expect(findBetter({ metric: 'reviewed_invented_draw_9' })).toBe('lower');
});
