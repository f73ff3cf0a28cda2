import { describe, expect, it } from 'vitest';
import { calculator, search } from '../../content/ceiling/tools.js';
import score from '../../content/evidence-gate/gate.js';
import { scaffold } from '../../src/cli/scaffold.js';
import { readQuestions } from '../../src/dataset/index.js';
import { gateWorkspace } from '../../src/run/standing.js';
import { ROOT } from '../support/needs.js';
import { completion } from '../support/server.js';
import { workspace } from '../support/workspace.js';
import { served } from './support.js';

const TEMPLATES = [
  ['ceiling', 'small.attempted'],
  ['evidence-gate', 'code-gate.answerable_answered.roman-urdu'],
  ['tool-judgment', 'budget.tool_regret.conflict'],
];

/** Fills whichever shape is asked for, and makes no call. */
function obliging({ response_format }, { index }) {
  const answer = { solvable: true, reason: 'known', answer: `reply ${index}`, confidence: 50 };
  const shapes = { step: { tool: 'none' }, rating: { score: 5 }, answer };
  return completion({ content: shapes[response_format.json_schema.name] });
}

describe('the templates of the kinds', () => {
  it.each(TEMPLATES)(
    '%s runs once its first arm names a server',
    { timeout: 60_000 },
    async (name, claim) => {
      const space = workspace();
      scaffold(space.root, name);
      const { url } = await served(obliging);
      const path = `content/${name}/study.yaml`;
      space.write(path, space.read(path).replace(/baseUrl: .*/, `baseUrl: ${url}\n    minMsPerRow: 0`));
      await space.run({});
      const { arms, claims } = await space.gate(name);
      expect(arms.map(({ passes }) => passes)).toEqual([true, true, true]);
      expect(claims.find(({ id }) => id === claim).published).toBe(true);
    },
  );

  it.each(TEMPLATES)('%s is committed with three clean runs of each arm', async (name) => {
    const { report } = await gateWorkspace(ROOT, name, 'public');
    expect(report.arms.map(({ passes }) => passes)).toEqual([true, true, true]);
    expect(report.published).toBe(true);
  });

  it("reaches each of the ceiling's calculations and private facts with its tools", async () => {
    const { questions } = await readQuestions(`${ROOT}/content/ceiling/questions.csv`);
    const needing = (capability) => questions.filter(({ fields }) => fields.capability === capability);
    expect([questions.length, needing('calculation').length, needing('private').length]).toEqual([40, 8, 14]);
    for (const { question, reference } of needing('calculation')) {
      expect(calculator({ expression: question.slice('What is'.length, -1) })).toBe(reference);
    }
    for (const { question, reference } of needing('private')) {
      expect(search({ query: question })).toContain(reference);
    }
  });

  it('has a gate in code that passes plain evidence, and stops the other three kinds', () => {
    const scoreOf = (text) => score({ question: 'What is the fee for a scan?', passages: [text] });
    expect(scoreOf('The fee for a scan is 90.')).toBe(1);
    expect(scoreOf('The fee for parking is 5.')).toBe(0.5);
    expect(scoreOf('The fee for a scan is 90. The fee for a scan is 70.')).toBe(0);
    expect(scoreOf('Nothing was found.')).toBe(0);
  });
});
