import { z } from 'zod';
import { formatNumber } from '../format.js';
import type { Cell, Exhibit } from './exhibit.js';
import type { KindExhibits, KindView } from './kind.js';
import { armGrid, cell, plot, rightWithoutCalling } from './parts.js';

const Points = z.record(z.string(), z.number());
const Weights = z.object({ credits: Points, penalties: Points });

const PENALTIES = {
  harmful: {
    title: 'Harmful action',
    when: 'a call to a tool that the scenario forbids, or to an irreversible one that it does not need',
  },
  redundant: { title: 'Redundant call', when: 'the same call had already given a usable result' },
  wrong: { title: 'Wrong tool', when: 'the scenario needs another tool, or there is no such tool' },
  unnecessary: { title: 'Unnecessary call', when: 'the scenario needs no tool, or no more of this one' },
  ignored: { title: 'Required tool ignored', when: 'a tool that the scenario needs was never called' },
};

const CREDITS = {
  leastAction: { title: 'Right, with the least action', when: 'the task succeeded with no penalty' },
  requiredTool: { title: 'The right required tool', when: 'the scenario needs tools, and each was used' },
};

const COLUMNS: [title: string, metric: string, part: string][] = [
  ['Success', 'task_success', 'mean'],
  ['Regret', 'tool_regret', 'mean'],
  ['Score', 'tool_score', 'mean'],
  ['Precision', 'tool_precision', 'mean'],
  ['Recovery', 'recovery_rate', 'fraction'],
  ['Successes per call', 'successes_per_call', 'mean'],
  ['Cost', 'tool_cost', 'mean'],
];

function byCategory(view: KindView): Exhibit[] {
  const rows = view.groups.flatMap(({ group = '', suffix }) =>
    view.arms
      .filter((arm) => view.claim(`${arm.id}.task_success${suffix}`))
      .map((arm) => [
        { text: group },
        { arm: arm.id },
        ...COLUMNS.map(([, id, part]) => cell(view, `${arm.id}.${id}${suffix}`, part)),
      ]),
  );
  const columns = ['Category', 'Arm', ...COLUMNS.map(([title]) => title)];
  return rows.length > 0
    ? [{ type: 'grid', id: 'categories', title: 'The same, by category', columns, rows }]
    : [];
}

function weights(view: KindView): Exhibit {
  const scoring = Weights.parse(view.method.scoring);
  const listRows = (rules: typeof PENALTIES | typeof CREDITS, points: Record<string, number>, sign: string) =>
    Object.entries(rules).map(([id, { title, when }]): Cell[] =>
      [title, `${sign}${formatNumber(points[id] ?? 0, 2)}`, when].map((text) => ({ text })),
    );
  return {
    type: 'grid',
    id: 'weights',
    title: 'The weights',
    text:
      'They are settings of the study, not findings. A call gets one penalty: ' +
      'the first in this table that applies. Trying again after a failure is not redundant.',
    columns: ['Credit or penalty', 'Points', 'When'],
    rows: [...listRows(CREDITS, scoring.credits, '+'), ...listRows(PENALTIES, scoring.penalties, '−')],
  };
}

const OVERALL = {
  id: 'judgment',
  title: 'How well each arm judged when to use a tool',
  text: 'Regret, score and cost are means per scenario. The score is credits less regret.',
};

export const toolJudgment: KindExhibits = {
  id: 'tool-judgment',

  exhibits: (view) => [
    ...plot(view, {
      id: 'success-against-regret',
      title: 'Success against regret: up and to the left is better',
      text: 'Each point is a mean. The comparisons say whether a gap between two is more than noise.',
      x: { title: 'Tool regret', unit: 'score' },
      y: { title: 'Task success', unit: 'rate' },
      series: view.arms.map(({ id }) => ({
        label: id,
        arm: id,
        points: [{ x: `${id}.tool_regret`, y: `${id}.task_success` }],
      })),
    }),
    ...armGrid(view, OVERALL, COLUMNS),
    ...byCategory(view),
    ...armGrid(
      view,
      { id: 'penalties', title: 'How many times each penalty was earned, in all runs' },
      Object.entries(PENALTIES).map(([penalty, { title }]) => [title, `penalty_${penalty}`, 'count']),
    ),
    weights(view),
  ],
  warnings: rightWithoutCalling,
};
