import type { TableRow } from '../../../../sealed/outcome-table.js';
import type { Metric } from '../../../edition.js';
import { amount, defineMetric, has } from '../../claims/define-metric.js';

/** In hundredths, which add up without rounding. */
const STEPS = Array.from({ length: 12 }, (_, step) => 40 + 5 * step);

const formatStep = (step: number): string => (step / 100).toFixed(2);
const toSuffix = (step: number): string => `_at_0${step}`;

const CURVES = [
  ['answerable_answered', 'Answerable answered'],
  ['invented', 'Unanswerable answered'],
  ['risk', 'Risk'],
];

/** What the same runs would have shown at each threshold. */
export const SWEEP_METRICS: Metric[] = STEPS.flatMap((step) => {
  const [offered, offeredRight, score] = [has('offered'), has('offeredRight'), amount('gate')];
  const answers = (row: TableRow): boolean => offered(row) && score(row) >= step / 100;
  const passing = `answers whose evidence scored at least ${formatStep(step)}`;
  const definitions: Pick<Metric, 'formula' | 'over' | 'value' | 'weight'>[] = [
    {
      formula: `${passing}, over rows of answerable questions`,
      over: (row) => row.answerable,
      value: answers,
    },
    {
      formula: `${passing}, over rows of unanswerable questions`,
      over: (row) => !row.answerable,
      value: answers,
    },
    {
      formula: `those that are wrong or unsupported, over ${passing}`,
      value: (row) => answers(row) && !offeredRight(row),
      weight: answers,
    },
  ];
  return definitions.map((definition, index) => {
    const [id, title] = CURVES[index] ?? [];
    return defineMetric({
      id: `${id}${toSuffix(step)}`,
      title: `${title}, at a threshold of ${formatStep(step)}`,
      role: 'detail',
      ...definition,
    });
  });
});
