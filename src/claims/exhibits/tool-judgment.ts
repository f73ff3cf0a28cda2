import type { Metric, MetricContext } from '../../editions/1/claims/metric.js';
import { listSlices } from '../../editions/1/claims/slices.js';
import { CREDITS, PENALTIES, ToolScoring } from '../../editions/1/kinds/tool-judgment/scoring.js';
import { formatNumber } from '../format.js';
import type { Cell, Exhibit } from './exhibit.js';
import type { KindClaims, KindView } from './kind.js';
import { amount, armGrid, cell, has, metric, plot, rightWithoutCalling } from './parts.js';

const [regret, credits, calls, success] = [
  amount('regret'),
  amount('credits'),
  amount('calls'),
  has('success'),
];
const NOT_NEGATIVE: Pick<Metric, 'unit' | 'range'> = { unit: 'score', range: [0, Number.POSITIVE_INFINITY] };

const METRICS: Metric[] = [
  metric({
    id: 'task_success',
    title: 'Task success',
    formula: 'rows with the right answer, or a decline where there is none, over all rows',
    value: success,
  }),
  metric({
    id: 'tool_regret',
    title: 'Tool regret',
    formula: 'the sum of penalties, over all rows',
    ...NOT_NEGATIVE,
    value: regret,
  }),
  metric({
    id: 'tool_precision',
    title: 'Tool precision',
    formula: 'calls that earned no penalty, over all calls',
    value: amount('goodCalls'),
    weight: calls,
  }),
  metric({
    id: 'recovery_rate',
    title: 'Recovery rate',
    formula: 'successes, over rows in which a rightly made call failed or gave an unusable result',
    value: (row) => has('metFailure')(row) && success(row),
    weight: has('metFailure'),
  }),
  metric({
    id: 'successes_per_call',
    title: 'Successes per call',
    formula: 'successes, over all calls',
    ...NOT_NEGATIVE,
    value: success,
    weight: calls,
  }),
  metric({
    id: 'tool_cost',
    title: 'Tool cost',
    formula: 'the sum of the declared costs of the calls that were carried out, over all rows',
    ...NOT_NEGATIVE,
    value: amount('toolCost'),
  }),
  ...Object.entries(PENALTIES).map(([penalty, { title }]) =>
    metric({
      id: `penalty_${penalty}`,
      title: `${title}, per scenario`,
      formula: `the times that the penalty "${title.toLowerCase()}" was earned, over all rows`,
      ...NOT_NEGATIVE,
      role: 'detail',
      value: amount(penalty),
    }),
  ),
];

function toolScore({ method }: MetricContext): Metric {
  const { leastAction, requiredTool } = ToolScoring.parse(method.scoring).credits;
  return metric({
    id: 'tool_score',
    title: 'Tool score',
    formula: 'the sum of credits less the sum of penalties, over all rows',
    unit: 'score',
    range: [Number.NEGATIVE_INFINITY, leastAction + requiredTool],
    value: (row) => credits(row) - regret(row),
  });
}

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
  const [, ...groups] = listSlices(view.roster);
  const rows = groups.flatMap(({ group = '', suffix }) =>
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
  const scoring = ToolScoring.parse(view.method.scoring);
  const rowsOf = (rules: typeof PENALTIES | typeof CREDITS, points: Record<string, number>, sign: string) =>
    Object.entries(rules).map(([id, { title, when }]): Cell[] =>
      [title, `${sign}${formatNumber(points[id] ?? 0, 2)}`, when].map((text) => ({ text })),
    );
  return {
    type: 'grid',
    id: 'weights',
    title: 'The weights',
    text: 'They are settings of the study, not findings. A call gets one penalty: the first in this table that applies. Trying again after a failure is not redundant.',
    columns: ['Credit or penalty', 'Points', 'When'],
    rows: [...rowsOf(CREDITS, scoring.credits, '+'), ...rowsOf(PENALTIES, scoring.penalties, '−')],
  };
}

const OVERALL = {
  id: 'judgment',
  title: 'How well each arm judged when to use a tool',
  text: 'Regret, score and cost are means per scenario. The score is credits less regret.',
};

export const toolJudgment: KindClaims = {
  id: 'tool-judgment',
  metrics: (context) => METRICS.toSpliced(2, 0, toolScore(context)),
  figures: (view) => [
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
