import type { Coordinate, Plot } from '../../claims/exhibits/exhibit.js';
import type { StudyFacts } from '../model/types.js';
import { findClaim, seriesName } from '../words/lookup.js';
import {
  type Datum,
  type Drawing,
  estimateWidth,
  ownColour,
  PERCENT,
  type Scale,
  ticksOver,
  toDomain,
} from './drawing.js';
import { hex, type Tone } from './palette.js';

const TONES: Tone[] = ['series0', 'series1', 'series2', 'series3', 'series4', 'series5'];
// Five shapes against six colours: thirty series before a pair repeats.
const SHAPES = ['circle', 'square', 'triangle-up', 'diamond', 'triangle-down'];

type Point = Datum & { x: number; y: number; series: number };

function chooseScale(axis: 'x' | 'y', plot: Plot, points: Point[], range: Scale['range']): Scale {
  if (plot[axis].unit === 'rate')
    return { domain: [0, 1], range, ticks: [0, 0.25, 0.5, 0.75, 1], label: PERCENT };
  // A result's axis starts at zero. A setting's, such as a threshold's, covers the values that were tried.
  const isResult = plot.diagonal || points.some((point) => point[`${axis}Claim`]);
  const ticks = ticksOver([...(isResult ? [0] : []), ...points.map((point) => point[axis])], 6);
  return { domain: toDomain(ticks), range, ticks, label: 'format(datum.value, ",.6~r")' };
}

const pixel = ({ domain: [least, most], range: [from, to] }: Scale, value: number): number =>
  from + ((value - least) / (most - least)) * (to - from);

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
      };
    }),
  );
}

/** Names each point where there is room beside it. The table names them all. */
function namePoints(drawing: Drawing, points: Point[], x: Scale, y: Scale): void {
  const places = points.map((point) => ({ left: pixel(x, point.x), top: pixel(y, point.y) }));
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
    if (!name || !free) continue;
    taken.push(free);
    drawing.label(name, free.from, free.top, { tone: 'muted', room: width + 20 });
  }
}

export function drawPlot(drawing: Drawing, study: StudyFacts, plot: Plot): void {
  const { narrow, width } = drawing;
  const points = listPoints(study, plot).map((point) => {
    const { tone, shape } = chooseLooks(point.series);
    return { ...point, colour: hex(tone), shape };
  });
  const legend = plot.series.map((series, index) => ({
    label: seriesName(study, series),
    ...chooseLooks(index),
  }));
  const top = (narrow ? drawing.legend(legend, 0, 0) + 8 : 0) + 34;
  if (!narrow)
    for (const [index, entry] of legend.entries()) drawing.legend([entry], 680, top - 10 + index * 24);
  drawing.height = top + (narrow ? 240 : Math.max(340, legend.length * 24));
  const x = chooseScale('x', plot, points, [48, narrow ? width - 18 : 640]);
  const y = chooseScale('y', plot, points, [drawing.height, top]);
  Object.assign(drawing, { x, y });
  drawing.label(plot.y.title, 0, top - 24, { bold: true });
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
      mark: { type: 'line', strokeWidth: 1.5 },
      encoding: { ...position, color: ownColour, detail: { field: 'series' }, order: { field: 'order' } },
      values: plot.lines ? points : [],
    },
    {
      mark: { type: 'point', filled: true, size: points.length > 20 ? 60 : 110, opacity: 1 },
      encoding: { ...position, color: ownColour, shape: { field: 'shape', type: 'nominal', scale: null } },
      values: points,
      audited: 'dot',
    },
  );
  namePoints(drawing, points, x, y);
}
