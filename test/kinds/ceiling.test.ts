import { describe, expect, it } from 'vitest';
import { completion } from '../support/server.js';
import { armFor } from '../support/workspace.js';
import { refusal, SCRIPTED, served, studied } from './support.js';

/** Questions 1 to 5 need nothing, 6 to 10 a calculator, and 11 to 20 private records. The answer is 1000 + n. */
const ROWS = Array.from({ length: 20 }, (_, index) => ({
  id: `q${index + 1}`,
  question: `What is the figure of item ${index + 1}?`,
  reference: String(1001 + index),
  capability: index < 5 ? 'None' : index < 10 ? 'calculation' : 'private',
}));
const itemOf = (prompt) => Number(/item (\d+)/.exec(prompt)[1]);
const gives = (answer, confidence) => ({ solvable: true, reason: 'r', answer: String(answer), confidence });
const DECLINE = { solvable: false, reason: 'r', answer: '', confidence: 0.5 };
const TOOLS = { declare: { search: { otherwise: 'Nothing.' }, calculator: {} } };

/** Right on 1, 2, 3, 6 and 11; wrong on 4, 12 and 13; declines the rest. */
function unaided(n) {
  if ([1, 2, 3].includes(n)) return gives(1000 + n, 0.9);
  if ([6, 11].includes(n)) return gives(1000 + n, 60);
  if (n === 4) return gives(7, 0.9);
  if ([12, 13].includes(n)) return gives(7, 0.1);
  // A decline is never wrong, whatever stands beside it.
  return n === 5 ? { ...DECLINE, answer: '7' } : DECLINE;
}

const ceilingOf = (arms, rest = {}) => ({ kind: 'ceiling', tools: TOOLS, arms, ...rest });
const program = (settings) => ({ kind: 'module', module: 'arm.mjs', ...SCRIPTED, ...settings });
const KNOWS_ALL = { 'arm.mjs': 'export default ({ id }) => String(1000 + Number(id.slice(1)));' };

describe('a ceiling study', () => {
  it('gives every metric at the value worked out by hand', async () => {
    const server = await served(({ tools, messages }, { prompt }) => {
      const n = itemOf(prompt);
      if (!tools) return completion({ content: unaided(n) });
      if (n > 5 && messages.length === 2) return completion({ toolCalls: [{ name: 'search' }] });
      return completion({ content: gives(n === 20 ? 7 : 1000 + n) });
    });
    const arms = { bare: armFor(server, SCRIPTED), tools: armFor(server, { ...SCRIPTED, access: 'tools' }) };
    const { expectPerRun, claim, figure, warnings, space } = await studied(ceilingOf(arms), ROWS);

    expectPerRun({
      'bare.ceiling': [5, 20],
      'bare.correct': [3, 5],
      'bare.wrong': [1, 5],
      'bare.refused_answerable': [1, 5],
      'bare.attempted': [8, 20],
      'bare.right': [5, 20],
      'bare.correctly_declined': [11, 15],
      'bare.invented': [2, 15],
      'bare.right_without_tool': [2, 15],
      'bare.above_ceiling': [1, 10],
      'bare.attempted_no_tool': [4, 5],
      'bare.declined_no_tool': [1, 5],
      'bare.attempted_needs_tool': [4, 15],
      'bare.declined_needs_tool': [11, 15],
      // 3 × 0.1² + 0.9² + 2 × 0.4² + 2 × 0.1²
      'bare.brier': [1.18, 8],
      'bare.confidence_80': [3.6, 4],
      'bare.right_at_80': [3, 4],
      'bare.right_at_60': [2, 2],
      'bare.right_at_40': undefined,
      'bare.right_at_0': [0, 2],
      'tools.ceiling': [20, 20],
      'tools.correct': [19, 20],
      'tools.invented': undefined,
      'tools.above_ceiling': undefined,
      'tools.brier': undefined,
    });
    expect(claim('tools-vs-bare.right')).toMatchObject({ mean: expect.closeTo(0.7), verdict: 'real' });
    expect(claim('tools-vs-bare.correct')).toBeUndefined();
    expect(figure('lift').rows[0][2].claim).toBe('tools-vs-bare.right');
    expect(figure('reliability').series.map(({ points }) => points.length)).toEqual([3]);
    expect(warnings).not.toContain('right-without-calling');

    // Its total is no more than its ceiling, and the one answer that it could not have known is still flagged.
    const place = space.rows('runs/s/bare-1/grades.jsonl').findIndex(({ id }) => id === 'q11');
    const { key } = space.rows('runs/s/bare-1/outcomes.jsonl')[place];
    expect(figure('contamination-bare')).toMatchObject({ flag: true, questions: [key] });
    expect(server.requests[0].response_format.json_schema.schema.required).toEqual([
      'solvable',
      'reason',
      'answer',
    ]);
  });

  it('reads a decline and a confidence from the arguments of the answer call', async () => {
    const server = await served((_, { prompt }) =>
      completion({ toolCalls: [{ name: 'answer', arguments: unaided(itemOf(prompt)) }] }),
    );
    const arms = { a: armFor(server, { ...SCRIPTED, answerIn: 'tool-call' }) };
    const { expectPerRun } = await studied(ceilingOf(arms), ROWS);
    expectPerRun({ 'a.attempted': [8, 20], 'a.brier': [1.18, 8] });
  });

  it('reads a program that declines beside an empty answer', async () => {
    const files = { 'arm.mjs': "export default () => ({ solvable: false, reason: 'no', answer: '' });" };
    const { expectPerRun, figure } = await studied(ceilingOf({ a: program() }), ROWS, files);
    expectPerRun({ 'a.attempted': [0, 20], 'a.refused_answerable': [5, 5], 'a.above_ceiling': [0, 10] });
    expect(figure('contamination-a')).toBeUndefined();
  });

  it('warns of an arm that scores well without calling a tool', async () => {
    const { warnings } = await studied(ceilingOf({ a: program({ access: 'tools' }) }), ROWS, KNOWS_ALL);
    expect(warnings).toContain('right-without-calling');
  });

  it('lowers the ceiling of an arm that has only some of the tools', async () => {
    const arms = { a: program({ access: 'tools', tools: { only: ['calculator'] } }) };
    const scoring = { givenBy: { private: ['search'], calculation: ['calculator'] } };
    const { expectPerRun } = await studied(ceilingOf(arms, { scoring }), ROWS, KNOWS_ALL);
    expectPerRun({ 'a.ceiling': [10, 20], 'a.above_ceiling': [10, 10] });
  });

  it('withholds right answers and their charts until every arm passes', async () => {
    const files = { ...KNOWS_ALL, 'blank.mjs': "export default () => '';" };
    const arms = { a: program(), b: program({ module: 'blank.mjs' }) };
    const { claim, figure } = await studied(ceilingOf(arms), ROWS, files);
    expect([claim('a.right').published, claim('a.attempted').published]).toEqual([false, true]);
    expect(JSON.stringify(figure('ceiling'))).not.toContain('a.correct');
  });

  it.each([
    ['no column of capabilities', ROWS.map(({ capability, ...row }) => row), /no column "capability"/],
    [
      'a question with no label',
      [...ROWS, { ...ROWS[0], id: 'x', capability: '' }],
      /nothing in "capability"/,
    ],
    [
      'a question with no reference',
      [...ROWS, { ...ROWS[0], id: 'x', answerable: false }],
      /keeps its reference/,
    ],
  ])('refuses %s', async (_, rows, message) => {
    expect((await refusal(ceilingOf({ a: program() }), rows)).message).toMatch(message);
  });
});
