import type { Gated } from '../../claims/gate.js';
import { OUTCOME_IDS, OUTCOMES, type Outcome } from '../../schema/outcome.js';
import { differsBetweenRuns } from '../../sealed/outcome-table.js';
import type { StudyFacts } from '../model/types.js';
import { armName, findClaim } from '../words/lookup.js';
import { type Datum, type Drawing, ownColour, px } from './drawing.js';
import { hex } from './palette.js';

const MOST_COLUMNS = 160;
const MOST_CELLS = 1800;
const ROW = 13;

const toHundredths = (pixels: number): number => Math.round(pixels * 100) / 100;

/** By colour, since the SVG joins neighbours that look alike into one path. */
const listShapes = (cells: Datum[]): Datum[] =>
  cells
    .map(({ left, right, top, bottom, colour }) => ({ left, right, top, bottom, colour }))
    .sort((a, b) => Number(`${a.colour}` > `${b.colour}`) - Number(`${a.colour}` < `${b.colour}`));

/** The questions of the grid: all, or as many as fit with those that moved first. Answerable ones stand left. */
export function gridColumns({ roster, slices, measured }: Gated): number[] {
  const [{ indexes }] = slices;
  const runs = measured.reduce((sum, arm) => sum + arm.runs.length, 0);
  const most = Math.max(20, Math.min(MOST_COLUMNS, Math.floor(MOST_CELLS / runs)));
  const moved = new Set(
    indexes.filter((index) => measured.some((arm) => differsBetweenRuns(arm, 'outcomes', index))),
  );
  const shown = [...moved, ...indexes.filter((index) => !moved.has(index))].slice(0, most);
  const side = (index: number): number => (roster.commitments[index]?.answerable ? 0 : 1);
  return shown.sort((a, b) => side(a) - side(b) || a - b);
}

/** A column for each question and a line for each run. Gives its cells, for the download. */
export function drawMoved(drawing: Drawing, study: StudyFacts, gated: Gated, columns: number[]): Datum[] {
  const { narrow, width } = drawing;
  const start = narrow ? 0 : 180;
  const step = Math.min(24, (width - start) / columns.length);
  const gap = step > 8 ? 2 : step > 3.5 ? 1 : 0;
  const cells: Datum[] = [];
  const ticks: Datum[] = [];
  const drawnAs = (arm: string, outcome?: Outcome): Outcome | 'withheld' =>
    outcome && findClaim(study, `${arm}.${outcome}`) ? outcome : 'withheld';
  const key =
    'A column is a question and a line is a run. Columns that changed are in full colour, and underlined.';
  let top = drawing.label(key, 0, 8, { tone: 'muted' }) + 16;

  for (const arm of gated.measured) {
    const name = armName(study, arm.id);
    const named = drawing.label(name, 0, top + 8, { room: narrow ? width : start - 8 });
    top += narrow ? named + 4 : 0;
    for (const [place, index] of columns.entries()) {
      const across = {
        left: toHundredths(start + place * step),
        right: toHundredths(start + (place + 1) * step - gap),
      };
      const moved = differsBetweenRuns(arm, 'outcomes', index);
      for (const [line, { id, table }] of arm.runs.entries()) {
        const outcome = drawnAs(arm.id, table.outcome(index));
        cells.push({
          run: id,
          question: gated.roster.commitments[index]?.key,
          outcome,
          moved,
          ...across,
          top: top + line * ROW,
          bottom: top + (line + 1) * ROW - 2,
          colour: hex(outcome === 'withheld' ? 'floor' : outcome),
        });
      }
      const below = top + arm.runs.length * ROW + 1;
      if (moved) ticks.push({ ...across, top: below, bottom: below + 3, colour: hex('ink') });
    }
    top += Math.max(arm.runs.length * ROW, narrow ? 0 : named) + 20;
  }
  const present = new Set(cells.map(({ outcome }) => outcome));
  const legend = [
    ...OUTCOME_IDS.filter((id) => present.has(id)).map((id) => ({ label: OUTCOMES[id].title, tone: id })),
    ...(present.has('withheld') ? [{ label: 'Answered; the rate is withheld', tone: 'floor' as const }] : []),
  ];
  drawing.height = top + drawing.legend(legend, start, top - 4);
  const encoding = {
    x: px('left'),
    x2: { field: 'right' },
    y: px('top'),
    y2: { field: 'bottom' },
    color: ownColour,
  };
  // Where nothing moved, fading the rows that stayed would fade them all.
  const faded = ticks.length > 0 ? { opacity: 0.35 } : {};
  drawing.layers.push(
    { mark: { type: 'rect', ...faded }, encoding, values: listShapes(cells.filter(({ moved }) => !moved)) },
    {
      mark: { type: 'rect' },
      encoding,
      values: listShapes([...cells.filter(({ moved }) => moved), ...ticks]),
    },
  );
  return cells.map(({ run, question, outcome, moved }) => ({ run, question, outcome, moved }));
}
