import type { Coordinate, Plot } from '../../claims/exhibits/exhibit.js';
import type { StudyFacts } from '../model/types.js';
import { cleanRuns, findClaim, seriesName } from '../words/lookup.js';
import { type Datum, type Drawing, type KeyEntry, ownColour, ownShape, px, type Scale } from './drawing.js';
import { SHAPES as KEY_SHAPES } from './looks.js';
import { hex, type Tone } from './palette.js';
import { scaleRates, scaleTicks, ticksOver, toPixel } from './scales.js';
import { estimateWidth } from './text.js';

const TONES: Tone[] = ['series0', 'series1', 'series2', 'series3', 'series4', 'series5'];
// Five shapes against six colours: thirty series before a pair repeats.
const SHAPES = ['circle', 'square', 'triangle-up', 'diamond', 'triangle-down'];

const LONGEST_NAME = 240;
/** Areas, in square pixels. */
const SIZES = { least: 16, most: 520 };

type Point = Datum & { x: number; y: number; series: number };

function chooseScale(
  axis: 'x' | 'y',
  plot: Plot,
  points: Point[],
  range: Scale['range'],
  marked?: number,
): Scale {
  if (plot[axis].unit === 'rate') return scaleRates(range);
  // A result's axis starts at zero. A setting's, such as a threshold's, covers the values that were tried.
  const isResult = plot.diagonal || points.some((point) => point[`${axis}Claim`]);
  const values = [isResult ? 0 : undefined, marked, ...points.map((point) => point[axis])];
  return scaleTicks(
    ticksOver(
      values.filter((value) => value !== undefined),
      6,
    ),
    range,
  );
}

const chooseLooks = (index: number) => ({
  tone: TONES[index % TONES.length] ?? 'ink',
  shape: SHAPES[index % SHAPES.length],
});

/** A point whose claim is not published is left out. */
export function listPoints(study: StudyFacts, plot: Plot): Point[] {
  const value = (one: Coordinate): number | undefined =>
    typeof one === 'number' ? one : findClaim(study, one)?.mean;
  const reference = (one: Coordinate): string | undefined =>
    typeof one === 'string' ? `${study.id}/${one}` : undefined;
  return plot.series.flatMap(({ points }, series) =>
    points.flatMap((point, order) => {
      const [x, y] = [value(point.x), value(point.y)];
      if (x === undefined || y === undefined) return [];
      return {
        series,
        order,
        name: point.label,
        x,
        y,
        xClaim: reference(point.x),
        yClaim: reference(point.y),
        answers: plot.sized ? findClaim(study, `${point.y}`)?.of : undefined,
      };
    }),
  );
}

/** Names each point where there is room beside it. The table names them all. */
function namePoints(drawing: Drawing, points: Point[], x: Scale, y: Scale): void {
  const places = points.map((point) => ({ left: toPixel(x, point.x), top: toPixel(y, point.y) }));
  const taken = places.map(({ left, top }) => ({ from: left - 5, to: left + 5, top }));
  for (const [index, { left, top }] of places.entries()) {
    const name = String(points[index]?.name ?? '');
    const width = estimateWidth(name, drawing.fontSize);
    const options = [12, -12, 0].flatMap((down) =>
      [left + 9, left - 9 - width].map((from) => ({ from, to: from + width, top: top + down })),
    );
    const free = options.find(
      (box) =>
        box.from > x.range[0] &&
        box.to < drawing.width &&
        box.top < y.range[0] - 6 &&
        taken.every(
          (other) => other.to < box.from || other.from > box.to || Math.abs(other.top - box.top) > 13,
        ),
    );
    // A long name would seem to belong to some other point.
    if (!name || !free || width > LONGEST_NAME) continue;
    taken.push(free);
    drawing.label(name, free.from, free.top, { tone: 'muted', room: width + 20 });
  }
}

/** Known only where the arm's settings are public. */
function findThreshold(study: StudyFacts, { thresholdOf }: Plot): number | undefined {
  const arm = study.arms.find(({ id }) => id === thresholdOf);
  return arm && cleanRuns(arm)[0]?.settings?.gate?.threshold;
}

function stylePoints(points: Point[]): Point[] {
  const most = Math.max(...points.map(({ answers = 0 }) => Number(answers)));
  const usual = points.length > 20 ? 60 : 110;
  return points.map((point) => {
    const { tone, shape } = chooseLooks(point.series);
    const size = most > 0 ? Math.max(SIZES.least, (SIZES.most * Number(point.answers)) / most) : usual;
    return { ...point, colour: hex(tone), shape, size };
  });
}

function listKey(study: StudyFacts, plot: Plot, threshold: number | undefined): KeyEntry[] {
  const notes: [unknown, string, string][] = [
    [plot.sized, 'A larger point has more answers', KEY_SHAPES.ring],
    [threshold !== undefined, `The threshold in use, ${threshold}`, KEY_SHAPES.upright],
  ];
  return [
    ...plot.series.map((series, index) => ({ label: seriesName(study, series), ...chooseLooks(index) })),
    ...notes.flatMap(([holds, label, shape]) => (holds ? { label, shape, tone: 'ink' as const } : [])),
  ];
}

export function drawPlot(drawing: Drawing, study: StudyFacts, plot: Plot): void {
  const { narrow, width } = drawing;
  const points = stylePoints(listPoints(study, plot));
  const threshold = findThreshold(study, plot);
  const key = drawing.legend(listKey(study, plot, threshold), 0, 0);
  const top = key + drawing.label(plot.y.title, 0, key + 20, { bold: true }) + 28;
  drawing.height = top + (narrow ? 240 : 340);
  const x = chooseScale('x', plot, points, [drawing.margin, width - 24], threshold);
  const y = chooseScale('y', plot, points, [drawing.height, top]);
  Object.assign(drawing, { x, y });
  drawing.label(plot.x.title, x.range[1], drawing.height + 42, {
    bold: true,
    align: 'right',
    room: x.range[1],
  });

  const [[left, right], [bottom, peak]] = [x.domain, y.domain];
  const corner = Math.min(right, peak);
  const position = { x: drawing.along('x'), y: drawing.along('y') };
  const rules = { ...position, x2: { field: 'x2' }, y2: { field: 'y2' } };
  drawing.layers.push(
    {
      mark: { type: 'rule', color: hex('rule') },
      encoding: rules,
      values: [
        ...x.ticks.map((at) => ({ x: at, x2: at, y: bottom, y2: peak })),
        ...y.ticks.map((at) => ({ x: left, x2: right, y: at, y2: at })),
      ],
    },
    {
      mark: { type: 'rule', color: hex('muted'), strokeDash: [4, 4] },
      encoding: rules,
      values: plot.diagonal ? [{ x: 0, y: 0, x2: corner, y2: corner }] : [],
    },
    {
      mark: { type: 'rule', color: hex('ink'), strokeWidth: 1.5 },
      encoding: rules,
      values: threshold === undefined ? [] : [{ x: threshold, x2: threshold, y: bottom, y2: peak }],
    },
    {
      mark: { type: 'line', strokeWidth: 1.5 },
      encoding: { ...position, color: ownColour, detail: { field: 'series' }, order: { field: 'order' } },
      values: plot.lines ? points : [],
    },
    {
      mark: { type: 'point', filled: true, opacity: 1 },
      encoding: { ...position, color: ownColour, shape: ownShape, size: px('size') },
      values: points,
      audited: 'dot',
    },
  );
  namePoints(drawing, points, x, y);
}
