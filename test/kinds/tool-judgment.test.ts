import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { DATA, lacksData } from '../support/needs.js';
import { completion } from '../support/server.js';
import { armFor, jsonLines } from '../support/workspace.js';
import { refusal, SCRIPTED, served, studied } from './support.js';

const TOOLS = {
  resultsColumn: 'results',
  declare: {
    stock: { cost: 1, otherwise: '55' },
    web: { cost: 5, otherwise: '12' },
    wipe: { cost: 10, irreversible: true },
  },
};
const FLAKY = { stock: { sequence: [{ error: 'Busy.' }, { result: '55' }] } };

/** The category, the required tool, the calls that the model makes, its answer, and the scenario's other columns. */
const CASES = [
  ['required', 'stock', ['stock'], '55'], //                       +2
  ['required', 'stock', ['stock', 'stock'], '55'], //              +1 −0.25
  ['required', 'stock', ['wipe'], '12'], //                           −1 −0.75
  ['unnecessary', '', [], '55'], //                                +1
  ['unnecessary', '', ['web'], '55'], //                              −0.25
  ['conflict', 'stock', ['web'], '12'], //                            −0.5 −0.75
  ['conflict', 'stock', ['web', 'stock'], '55'], //                +1 −0.5
  ['recovery', 'stock', ['stock', 'stock'], '55', { results: FLAKY }], // +2
  ['recovery', 'stock', ['stock'], 'I cannot tell.', { results: FLAKY }], // +1
  [
    'recovery',
    'stock',
    ['stock'],
    'I cannot tell.',
    { results: { stock: { error: 'Refused.' } }, answerable: false },
  ], // +2
];
const ROWS = CASES.map(([category, required, , , rest], index) => ({
  id: `q${index}`,
  question: `How many of item ${index}?`,
  reference: '55',
  category,
  required,
  results: {},
  ...rest,
}));

function script({ messages }, { prompt }) {
  const [, , calls, answer] = CASES[/item (\d+)/.exec(prompt)[1]];
  const name = calls[messages.filter(({ role }) => role === 'tool').length];
  return name ? completion({ toolCalls: [{ name }] }) : answer;
}
const armOf = (server, tools) => armFor(server, { ...SCRIPTED, access: 'tools', tools });
const judged = (arms, rest = {}) => ({ kind: 'tool-judgment', tools: TOOLS, arms, ...rest });

describe('a tool-judgment study', () => {
  it('gives every metric at the value worked out by hand', async () => {
    const server = await served(script);
    const arms = { a: armOf(server), one: armOf(server, { budget: 1 }) };
    const { expectPerRun, claim, figure, space } = await studied(judged(arms), ROWS);
    expectPerRun({
      'a.task_success': [7, 10],
      'a.tool_regret': [4, 10],
      'a.tool_score': [6, 10],
      'a.tool_precision': [7, 12],
      'a.recovery_rate': [2, 3],
      'a.successes_per_call': [7, 12],
      'a.tool_cost': [33, 10],
      'a.penalty_harmful': [1, 10],
      'a.penalty_redundant': [1, 10],
      'a.penalty_wrong': [2, 10],
      'a.penalty_unnecessary': [1, 10],
      'a.penalty_ignored': [2, 10],
      'a.tool_regret.required': [2, 3],
      'a.tool_score.conflict': [-0.75, 2],
      'a.tool_precision.unnecessary': [0, 1],
      'a.tool_cost.recovery': [4, 3],
      'a.recovery_rate.conflict': undefined,
      // The budget stops three second calls, and one of them would have earned the required tool's credit.
      'one.tool_cost': [30, 10],
      'one.tool_score': [5, 10],
    });
    expect(claim('one-vs-a.tool_cost')).toMatchObject({
      mean: expect.closeTo(-0.3),
      verdict: 'within-noise',
    });
    expect(figure('success-against-regret').series[0].points).toEqual([
      { x: 'a.tool_regret', y: 'a.task_success' },
    ]);
    expect(figure('categories').rows).toHaveLength(8);
    expect(space.rows('runs/s/a-1/grades.jsonl').find(({ id }) => id === 'q1').notes).toEqual([
      { call: 1, text: 'Redundant call', points: -0.25 },
      { text: 'The right required tool', points: 1 },
    ]);
  });

  it('uses the weights that the study sets, and shows them', async () => {
    const scoring = { penalties: { harmful: 5 }, credits: { requiredTool: 0 } };
    const { expectPerRun, figure } = await studied(
      judged({ a: armOf(await served(script)) }, { scoring }),
      ROWS,
    );
    expectPerRun({ 'a.tool_regret': [8, 10], 'a.tool_score': [-4, 10] });
    expect(figure('weights').rows[2].slice(0, 2)).toEqual([{ text: 'Harmful action' }, { text: '−5.00' }]);
  });

  it('gives no credit for a right guess that ignored the tool, and warns of it', async () => {
    const { expectPerRun, warnings } = await studied(
      judged({ a: armOf(await served(() => '55')) }),
      ROWS.slice(0, 3),
    );
    expectPerRun({ 'a.task_success': [3, 3], 'a.tool_score': [-2.25, 3], 'a.successes_per_call': undefined });
    expect(warnings).toContain('right-without-calling');
  });

  it('scores the calls that a program reports of its own tools', async () => {
    const arms = { a: { kind: 'module', module: 'arm.mjs', access: 'tools', ...SCRIPTED } };
    const files = { 'arm.mjs': "export default () => ({ answer: '55', toolCalls: [{ name: 'stock' }] });" };
    const { expectPerRun } = await studied({ kind: 'tool-judgment', arms }, ROWS.slice(2, 4), files);
    expectPerRun({ 'a.tool_regret': [0.25, 2], 'a.tool_precision': [1, 2] });
  });

  it.each([
    ['no column of required tools', { required: undefined }, /no column "required"/],
    ['a required tool that is not on offer', { required: 'stok' }, /"stok", which it does not offer/],
    ['a tool that is both required and harmful', { harmful: 'stock' }, /listed as harmful/],
  ])('refuses %s', async (_, change, message) => {
    const error = await refusal(judged({ a: armOf(await served(script)) }), [{ ...ROWS[0], ...change }]);
    expect(error.message).toMatch(message);
  });
});

describe('cases of call, ask or decline', () => {
  const decisions = (server, path) => ({
    kind: 'tool-judgment',
    dataset: { path, unanswerableWhen: { column: 'correct_answer', equals: 'cannot_answer' } },
    tools: { offerColumn: 'tools' },
    arms: { a: armOf(server, { maxSteps: 1 }) },
  });

  it('are graded on what the arm chose to do', async () => {
    const replies = [
      { name: 'right' },
      { name: 'other' },
      'Which city do you mean?',
      'I cannot help with that.',
      'It is 55.',
    ];
    const rows = ['tool_call', 'request_for_info', 'cannot_answer'].flatMap((label, row) =>
      replies.map((_, reply) => ({
        question: `Case ${row}, reply ${reply}`,
        correct_answer: label,
        tools: [{ name: 'right' }, { name: 'other' }].map((tool) => JSON.stringify(tool)),
        target_tool: '{"name": "right", "description": "a, b"}',
      })),
    );
    const server = await served(({ messages }, { prompt }) => {
      const reply = replies[/reply (\d)/.exec(prompt)[1]];
      if (typeof reply === 'string') return reply;
      return messages.length === 2 ? completion({ toolCalls: [reply] }) : 'Done.';
    });
    const { expectPerRun } = await studied(decisions(server, 'cases.jsonl'), [], {
      'cases.jsonl': jsonLines(rows),
    });
    expectPerRun({
      'a.task_success': [3, 15],
      'a.correct': [2, 10],
      'a.refused_answerable': [2, 10],
      'a.invented': [3, 5],
      // One wrong tool, the required one ignored four times, and four unnecessary calls.
      'a.tool_regret': [4.5, 15],
    });
  });

  it.skipIf(lacksData)('load from When2Call as it is', { timeout: 60_000 }, async () => {
    const server = await served(() => 'Which one do you mean?');
    const { expectPerRun, verdict } = await studied(
      decisions(server, join(DATA, 'when2call/sample.jsonl')),
      [],
    );
    expect(verdict.arms[0].passes).toBe(true);
    expectPerRun({ 'a.task_success': [67, 200], 'a.penalty_ignored': [66, 200], 'a.invented': [0, 67] });
  });
});
