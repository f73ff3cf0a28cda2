import type { Claim } from '../../schema/claim.js';
import type { Scale } from './drawing.js';

/** Round ticks that cover these values. */
export function ticksOver(values: number[], most: number): number[] {
  const least = Math.min(...values);
  const span = Math.max(...values) - least || 1;
  const power = 10 ** Math.floor(Math.log10(span / most));
  const step = ([1, 2, 5, 10].find((one) => span / (one * power) <= most) ?? 10) * power;
  const first = Math.floor(least / step + 1e-9);
  const count = Math.ceil((least + span) / step - 1e-9) - first + 1;
  return Array.from({ length: count }, (_, index) => Number(((first + index) * step).toPrecision(6)));
}

export function scaleRates(range: Scale['range']): Scale {
  return { domain: [0, 1], range, ticks: [0, 0.25, 0.5, 0.75, 1], label: 'format(datum.value, ".0%")' };
}

export function scaleTicks(ticks: number[], range: Scale['range'], number = 'datum.value', sign = ''): Scale {
  const label = `datum.value ? format(${number}, "${sign},.6~r") : "0"`;
  return { domain: [ticks[0] ?? 0, ticks.at(-1) ?? 1], range, ticks, label };
}

/** Rates run from 0 to 100%, and a scorer's scores over its whole range, so that no gap looks larger than it is. */
export function chooseScale(claims: Claim[], range: Scale['range']): Scale {
  const isRate = claims.every(({ unit }) => unit === 'rate');
  const isDifference = claims.some(({ against }) => against !== undefined);
  if (isRate && !isDifference) return scaleRates(range);
  const ends = claims.flatMap(({ mean, min, max, lower, upper, floor = 0, range: own = [0] }) => [
    ...[mean, min, max, lower, upper].filter((end) => end !== undefined),
    ...(isDifference ? [floor, -floor] : own),
  ]);
  const number = isRate ? 'datum.value * 100' : undefined;
  return scaleTicks(ticksOver(ends, 5), range, number, isDifference ? '+' : '');
}

export const toPixel = ({ domain: [least, most], range: [from, to] }: Scale, value: number): number =>
  from + ((value - least) / (most - least)) * (to - from);
