import { attribute, type Element } from './tree.js';

export type Axis = 'x' | 'y';
export type Point = Record<Axis, number>;

const NUMBER = /[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?/gi;
export const readNumbers = (text: string): number[] => (text.match(NUMBER) ?? []).map(Number);

/** How far an element is moved. NaN for any transform but a translation, so that no mark under it fits. */
export function readShift(element: Element): Point {
  const transform = attribute(element, 'transform')?.trim();
  if (!transform) return { x: 0, y: 0 };
  const allowed =
    element.tagName === 'text' ? /^translate\(([^()]*)\)( rotate\([^()]*\))?$/ : /^translate\(([^()]*)\)$/;
  const moved = allowed.exec(transform)?.[1];
  if (moved === undefined) return { x: Number.NaN, y: Number.NaN };
  const [x = 0, y = 0] = readNumbers(moved);
  return { x, y };
}

const ARGUMENTS: Record<string, number> = { m: 2, l: 2, t: 2, h: 1, v: 1, s: 4, q: 4, c: 6, a: 7 };

/** Where each of a path's segments ends, along one axis. */
function readStops(path: string, axis: Axis): number[] {
  const stops: number[] = [];
  for (const [, command = '', rest = ''] of path.matchAll(/([mlthvsqca])([^mlthvsqcaz]*)/gi)) {
    const name = command.toLowerCase();
    if (name === (axis === 'x' ? 'v' : 'h')) continue;
    const size = ARGUMENTS[name] ?? 1;
    const numbers = readNumbers(rest);
    for (let end = size; end <= numbers.length; end += size) {
      const value = numbers[size > 1 && axis === 'x' ? end - 2 : end - 1] ?? 0;
      stops.push(command === name ? (stops.at(-1) ?? 0) + value : value);
    }
  }
  return stops;
}

/** The least and greatest coordinate of a shape, before its transform. */
export function readExtent(element: Element, axis: Axis): [number, number] {
  const at = (name: string): number => Number(attribute(element, name) ?? 0);
  const byShape: Record<string, () => number[]> = {
    rect: () => [at(axis), at(axis) + at(axis === 'x' ? 'width' : 'height')],
    line: () => [at(`${axis}1`), at(`${axis}2`)],
    circle: () => [at(`c${axis}`)],
    text: () => [at(axis)],
    path: () => readStops(attribute(element, 'd') ?? '', axis),
  };
  const stops = Object.hasOwn(byShape, element.tagName) ? (byShape[element.tagName]?.() ?? []) : [];
  const sorted = Float64Array.from(stops).sort();
  return [sorted[0] ?? Number.NaN, sorted.at(-1) ?? Number.NaN];
}
