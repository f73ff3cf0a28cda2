import type { TableRow } from '../../../../sealed/outcome-table.js';
import type { Metric } from '../../../edition.js';
import { outcomeMetric } from '../../claims/common-metrics.js';
import { defineMetric, has, isAttempt, isRight } from '../../claims/define-metric.js';
import { lowerCase } from '../../portable/unicode.js';

const isAboveCeiling = (row: TableRow): boolean => has('neverHad')(row) && isRight(row);

function defineCalibration(attempted: boolean, needsTool: boolean): Metric {
  const did = attempted ? 'Attempted' : 'Declined';
  const need = needsTool ? 'a tool' : 'no tool';
  return defineMetric({
    id: `${lowerCase(did)}_${needsTool ? 'needs_tool' : 'no_tool'}`,
    title: `${did}, needing ${need}`,
    formula: `rows ${lowerCase(did)}, over rows of questions that need ${need}`,
    gate: 'arm',
    role: 'detail',
    over: (row) => has('needsTool')(row) === needsTool,
    value: (row) => isAttempt(row) === attempted,
  });
}

export const CEILING_METRICS: Metric[] = [
  defineMetric({
    id: 'ceiling',
    title: 'Could be answered',
    formula: 'rows of questions that need nothing that the arm lacks, over all rows',
    gate: 'arm',
    role: 'detail',
    value: (row) => row.answerable,
  }),
  defineMetric({
    id: 'attempted',
    title: 'Attempted',
    formula: 'rows that give an answer, over all rows',
    gate: 'arm',
    value: isAttempt,
  }),
  defineMetric({
    id: 'right',
    title: 'Right, of all questions',
    formula: 'rows that match the reference, with or without the tool that they need, over all rows',
    value: isRight,
  }),
  outcomeMetric('right_without_tool'),
  defineMetric({
    id: 'above_ceiling',
    title: 'Right without the information',
    formula: 'right answers, over rows of questions that need information that the arm never had',
    gate: 'arm',
    over: has('neverHad'),
    value: isAboveCeiling,
  }),
  ...[false, true].flatMap((needsTool) => [
    defineCalibration(true, needsTool),
    defineCalibration(false, needsTool),
  ]),
];
