import type { Exhibit } from './exhibit.js';
import type { KindView } from './kind.js';
import { listEndings, plot } from './parts.js';

const CURVES = [
  ['answerable_answered', 'Answerable answered'],
  ['invented', 'Unanswerable answered'],
  ['risk', 'Risk'],
];

export function sweepExhibits(view: KindView): Exhibit[] {
  return view.arms.flatMap((arm) =>
    plot(view, {
      id: `threshold-${arm.id}`,
      title: `What a higher threshold gains and gives up, for ${view.nameArm(arm.id)}`,
      text:
        'Every answer was kept with the score of its evidence, so the same runs show each threshold. ' +
        'Risk has no point where nothing is answered.',
      x: { title: 'Threshold', unit: 'score' },
      y: { title: 'Share', unit: 'rate' },
      lines: true,
      thresholdOf: arm.id,
      series: CURVES.map(([id, label = '']) => ({
        label,
        points: listEndings(view, 'risk_at_').map((step) => ({
          x: Number(step) / 100,
          y: `${arm.id}.${id}_at_${step}`,
        })),
      })),
    }),
  );
}
