import { describe, expect, it } from 'vitest';
import { DATA, lacksData } from '../support/needs.js';
import { workspace } from '../support/workspace.js';
import { DATASETS, replay } from './replay.js';

describe.skipIf(lacksData)('on systems whose answers people labelled', () => {
  it("a review of 50 holds the people's figure at least 93% of the time, which the grader alone does not", async () => {
    const arms = [];
    for (const path of Object.values(DATASETS))
      arms.push(...(await replay(workspace().root, DATA, path, 40)));
    const share = (key) => arms.reduce((sum, arm) => sum + Number(arm[key]), 0) / arms.length;
    expect(arms).toHaveLength(21);
    expect(share('byDraws')).toBeGreaterThanOrEqual(0.93);
    // Salts are random, so the sealed sheets differ in every run of this test.
    expect(share('bySheet')).toBeGreaterThan(0.7);
    expect(share('byGrader')).toBeLessThan(0.7);
  });
});
