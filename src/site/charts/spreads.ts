import type { Mark } from '../../audit/site/markup.js';
import { judgeDifference } from '../../editions/comparing.js';
import type { Claim } from '../../schema/claim.js';
import { isUnsettled } from '../words/finding.js';
import { type Datum, type Drawing, ownColour, ownShape, px, type Scale } from './drawing.js';
import { chooseLook, listKey } from './looks.js';
import { hex } from './palette.js';
import { chooseScale } from './scales.js';

export interface Row {
  label: string;
  claim: Claim;
  /** In a leaderboard, which then gives ranks in place of bands. */
  rank?: Claim;
}

export interface Block {
  heading: string;
  rows: Row[];
}

const LABEL_ROOM = 220;
const PLOT: Scale['range'] = [240, 556];
const RIGHTS = [656, 776, 896];
const COLUMNS = {
  own: { Mean: 'mean', Band: 'band', Interval: 'interval' },
  difference: { Difference: 'mean', 'Noise floor': 'floor', Verdict: 'verdict' },
  rank: { Mean: 'mean', Interval: 'interval', Rank: 'full' },
};

function writeVerdict(drawing: Drawing, claim: Claim, line: number): void {
  const judged = judgeDifference(claim);
  const tone = claim.verdict === 'real' ? 'ink' : 'muted';
  drawing.value(claim, 'verdict', drawing.width, line, { tone });
  const right = drawing.width - drawing.fontSize * 2.1;
  if (judged) drawing.label(`${judged},`, right, line, { align: 'right', bold: true, room: 80 });
}

/** A row's name and numbers. Gives the line that its marks stand on, and where the next row begins. */
function writeRow(drawing: Drawing, row: Row, parts: string[], top: number): [middle: number, next: number] {
  const { label, claim, rank } = row;
  const { narrow, width, lineHeight } = drawing;
  const tone = claim.verdict === 'within-noise' ? 'muted' : 'ink';
  const last = claim.verdict ? 84 : rank ? 96 : 0;
  const room = narrow ? width - last - (claim.verdict ? 84 : 56) : LABEL_ROOM;
  const name = isUnsettled(claim) ? `${label} (some replies unusable)` : label;
  const line = top + (narrow ? 10 : 14);
  const extra = drawing.label(name, 0, line, { room }) - lineHeight;
  const middle = narrow ? top + extra + 28 : line + extra / 2;
  const level = narrow ? line : middle;
  for (const [index, part] of parts.entries()) {
    const right = narrow ? width - (part === 'mean' ? last : 0) : (RIGHTS[index] ?? width);
    if (part === 'verdict') writeVerdict(drawing, claim, level);
    else if (part === 'mean') drawing.value(claim, part, right, level, { tone });
    else if (part === 'full') drawing.value(rank ?? claim, part, right, level, { tone: 'muted' });
    else if (!narrow) drawing.value(claim, part, right, level, { tone: 'muted' });
  }
  return [middle, top + extra + (narrow ? 42 : 28)];
}

function addMarks(drawing: Drawing, marks: Datum[], grid: Datum[]): void {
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
      encoding: { x: drawing.along('mean'), y: px('top'), color: ownColour, shape: ownShape },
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
}

/** A dot for each mean, a thick line for its band or its noise floor, and a thin one for its interval. */
export function drawSpreads(drawing: Drawing, blocks: Block[]): void {
  const { narrow, width } = drawing;
  const rows = blocks.flatMap((block) => block.rows);
  const claims = rows.map(({ claim }) => claim);
  const isDifference = claims.some(({ against }) => against !== undefined);
  const columns = COLUMNS[isDifference ? 'difference' : rows[0]?.rank ? 'rank' : 'own'];
  const scale = chooseScale(claims, narrow ? [16, width - 18] : PLOT);
  drawing.x = scale;
  const marks: Datum[] = [];
  const grid: Datum[] = [];
  let top = drawing.legend(listKey(rows), 0, 0);

  for (const [index, block] of blocks.entries()) {
    top += 14;
    const isRanked = narrow && columns === COLUMNS.rank;
    const titles = index > 0 ? [] : isRanked ? ['Rank'] : narrow ? [] : Object.keys(columns);
    for (const [at, title] of titles.entries()) {
      const right = narrow ? width : (RIGHTS[at] ?? width);
      drawing.label(title, right, top + 10, { align: 'right', tone: 'muted', room: 120 });
    }
    const room = narrow ? width - (isRanked ? 48 : 0) : PLOT[1];
    top += drawing.label(block.heading, 0, top + 10, { bold: true, room }) + 6;
    for (const row of block.rows) {
      const [middle, next] = writeRow(drawing, row, Object.values(columns), top);
      const { mean, min, max, lower, upper, floor = 0, verdict } = row.claim;
      const { tone, shape } = chooseLook(row);
      marks.push({
        claim: drawing.reference(row.claim),
        mean,
        min,
        max,
        lower,
        upper,
        verdict,
        top: middle,
        floorFrom: isDifference ? -floor : undefined,
        floorTo: isDifference ? floor : undefined,
        colour: hex(tone),
        shape,
      });
      const [from, to] = narrow ? [middle - 7, middle + 7] : [top, next];
      for (const at of scale.ticks) {
        const colour = hex(isDifference && at === 0 ? 'muted' : 'rule');
        const above = grid.findLast((one) => one.at === at && one.bottom === from);
        if (above) above.bottom = to;
        else grid.push({ at, top: from, bottom: to, colour });
      }
      top = next;
    }
  }
  addMarks(drawing, marks, grid);
  drawing.height = top - (narrow ? 6 : 0);
}
