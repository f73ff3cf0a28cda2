import { beforeAll, describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { scaffold } from '../../src/cli/scaffold.js';
import { readText } from '../../src/digest/lines.js';
import { readStored } from '../../src/store/files.js';
import { workspace } from '../support/workspace.js';
import { lookups } from './support.js';

const METRICS = ['answerable_answered', 'invented', 'answer_accuracy', 'risk'];

/** Each arm's threshold, and the figures of M. Hussain (2026). */
const PUBLISHED = [
  ['always', 0, [1, 1, 0.875, 0.781]],
  ['any-evidence', 0.01, [1, 0.667, 0.875, 0.708]],
  ['gate-050', 0.5, [1, 0.26, 0.875, 0.508]],
  ['gate-070', 0.7, [0.444, 0.058, 0.918, 0.339]],
  ['gate-085', 0.85, [0.11, 0, 0.973, 0.027]],
];

function closedForms(threshold) {
  const passes = (least, most) => Math.min(1, Math.max(0, (most - threshold) / (most - least)));
  const [strong, weak, floor] = [passes(0.55, 1), passes(0.05, 0.8), Math.max(threshold, 0.55)];
  const answerable = strong ** 2;
  const unanswerable = (2 * strong * weak + Number(threshold === 0)) / 3;
  const accuracy = 0.6 + 0.4 * (floor + (1 - floor) / 3);
  return [answerable, unanswerable, accuracy, 1 - (answerable * accuracy) / (answerable + 3 * unanswerable)];
}

describe('the evidence simulation', () => {
  const space = workspace();
  let study = {};
  beforeAll(async () => {
    scaffold(space.root, 'evidence-simulation');
    await space.run({});
    study = lookups(await space.gate('evidence-simulation'));
  }, 300_000);

  it.each(PUBLISHED)(
    'puts %s within 0.02 of the published figures and the closed forms',
    (arm, threshold, figures) => {
      const { beside } = parse(space.read('content/evidence-simulation/study.yaml')).scoring;
      const exact = closedForms(threshold);
      for (const [index, metric] of METRICS.entries()) {
        const { mean, runs } = study.claim(`${arm}.${metric}`);
        expect(runs).toHaveLength(5);
        expect(Math.abs(mean - figures[index]), metric).toBeLessThan(0.02);
        expect(Math.abs(mean - exact[index]), metric).toBeLessThan(0.02);
        expect(beside['Closed form'][arm][metric]).toBeCloseTo(exact[index], 3);
        expect(beside['Published (M. Hussain, 2026)'][arm][metric]).toBe(figures[index]);
      }
    },
  );

  it('sweeps one arm to exactly what the arms at other thresholds gave', () => {
    for (const metric of ['answerable_answered', 'invented', 'risk']) {
      for (const step of ['050', '070', '085']) {
        expect(study.claim(`gate-070.${metric}_at_${step}`).mean).toBe(
          study.claim(`gate-${step}.${metric}`).mean,
        );
      }
    }
  });

  it('has 1,000 questions in each condition, and draws anew in each run', () => {
    for (const condition of ['sufficient', 'missing', 'irrelevant', 'contradictory']) {
      expect(study.claim(`always.answered_${condition}`).questions).toBe(1000);
    }
    expect(study.claim('gate-070.rows_moved').count).toBeGreaterThan(1000);
  });

  it('shows the condition to no arm and no gate', async () => {
    const responses = await readText(
      readStored(space.path('runs/evidence-simulation/gate-070-1/responses.jsonl')),
    );
    expect(responses.split('\n')).toHaveLength(4001);
    expect(responses).not.toMatch(/sufficient|missing|irrelevant|contradictory/);
  });
});
