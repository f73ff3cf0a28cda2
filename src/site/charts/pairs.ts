import { judgeDifference } from '../../editions/comparing.js';
import type { StudyFacts } from '../model/types.js';
import { findGap, type Standing } from '../words/ranking.js';
import { type Datum, type Drawing, ownColour, px } from './drawing.js';
import { VERDICT_LOOKS } from './looks.js';
import { hex, type Tone } from './palette.js';

const KEY = {
  better: { label: 'The row is better than the column', tone: VERDICT_LOOKS.better.tone },
  noise: { label: 'They cannot be told apart', tone: 'floor' },
  worse: { label: 'The row is worse', tone: 'wrong' },
} satisfies Record<string, { label: string; tone: Tone }>;

function judgePair(study: StudyFacts, row: Standing, column: Standing): keyof typeof KEY | undefined {
  const gap = findGap(study, row.claim, column.claim);
  const judged = gap && (judgeDifference(gap) ?? 'noise');
  if (judged === undefined || judged === 'noise' || gap?.arm === row.claim.arm) return judged;
  return judged === 'better' ? 'worse' : 'better';
}

/** Every arm against every other, in the order of the leaderboard. Gives its cells, for the download. */
export function drawPairs(drawing: Drawing, study: StudyFacts, standings: Standing[]): Datum[] {
  const { narrow, width, lineHeight } = drawing;
  const start = narrow ? 0 : 300;
  const step = Math.min(narrow ? 64 : 48, (width - start - 8) / standings.length);
  const blocks: Datum[] = [];
  const cells: Datum[] = [];
  let top = drawing.legend(Object.values(KEY), 0, 0) + 12;
  const every = step >= 22 ? 1 : step >= 5 ? 5 : 25;
  for (let place = 1; place <= standings.length; place += every) {
    const lettering = { align: 'center', tone: 'muted', room: 40 } as const;
    drawing.label(`${place}`, Math.max(4, start + (place - 0.5) * step), top + 8, lettering);
  }
  top += 20;

  for (const [index, row] of standings.entries()) {
    const height = drawing.label(`${index + 1}. ${row.name}`, 0, top + 9, {
      room: narrow ? width : start - 8,
    });
    const place = narrow
      ? { top: top + height + 2, bottom: top + height + 12 }
      : { top, bottom: top + lineHeight };
    let last: Datum | undefined;
    for (const [at, column] of standings.entries()) {
      const judged = at === index ? undefined : judgePair(study, row, column);
      const colour = judged && hex(KEY[judged].tone);
      const right = start + (at + 1) * step;
      if (judged) cells.push({ arm: row.claim.arm, against: column.claim.arm, is: judged });
      // Neighbours of one colour are one block, or 45 arms would take 2,000 shapes.
      if (last && last.colour === colour) last.right = right;
      else {
        last = { left: right - step, right, ...place, colour };
        if (colour) blocks.push(last);
      }
    }
    top += height + (narrow ? 18 : 2);
  }
  const encoding = { x: px('left'), x2: { field: 'right' }, y: px('top'), y2: { field: 'bottom' } };
  drawing.layers.push({
    mark: { type: 'rect' },
    encoding: { ...encoding, color: ownColour },
    values: blocks,
  });
  drawing.height = top;
  return cells;
}
