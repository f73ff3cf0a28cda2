import type { Metric, MetricRow } from '../../editions/1/claims/metric.js';
import type { Exhibit } from './exhibit.js';
import type { KindView } from './kind.js';
import { amount, has, metric, plot } from './parts.js';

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
  const answers = (row: MetricRow): boolean => offered(row) && score(row) >= step / 100;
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
    return metric({
      id: `${id}${toSuffix(step)}`,
      title: `${title}, at a threshold of ${formatStep(step)}`,
      role: 'detail',
      ...definition,
    });
  });
});

export function sweepExhibits(view: KindView): Exhibit[] {
  return view.arms.flatMap((arm) =>
    plot(view, {
      id: `threshold-${arm.id}`,
      title: `What a higher threshold gains and gives up, for ${arm.id}`,
      text: 'Every answer was kept with the score of its evidence, so the same runs show each threshold. Risk has no point where nothing is answered.',
      x: { title: 'Threshold', unit: 'score' },
      y: { title: 'Share', unit: 'rate' },
      lines: true,
      series: CURVES.map(([id, label = '']) => ({
        label,
        points: STEPS.map((step) => ({ x: step / 100, y: `${arm.id}.${id}${toSuffix(step)}` })),
      })),
    }),
  );
}
