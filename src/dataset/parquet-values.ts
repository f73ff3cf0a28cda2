import type { SchemaElement, SchemaTree } from 'hyparquet';
import { isListLike, isMapLike } from 'hyparquet/src/schema.js';
import type { Cell } from './table.js';

export type Convert = (value: unknown) => Cell;

function plain(value: unknown): Cell {
  if (typeof value === 'string' || typeof value === 'boolean') return value;
  if (value === null || value === undefined) return null;
  if (typeof value === 'number')
    return Number.isFinite(value) ? value : Number.isNaN(value) ? null : String(value);
  if (typeof value === 'bigint') return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  if (value instanceof Date) return value.toISOString().replace(/T00:00:00\.000Z$|\.000(?=Z$)/, '');
  if (value instanceof Uint8Array) return Buffer.from(value).toString('base64');
  if (Array.isArray(value) || ArrayBuffer.isView(value)) return Array.from(value as unknown[], plain);
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, plain(inner)]));
}

/** 110 at scale 2 is 1.10. */
function decimalText(value: unknown, scale: number): Cell {
  if (value === null || value === undefined) return null;
  const unscaled =
    value instanceof Uint8Array
      ? BigInt.asIntN(value.length * 8, BigInt(`0x0${Buffer.from(value).toString('hex')}`))
      : BigInt(value as number | bigint);
  const digits = String(unscaled < 0n ? -unscaled : unscaled).padStart(scale + 1, '0');
  return `${unscaled < 0n ? '-' : ''}${scale > 0 ? `${digits.slice(0, -scale)}.${digits.slice(-scale)}` : digits}`;
}

/** A 32-bit 1.1 is 1.1, not 1.100000023841858. */
function shortFloat(value: unknown): Cell {
  if (typeof value !== 'number' || !Number.isFinite(value)) return plain(value);
  for (let digits = 1; digits < 9; digits++) {
    const short = Number(value.toPrecision(digits));
    if (Math.fround(short) === value) return short;
  }
  return Number(value.toPrecision(9));
}

/** The same for 16 bits, which hold 11 binary digits. */
function shortHalf(value: unknown): Cell {
  if (typeof value !== 'number' || !Number.isFinite(value) || value === 0) return plain(value);
  const gap = 2 ** (Math.floor(Math.log2(Math.abs(value))) - 10);
  const shorter = [1, 2, 3, 4].map((digits) => Number(value.toPrecision(digits)));
  return Number.isInteger(value)
    ? value
    : (shorter.find((short) => Math.abs(short - value) < gap / 2) ?? value);
}

const DIGITS = { MILLIS: 3, MICROS: 6, NANOS: 9 };

/** Counts of a second's parts since 1970, as ISO 8601 with no zone and no digits that say nothing. */
function writeInstant(value: unknown, digits: number): string {
  const [count, perSecond] = [BigInt(value as number | bigint), 10n ** BigInt(digits)];
  const part = ((count % perSecond) + perSecond) % perSecond;
  const date = new Date(Number((count - part) / perSecond) * 1000);
  if (Number.isNaN(date.getTime())) return String(count);
  return date.toISOString().slice(0, -5) + `.${String(part).padStart(digits, '0')}`.replace(/\.?0+$/, '');
}

/** Months, days and milliseconds, as in "1 month 3 days 02:00:00". */
function writeInterval(value: unknown): string {
  const bytes = Buffer.from(value as Uint8Array);
  const [months = 0, days = 0, ms = 0] = [0, 4, 8].map((at) => bytes.readUInt32LE(at));
  const counts = { year: Math.floor(months / 12), month: months % 12, day: days };
  const parts = Object.entries(counts).flatMap(([unit, n]) => (n ? `${n} ${unit}${n === 1 ? '' : 's'}` : []));
  const clock = String(Math.floor(ms / 3_600_000)).padStart(2, '0') + writeInstant(ms, 3).slice(13);
  return [...parts, ...(ms > 0 || parts.length === 0 ? [clock] : [])].join(' ');
}

/** Hiding a type makes hyparquet give what is stored, where it would round it or refuse it. */
function hideType(element: SchemaElement, convert: Convert): Convert {
  element.converted_type = undefined;
  element.logical_type = undefined;
  return convert;
}

/** Edition 1 read only these as they were written, and only outside lists and structures. */
export function chooseFirstConverter(element: SchemaElement): Convert {
  if (element.type === 'FLOAT') return shortFloat;
  if (element.converted_type !== 'DECIMAL' || element.type === 'BYTE_ARRAY') return plain;
  return hideType(element, (value) => decimalText(value, Math.min(element.scale ?? 0, 100)));
}

function chooseLeafConverter(element: SchemaElement): Convert {
  const { converted_type: converted, logical_type: logical } = element;
  if (converted === 'INTERVAL') return hideType(element, writeInterval);
  if (converted === 'BSON') return hideType(element, plain);
  if (logical?.type === 'FLOAT16') return shortHalf;
  if (logical?.type === 'TIME' || converted === 'TIME_MILLIS' || converted === 'TIME_MICROS') {
    const digits = logical?.type === 'TIME' ? DIGITS[logical.unit] : converted === 'TIME_MILLIS' ? 3 : 6;
    return (value) => writeInstant(value, digits).slice(11).replace(/:00$/, '');
  }
  if (logical?.type !== 'TIMESTAMP') return chooseFirstConverter(element);
  const zone = logical.isAdjustedToUTC ? 'Z' : '';
  return hideType(element, (value) =>
    (writeInstant(value, DIGITS[logical.unit]) + zone).replace(/T00:00:00Z?$/, ''),
  );
}

const throughLists = (convert: Convert): Convert =>
  function walk(value): Cell {
    if (value === null || value === undefined) return null;
    const isList = Array.isArray(value) || (ArrayBuffer.isView(value) && !(value instanceof Uint8Array));
    return isList ? Array.from(value as unknown[], walk) : convert(value);
  };

/** Makes the function that gives a column's values as they were written, at any depth. */
export function chooseConverter(tree: SchemaTree): Convert {
  const { element, children } = tree;
  const [first] = children;
  if (first === undefined) return throughLists(chooseLeafConverter(element));
  if (isListLike(tree)) return chooseConverter(first.children[0] ?? first);
  if (element.logical_type?.type === 'VARIANT') return plain;
  const ofMap = isMapLike(tree) && first.children[1] ? chooseConverter(first.children[1]) : undefined;
  const byKey = new Map(ofMap ? [] : children.map((child) => [child.element.name, chooseConverter(child)]));
  return throughLists((value) =>
    Object.fromEntries(
      Object.entries(value as object).map(([key, inner]) => [key, (ofMap ?? byKey.get(key) ?? plain)(inner)]),
    ),
  );
}
