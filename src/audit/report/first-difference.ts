import { isRecord } from '../../digest/json.js';

export interface Difference {
  /** Such as `runs.0.count`. Empty where the values differ as wholes. */
  at: string;
  expected: unknown;
  found: unknown;
}

/** Engines may differ in the last digits of `exp`, which intervals use. */
const TOLERANCE = 1e-9;

export const close = (a: number, b: number): boolean =>
  a === b || Math.abs(a - b) <= TOLERANCE * Math.min(1, Math.max(Math.abs(a), Math.abs(b), 1e-3));

const getOwn = (value: object, key: string): unknown =>
  Object.hasOwn(value, key) ? Reflect.get(value, key) : undefined;

/** The first place where two JSON values differ. */
export function firstDifference(expected: unknown, found: unknown, at = ''): Difference | undefined {
  if (typeof expected === 'number' && typeof found === 'number' && close(expected, found)) return undefined;
  const nested = (isRecord(expected) && isRecord(found)) || (Array.isArray(expected) && Array.isArray(found));
  if (!nested) return expected === found ? undefined : { at, expected, found };
  const keys = [
    ...Object.keys(expected),
    ...Object.keys(found).filter((key) => !Object.hasOwn(expected, key)),
  ];
  for (const key of keys) {
    const [ours, theirs] = [getOwn(expected, key), getOwn(found, key)];
    const inside = ours !== theirs && firstDifference(ours, theirs, at ? `${at}.${key}` : key);
    if (inside) return inside;
  }
  return undefined;
}
