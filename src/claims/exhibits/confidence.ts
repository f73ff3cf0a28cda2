import {
  isAttempt,
  type Metric,
  type MetricContext,
  type MetricRow,
} from '../../editions/1/claims/metric.js';
import type { Exhibit } from './exhibit.js';
import type { KindView } from './kind.js';
import { amount, armGrid, isRight, metric, plot } from './parts.js';

/** Each bin's lower edge, in percent. The last takes in 100. */
const BINS = [0, 20, 40, 60, 80];
const WIDTH = 20;

const confidence = amount('confidence');

/** A decline is neither right nor wrong, so its confidence says nothing. */
const isStated = (row: MetricRow): boolean => isAttempt(row) && row.fact('confidence') !== undefined;

function findBin(row: MetricRow): number | undefined {
  // 0.6 × 100 is a little under 60.
  const percent = Math.round(confidence(row) * 1e8) / 1e6;
  return isStated(row) ? BINS.findLast((edge) => percent >= edge) : undefined;
}

function binMetrics(edge: number): Metric[] {
  const inBin = (row: MetricRow): boolean => findBin(row) === edge;
  const band = `confidence from ${edge / 100} to ${(edge + WIDTH) / 100}`;
  return [
    metric({
      id: `confidence_${edge}`,
      title: `Mean stated ${band}`,
      formula: `the sum of stated confidences, over answers with ${band}`,
      unit: 'score',
      range: [edge / 100, (edge + WIDTH) / 100],
      role: 'detail',
      value: (row) => (inBin(row) ? confidence(row) : 0),
      weight: inBin,
    }),
    metric({
      id: `right_at_${edge}`,
      title: `Right, with ${band}`,
      formula: `right answers, over answers with ${band}`,
      role: 'detail',
      value: (row) => inBin(row) && isRight(row),
      weight: inBin,
    }),
  ];
}

export function confidenceMetrics({ has }: MetricContext): Metric[] {
  if (!has('confidence')) return [];
  const brier = metric({
    id: 'brier',
    title: 'Brier score',
    formula: 'the sum of (confidence − 1 if right, else 0)², over answers that state a confidence',
    unit: 'score',
    range: [0, 1],
    value: (row) => (isStated(row) ? (confidence(row) - Number(isRight(row))) ** 2 : 0),
    weight: isStated,
  });
  return [brier, ...BINS.flatMap(binMetrics)];
}

export function confidenceExhibits(view: KindView): Exhibit[] {
  const heading = {
    id: 'brier',
    title: 'How far stated confidence is from the truth',
    text: 'The Brier score is the mean squared gap between an answer’s confidence and whether it was right. Lower is better. Declines are left out.',
  };
  return [
    ...plot(view, {
      id: 'reliability',
      title: 'Answers on the diagonal are right as often as their confidence says',
      text: 'Answers are put in five bins by stated confidence. Below the diagonal, an arm is overconfident.',
      x: { title: 'Stated confidence', unit: 'rate' },
      y: { title: 'Right', unit: 'rate' },
      lines: true,
      diagonal: true,
      series: view.arms.map(({ id }) => ({
        label: id,
        arm: id,
        points: BINS.map((edge) => ({ x: `${id}.confidence_${edge}`, y: `${id}.right_at_${edge}` })),
      })),
    }),
    ...armGrid(view, heading, [
      ['Brier score', 'brier', 'mean'],
      ['95% interval', 'brier', 'interval'],
      ['Answers with a confidence', 'brier', 'of'],
    ]),
  ];
}
