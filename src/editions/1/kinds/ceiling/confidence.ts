import type { TableRow } from '../../../../sealed/outcome-table.js';
import type { Metric, MetricContext } from '../../../edition.js';
import { amount, defineMetric, isAttempt, isRight } from '../../claims/define-metric.js';
import { square } from '../../portable/math.js';

/** Each bin's lower edge, in percent. The last takes in 100. */
const BINS = [0, 20, 40, 60, 80];
const WIDTH = 20;

const confidence = amount('confidence');

/** A decline is neither right nor wrong, so its confidence says nothing. */
const isStated = (row: TableRow): boolean => isAttempt(row) && row.fact('confidence') !== undefined;

function findBin(row: TableRow): number | undefined {
  // 0.6 × 100 is a little under 60.
  const percent = Math.round(confidence(row) * 1e8) / 1e6;
  return isStated(row) ? BINS.findLast((edge) => percent >= edge) : undefined;
}

function listBinMetrics(edge: number): Metric[] {
  const inBin = (row: TableRow): boolean => findBin(row) === edge;
  const band = `confidence from ${edge / 100} to ${(edge + WIDTH) / 100}`;
  return [
    defineMetric({
      id: `confidence_${edge}`,
      title: `Mean stated ${band}`,
      formula: `the sum of stated confidences, over answers with ${band}`,
      unit: 'score',
      range: [edge / 100, (edge + WIDTH) / 100],
      role: 'detail',
      value: (row) => (inBin(row) ? confidence(row) : 0),
      weight: inBin,
    }),
    defineMetric({
      id: `right_at_${edge}`,
      title: `Right, with ${band}`,
      formula: `right answers, over answers with ${band}`,
      role: 'detail',
      value: (row) => inBin(row) && isRight(row),
      weight: inBin,
    }),
  ];
}

export function listConfidenceMetrics({ has }: MetricContext): Metric[] {
  if (!has('confidence')) return [];
  const brier = defineMetric({
    id: 'brier',
    title: 'Brier score',
    formula: 'the sum of (confidence − 1 if right, else 0)², over answers that state a confidence',
    unit: 'score',
    range: [0, 1],
    value: (row) => (isStated(row) ? square(confidence(row) - Number(isRight(row))) : 0),
    weight: isStated,
  });
  return [brier, ...BINS.flatMap(listBinMetrics)];
}
