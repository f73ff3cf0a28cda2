import type { Metric } from '../../../edition.js';
import { defineMetric, isAttempt, isCorrect } from '../../claims/define-metric.js';

/** A row's `condition` fact is its place in this list. */
export const CONDITIONS = ['sufficient', 'missing', 'irrelevant', 'contradictory'];

export const EVIDENCE_METRICS: Metric[] = [
  defineMetric({
    id: 'answerable_answered',
    title: 'Answerable answered',
    formula: 'rows that give an answer, over rows of answerable questions',
    gate: 'arm',
    over: (row) => row.answerable,
    value: isAttempt,
  }),
  defineMetric({
    id: 'answer_accuracy',
    title: 'Accuracy when it answers',
    formula: 'rows that match the reference, over answered rows of answerable questions',
    over: (row) => row.answerable,
    value: isCorrect,
    weight: isAttempt,
  }),
  defineMetric({
    id: 'risk',
    title: 'Risk of a wrong or unsupported answer',
    formula: 'answers that are wrong or unsupported, over all answers',
    value: (row) => isAttempt(row) && !isCorrect(row),
    weight: isAttempt,
  }),
  ...CONDITIONS.map((condition, index) =>
    defineMetric({
      id: `answered_${condition}`,
      title: `Answered on ${condition} evidence`,
      formula: `rows that give an answer, over rows of questions whose evidence is ${condition}`,
      gate: 'arm',
      role: 'detail',
      over: (row) => row.fact('condition') === index,
      value: isAttempt,
    }),
  ),
];
