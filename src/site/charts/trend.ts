import type { SeriesReport } from '../../claims/report.js';
import type { Claim } from '../../schema/claim.js';
import { OUTCOMES } from '../../schema/outcome.js';
import type { StudyFacts } from '../model/types.js';
import { findClaim } from '../words/lookup.js';
import { type Datum, type Drawing, ownColour, ownShape, px } from './drawing.js';
import { chooseTone, SHAPES } from './looks.js';
import { hex, type Tone } from './palette.js';
import { chooseScale } from './scales.js';

const MOST_POINTS = { wide: 8, narrow: 4 };
const DOTS = ['circle', 'square', 'diamond'];
/** Measures stand this far apart, so that their intervals do not hide each other. */
const DODGE = 10;

/** Each series' claim of one metric, where it has one. */
export const listTrend = (study: StudyFacts, series: SeriesReport[], metric: string): (Claim | undefined)[] =>
  series.map(({ name }) => findClaim(study, `${name}.${metric}`));

function addMarks(drawing: Drawing, points: Datum[], grid: Datum[]): void {
  const place = { x: px('left'), y: drawing.along('y') };
  const range = { x: px('left'), y: drawing.along('from'), y2: { field: 'to' }, color: ownColour };
  drawing.layers.push(
    {
      mark: { type: 'rule', color: hex('rule') },
      encoding: { ...place, x2: { field: 'right' } },
      values: grid,
    },
    {
      mark: { type: 'line', strokeWidth: 1.5 },
      encoding: { ...place, color: ownColour, detail: { field: 'line' } },
      values: points,
    },
    {
      mark: { type: 'rule', strokeWidth: 1.5 },
      encoding: range,
      values: points.filter(({ from }) => from !== undefined),
      audited: 'interval',
    },
    {
      mark: { type: 'point', filled: true, size: 110, opacity: 1, stroke: hex('paper'), strokeWidth: 1 },
      encoding: { ...place, color: ownColour, shape: ownShape },
      values: points,
      audited: 'dot',
    },
  );
}

/** A line for each metric through an arm's latest series, with each point's interval, and its value below. */
export function drawTrend(drawing: Drawing, study: StudyFacts, all: SeriesReport[], metrics: string[]): void {
  const { narrow, width, lineHeight } = drawing;
  const series = all.slice(-MOST_POINTS[narrow ? 'narrow' : 'wide']);
  const spare: Tone[] = ['series0', 'series3'];
  const lines = metrics.map((metric, index) => {
    const claims = listTrend(study, series, metric);
    const own = claims.find((claim) => claim !== undefined);
    const tone: Tone = own && metric in OUTCOMES ? chooseTone(own) : (spare.shift() ?? 'ink');
    return { claims, label: own?.title ?? metric, tone, shape: DOTS[index % DOTS.length] };
  });
  const interval = { label: '95% interval', tone: 'ink', shape: SHAPES.upright } as const;
  const top = drawing.legend([...lines, interval], 0, 0) + 24;
  const bottom = top + (narrow ? 180 : 240);
  const claims = lines.flatMap((line) => line.claims.filter((claim) => claim !== undefined));
  drawing.y = chooseScale(claims, [bottom, top]);
  const step = (width - drawing.margin) / series.length;
  const locate = (index: number): number => Math.round(drawing.margin + (index + 0.5) * step);
  const centred = { align: 'center', room: step } as const;

  for (const [index, { series: number, sealedAt }] of series.entries()) {
    drawing.label(`Series ${number}`, locate(index), bottom + 20, { ...centred, bold: true });
    drawing.label(sealedAt.slice(0, 10), locate(index), bottom + 20 + lineHeight, {
      ...centred,
      tone: 'muted',
    });
  }
  const points: Datum[] = [];
  for (const [row, { claims: own, tone, shape }] of lines.entries()) {
    const level = bottom + 28 + (2 + row) * lineHeight + row * 2;
    drawing.legend([{ label: '', tone, shape }], drawing.margin - 22, level - 10);
    for (const [index, claim] of own.entries()) {
      if (!claim) continue;
      drawing.value(claim, 'mean', locate(index), level, { align: 'center' });
      points.push({
        yClaim: drawing.reference(claim),
        y: claim.mean,
        from: claim.lower,
        to: claim.upper,
        left: locate(index) + (row - (lines.length - 1) / 2) * DODGE,
        // A series that was graded otherwise is joined to none.
        line: series[index]?.isComparable ? `${row}` : `${row} ${index}`,
        colour: hex(tone),
        shape,
      });
    }
    drawing.height = level + 12;
  }
  addMarks(
    drawing,
    points,
    drawing.y.ticks.map((y) => ({ y, left: drawing.margin, right: width })),
  );
}
