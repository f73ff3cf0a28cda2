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

/** The first place where two JSON values differ. */
export function firstDifference(expected: unknown, found: unknown, at = ''): Difference | undefined {
  if (typeof expected === 'number' && typeof found === 'number' && close(expected, found)) return undefined;
  const nested = (isRecord(expected) && isRecord(found)) || (Array.isArray(expected) && Array.isArray(found));
  if (!nested) return expected === found ? undefined : { at, expected, found };
  const [ours, theirs] = [new Map(Object.entries(expected)), new Map(Object.entries(found))];
  for (const key of new Set([...ours.keys(), ...theirs.keys()])) {
    const inside = firstDifference(ours.get(key), theirs.get(key), at ? `${at}.${key}` : key);
    if (inside) return inside;
  }
  return undefined;
}
