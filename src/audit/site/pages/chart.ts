import type { Claim } from '../../../schema/claim.js';
import { BAR_GAP, MARKS, MARKUP, type Mark, ROUNDING } from '../markup.js';
import { type Axis, readExtent, readNumbers, readShift } from './geometry.js';
import { attribute, collectText, type Element, squeezed } from './tree.js';

const AXES: Axis[] = ['x', 'y'];

/** Where a value belongs along each axis, in the coordinates of the element at hand. */
export type Scales = Partial<Record<Axis, (value: number) => number>>;

export interface Misplaced {
  what: string;
  expected: string;
  found: string;
}

/** The scales for an element's own shape and for its children. */
export function readScales(element: Element, outer: Scales): Scales {
  const scales: Scales = {};
  for (const axis of AXES) {
    const declared = attribute(element, MARKUP.scale[axis]);
    const inherited = outer[axis];
    if (declared !== undefined) {
      const [least = 0, most = 0, from = 0, to = 0] = readNumbers(declared);
      scales[axis] = (value) => from + ((value - least) / (most - least)) * (to - from);
    } else if (inherited) {
      const shift = readShift(element)[axis];
      scales[axis] = (value) => inherited(value) - shift;
    }
  }
  return scales;
}

const near = (a: number, b: number): boolean => Math.abs(a - b) <= ROUNDING;
const pixels = (...values: number[]): string => `${values.map((value) => value.toFixed(1)).join(' to ')} px`;

function misplaced(mark: Mark, claim: Claim, scale: (value: number) => number, [from, to]: [number, number]) {
  if (mark === 'bar') {
    const length = Math.abs(scale(claim.mean) - scale(0));
    const fits = to - from <= length + ROUNDING && to - from >= length - BAR_GAP - ROUNDING;
    return fits ? undefined : { expected: `a length of ${pixels(length)}`, found: pixels(to - from) };
  }
  if (mark === 'dot') {
    const [place, centre] = [scale(claim.mean), (from + to) / 2];
    return near(place, centre) ? undefined : { expected: pixels(place), found: pixels(centre) };
  }
  const ends = (mark === 'band' ? [claim.min, claim.max] : [claim.lower, claim.upper]).map((end) =>
    scale(end ?? Number.NaN),
  );
  const [least, most] = [Math.min(...ends), Math.max(...ends)];
  return near(least, from) && near(most, to)
    ? undefined
    : { expected: pixels(least, most), found: pixels(from, to) };
}

/** Holds a mark to the claims that it names. */
export function checkMark(
  element: Element,
  scales: Scales,
  claimOf: (reference: string) => Claim | undefined,
): Misplaced | undefined {
  const named = attribute(element, MARKUP.mark);
  const mark = MARKS.find((one) => one === named);
  const axes = AXES.filter((axis) => attribute(element, MARKUP.along[axis]) !== undefined);
  if (!mark || axes.length === 0) {
    return {
      what: 'A mark of a chart names no claim.',
      expected: `a ${MARKS.join(', ')} of a claim`,
      found: named ?? '',
    };
  }
  for (const axis of axes) {
    const reference = attribute(element, MARKUP.along[axis]) ?? '';
    const claim = claimOf(reference);
    const scale = scales[axis];
    if (!claim || !scale) {
      const found = claim ? 'no scale' : 'no such claim';
      return { what: `A chart draws ${reference}.`, expected: 'a published claim on a scale', found };
    }
    const values = misplaced(mark, claim, scale, readExtent(element, axis));
    if (values) return { what: `The ${mark} of ${reference} is not drawn at the claim's value.`, ...values };
  }
  return undefined;
}

/** A label ties the scale to what a reader sees, so that stretching marks and scale together shows. */
export function checkLabel(element: Element, axis: Axis, scales: Scales): Misplaced | undefined {
  const label = squeezed(collectText(element));
  const [value = Number.NaN] = readNumbers(label.replace('−', '-').replaceAll(',', ''));
  const [place] = readExtent(element, axis);
  // A difference of rates is labelled in points, with or without the word.
  const readings = label.includes('%') ? [value / 100] : [value, value / 100];
  const places = readings.map((reading) => scales[axis]?.(reading) ?? Number.NaN);
  // A label beside a vertical axis is set by its baseline.
  const slack = axis === 'y' ? 6 : 2;
  if (places.some((one) => Math.abs(one - place) <= slack)) return undefined;
  const what = `The axis label "${label}" does not stand where the chart's scale puts it.`;
  return { what, expected: pixels(places[0] ?? Number.NaN), found: pixels(place) };
}
