import type { Exhibit } from './exhibit.js';
import type { KindView } from './kind.js';
import { armGrid, listEndings, plot } from './parts.js';

export function confidenceExhibits(view: KindView): Exhibit[] {
  const heading = {
    id: 'brier',
    title: 'How far stated confidence is from the truth',
    text:
      'The Brier score is the mean squared gap between an answer’s confidence and whether it was right. ' +
      'Lower is better. Declines are left out.',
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
      sized: true,
      series: view.arms.map(({ id }) => ({
        label: id,
        arm: id,
        points: listEndings(view, 'confidence_').map((edge) => ({
          x: `${id}.confidence_${edge}`,
          y: `${id}.right_at_${edge}`,
        })),
      })),
    }),
    ...armGrid(view, heading, [
      ['Brier score', 'brier', 'mean'],
      ['95% interval', 'brier', 'interval'],
      ['Answers with a confidence', 'brier', 'of'],
    ]),
  ];
}
