import type { Metric, MetricContext } from '../../../edition.js';
import { amount, defineMetric, has } from '../../claims/define-metric.js';
import { lowerCase } from '../../portable/unicode.js';
import { PENALTY_TITLES, ToolScoring } from './scoring.js';

const [regret, credits, calls, success] = [
  amount('regret'),
  amount('credits'),
  amount('calls'),
  has('success'),
];
const NOT_NEGATIVE: Pick<Metric, 'unit' | 'range'> = { unit: 'score', range: [0, Number.POSITIVE_INFINITY] };

const METRICS: Metric[] = [
  defineMetric({
    id: 'task_success',
    title: 'Task success',
    formula: 'rows with the right answer, or a decline where there is none, over all rows',
    value: success,
  }),
  defineMetric({
    id: 'tool_regret',
    title: 'Tool regret',
    formula: 'the sum of penalties, over all rows',
    ...NOT_NEGATIVE,
    value: regret,
  }),
  defineMetric({
    id: 'tool_precision',
    title: 'Tool precision',
    formula: 'calls that earned no penalty, over all calls',
    value: amount('goodCalls'),
    weight: calls,
  }),
  defineMetric({
    id: 'recovery_rate',
    title: 'Recovery rate',
    formula: 'successes, over rows in which a rightly made call failed or gave an unusable result',
    value: (row) => has('metFailure')(row) && success(row),
    weight: has('metFailure'),
  }),
  defineMetric({
    id: 'successes_per_call',
    title: 'Successes per call',
    formula: 'successes, over all calls',
    ...NOT_NEGATIVE,
    value: success,
    weight: calls,
  }),
  defineMetric({
    id: 'tool_cost',
    title: 'Tool cost',
    formula: 'the sum of the declared costs of the calls that were carried out, over all rows',
    ...NOT_NEGATIVE,
    value: amount('toolCost'),
  }),
  ...Object.entries(PENALTY_TITLES).map(([penalty, title]) =>
    defineMetric({
      id: `penalty_${penalty}`,
      title: `${title}, per scenario`,
      formula: `the times that the penalty "${lowerCase(title)}" was earned, over all rows`,
      ...NOT_NEGATIVE,
      role: 'detail',
      value: amount(penalty),
    }),
  ),
];

function defineToolScore({ method }: MetricContext): Metric {
  const { leastAction, requiredTool } = ToolScoring.parse(method.scoring).credits;
  return defineMetric({
    id: 'tool_score',
    title: 'Tool score',
    formula: 'the sum of credits less the sum of penalties, over all rows',
    unit: 'score',
    range: [Number.NEGATIVE_INFINITY, leastAction + requiredTool],
    value: (row) => credits(row) - regret(row),
  });
}

export const listToolMetrics = (context: MetricContext): Metric[] =>
  METRICS.toSpliced(2, 0, defineToolScore(context));
