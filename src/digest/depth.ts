import { parseBareJson } from './json.js';

// Editions use these, so their results never change.

/** Engines overflow their stacks at different depths, all far beyond this one. */
export const MOST_DEPTH = 200;

export function isTooDeep(value: unknown, left = MOST_DEPTH): boolean {
  if (typeof value !== 'object' || value === null) return false;
  if (left === 0) return true;
  for (const key in value) if (isTooDeep((value as Record<string, unknown>)[key], left - 1)) return true;
  return false;
}

/** Whether a text is JSON that is nested too deep to be walked or written out again. */
export const isTooDeepJson = (text: string): boolean =>
  text.length > 2 * MOST_DEPTH && /^\s*[[{`]/.test(text) && isTooDeep(parseBareJson(text));
