import { formatNumber } from '../../claims/format.js';

const MONTHS = 'January February March April May June July August September October November December'.split(
  ' ',
);

/** Times are stored in UTC and shown in UTC, in no locale, so that builds are the same everywhere. */
export const day = (time: string): string =>
  `${Number(time.slice(8, 10))} ${MONTHS[Number(time.slice(5, 7)) - 1]} ${time.slice(0, 4)}`;
export const moment = (time: string): string => `${time.slice(0, 10)} ${time.slice(11, 19)} UTC`;

export function days(times: string[]): string {
  const [first = '', last = ''] = [times.toSorted()[0], times.toSorted().at(-1)];
  return day(first) === day(last) ? day(first) : `${day(first)} to ${day(last)}`;
}

export function size(bytes: number): string {
  if (bytes < 1000) return `${bytes} B`;
  return bytes < 999_500 ? `${formatNumber(bytes / 1000)} kB` : `${formatNumber(bytes / 1e6, 1)} MB`;
}

export const plural = (count: number, one: string, many = `${one}s`): string => (count === 1 ? one : many);
export const counted = (count: number, one: string, many?: string): string =>
  `${count === 0 ? 'no' : formatNumber(count)} ${plural(count, one, many)}`;

export const distinct = <Item>(items: Item[]): Item[] => [...new Set(items)];

export function listed(items: string[], word = 'and'): string {
  return items.length < 2 ? items.join('') : `${items.slice(0, -1).join(', ')} ${word} ${items.at(-1)}`;
}

/** On one line, and no longer than this. */
export function shortened(text: string, most: number): string {
  const spaced = text
    .slice(0, most * 4)
    .replace(/\s+/g, ' ')
    .trim();
  if (text.length <= most) return spaced;
  const letters = [...spaced];
  return letters.length <= most && text.length <= most * 4
    ? spaced
    : `${letters
        .slice(0, most - 1)
        .join('')
        .trimEnd()}…`;
}

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export const writeSentence = (text: string): string => capitalised(/[.?!]$/.test(text) ? text : `${text}.`);
