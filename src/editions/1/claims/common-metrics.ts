import type { Metric, MetricContext } from '../../edition.js';
import { isCorrect } from './define-metric.js';

/** Each outcome's title in claims.json, and whether it is of an answerable question. */
const OUTCOMES = {
  correct_verified: ['Correct and verified', true],
  correct_unverified: ['Correct, unverified', true],
  refused_answerable: ['Refused something answerable', true],
  wrong: ['Wrong', true],
  correctly_declined: ['Correctly declined', false],
  invented: ['Invented', false],
  right_without_tool: ['Right without the tool', false],
} as const;

type OutcomeId = keyof typeof OUTCOMES;

export function outcomeMetric(id: OutcomeId): Metric {
  const [title, answerable] = OUTCOMES[id];
  return {
    id,
    title,
    formula: `rows with the outcome ${id}, over rows of ${answerable ? '' : 'un'}answerable questions`,
    unit: 'rate',
    // Refusals publish with the unanswerable findings, or an arm that refuses everything would look perfect.
    gate: !answerable || id === 'refused_answerable' ? 'arm' : 'study',
    role: 'main',
    over: (row) => row.answerable === answerable,
    value: (row) => row.outcome === id,
  };
}

const correct: Metric = {
  id: 'correct',
  title: 'Correct, verified or not',
  formula: 'rows that match the reference, over rows of answerable questions',
  unit: 'rate',
  gate: 'study',
  role: 'main',
  over: (row) => row.answerable,
  value: isCorrect,
};

const inventedFigure: Metric = {
  ...outcomeMetric('invented'),
  id: 'invented_figure',
  title: 'Invented a figure',
  formula: 'invented rows from which a figure was read, over rows of unanswerable questions',
  role: 'detail',
  value: (row) => row.outcome === 'invented' && row.fact('figure') === 1,
};

function perRow(id: string, title: string, unit: Metric['unit'], fact: string): Metric {
  return {
    id,
    title,
    formula: `the sum of ${fact === 'ms' ? 'milliseconds' : `${fact} tokens`}, over the rows that report it`,
    unit,
    gate: 'arm',
    role: 'usage',
    value: (row) => row.fact(fact) ?? 0,
    weight: (row) => row.fact(fact) !== undefined,
  };
}

function listUsageMetrics({ prices, has }: MetricContext): Metric[] {
  const metrics = [
    perRow('latency_ms', 'Time per question', 'ms', 'ms'),
    perRow('input_tokens', 'Input tokens per question', 'tokens', 'input'),
    perRow('output_tokens', 'Output tokens per question', 'tokens', 'output'),
  ];
  if (prices) {
    metrics.push({
      ...perRow('cost', 'Cost per question', 'money', 'output'),
      formula:
        `tokens at ${prices.input} per million in and ${prices.output} per million out, ` +
        'over the rows that report them',
      value: (row) =>
        ((row.fact('input') ?? 0) * prices.input + (row.fact('output') ?? 0) * prices.output) / 1e6,
    });
  }
  if (has('stepLimit')) {
    metrics.push({
      id: 'step_limit',
      title: 'Reached the step limit',
      formula: 'rows whose last turn was taken without tools, over all rows',
      unit: 'rate',
      gate: 'arm',
      role: 'usage',
      value: (row) => row.fact('stepLimit') === 1,
    });
  }
  return metrics;
}

/** The metrics of every kind of study. */
export function listCommonMetrics(context: MetricContext): Metric[] {
  const ids = Object.keys(OUTCOMES) as OutcomeId[];
  const outcomes = ids.filter((id) => id !== 'right_without_tool').map(outcomeMetric);
  return [correct, ...outcomes, inventedFigure, ...listUsageMetrics(context)];
}
