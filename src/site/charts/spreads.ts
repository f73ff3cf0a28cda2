import type { Mark } from '../../audit/site/markup.js';
import type { Claim } from '../../schema/claim.js';
import { OUTCOME_IDS } from '../../schema/outcome.js';
import { nameTwin } from '../words/review.js';
import {
  type Datum,
  type Drawing,
  ownColour,
  PERCENT,
  px,
  type Scale,
  ticksOver,
  toDomain,
} from './drawing.js';
import { hex } from './palette.js';

export interface Block {
  heading: string;
  rows: { label: string; claim: Claim }[];
}

const COLUMNS = {
  own: [
    ['Mean', 'mean', 636],
    ['Band', 'band', 766],
    ['Interval', 'interval', 896],
  ],
  difference: [
    ['Difference', 'mean', 676],
    ['Noise floor', 'floor', 786],
    ['Verdict', 'verdict', 896],
  ],
} as const;

function chooseScale(claims: Claim[], isDifference: boolean, range: Scale['range']): Scale {
  const isRate = claims.every(({ unit }) => unit === 'rate');
  if (isRate && !isDifference)
    return { domain: [0, 1], range, ticks: [0, 0.25, 0.5, 0.75, 1], label: PERCENT };
  const ends = claims.flatMap(({ mean, min, max, lower, upper }) => [
    mean,
    min ?? 0,
    max ?? 0,
    lower ?? 0,
    upper ?? 0,
  ]);
  const floors = isDifference ? claims.flatMap(({ floor = 0 }) => [floor, -floor]) : [];
  const ticks = ticksOver([0, ...ends, ...floors], 5);
  const number = `format(datum.value${isRate ? ' * 100' : ''}, "${isDifference ? '+' : ''},.6~r")`;
  return { domain: toDomain(ticks), range, ticks, label: `datum.value ? ${number} : "0"` };
}

/** A dot for each mean, a thick line for its band or its noise floor, and a thin one for its interval. */
export function drawSpreads(drawing: Drawing, blocks: Block[]): void {
  const { narrow, width } = drawing;
  const claims = blocks.flatMap(({ rows }) => rows.map(({ claim }) => claim));
  const isDifference = claims.some(({ against }) => against !== undefined);
  const columns = COLUMNS[isDifference ? 'difference' : 'own'];
  const scale = chooseScale(claims, isDifference, narrow ? [16, width - 18] : [230, 556]);
  drawing.x = scale;
  const marks: Datum[] = [];
  const grid: Datum[] = [];
  let top = 0;

  for (const [index, { heading, rows }] of blocks.entries()) {
    top += index > 0 ? 14 : 0;
    drawing.label(heading, 0, top + 10, { bold: true, room: narrow ? width : 570 });
    if (!narrow && index === 0) {
      for (const [title, , right] of columns)
        drawing.label(title, right, 10, { align: 'right', tone: 'muted', room: 120 });
    }
    top += 24;
    for (const { label, claim } of rows) {
      const { mean, min, max, lower, upper, floor = 0, verdict } = claim;
      const line = top + (narrow ? 10 : 14);
      const tone = verdict === 'within-noise' ? 'muted' : 'ink';
      drawing.label(label, 0, line, { room: narrow ? (isDifference ? 160 : 260) : 220 });
      if (!narrow)
        for (const [, part, right] of columns)
          drawing.value(claim, part, right, line, {
            tone: part === 'mean' || part === 'verdict' ? tone : 'muted',
          });
      else drawing.value(claim, 'mean', isDifference ? width - 80 : width, line, { tone });
      if (narrow) drawing.value(claim, 'verdict', width, line, { tone });
      const middle = narrow ? top + 28 : line;
      const own = OUTCOME_IDS.find((id) => id === nameTwin(claim)) ?? 'ink';
      marks.push({
        claim: drawing.reference(claim),
        mean,
        min,
        max,
        lower,
        upper,
        verdict,
        top: middle,
        floorFrom: isDifference ? -floor : undefined,
        floorTo: isDifference ? floor : undefined,
        colour: hex(isDifference ? tone : own),
      });
      const reach = narrow ? 7 : 14;
      for (const at of scale.ticks) {
        const colour = hex(isDifference && at === 0 ? 'muted' : 'rule');
        const last = narrow
          ? undefined
          : grid.findLast((one) => one.at === at && one.bottom === middle - reach);
        if (last) last.bottom = middle + reach;
        else grid.push({ at, top: middle - reach, bottom: middle + reach, colour });
      }
      top += narrow ? 42 : 28;
    }
  }

  const span = (from: string, to: string, mark: Record<string, unknown>, audited?: Mark): void => {
    const colour = audited ? { color: ownColour } : {};
    const encoding = { x: drawing.along(from), x2: { field: to }, y: px('top'), ...colour };
    const values = marks.filter((datum) => datum[from] !== undefined);
    drawing.layers.push({ mark: { type: 'rule', ...mark }, encoding, values, audited });
  };
  const dots = (hollow: boolean): void => {
    const mark = hollow
      ? { fill: hex('paper'), strokeWidth: 1.5 }
      : { filled: true, stroke: hex('paper'), strokeWidth: 1 };
    drawing.layers.push({
      mark: { type: 'point', size: hollow ? 70 : 120, opacity: 1, ...mark },
      encoding: { x: drawing.along('mean'), y: px('top'), color: ownColour },
      values: marks.filter(({ verdict }) => (verdict === 'within-noise') === hollow),
      audited: 'dot',
    });
  };
  span('floorFrom', 'floorTo', { strokeWidth: 14, color: hex('floor') });
  drawing.layers.push({
    mark: { type: 'rule' },
    encoding: { x: drawing.along('at'), y: px('top'), y2: { field: 'bottom' }, color: ownColour },
    values: grid,
  });
  span('lower', 'upper', { strokeWidth: 1.5 }, 'interval');
  span('min', 'max', { strokeWidth: 6 }, 'band');
  dots(true);
  dots(false);
  drawing.height = top - (narrow ? 6 : 0);
}
