import { readCases } from '../rules/cases.js';

/** Model-labelled cases of what edition 2 adds, by file. */
export const NEW_FILES = readCases(new URL('./cases/', import.meta.url));

export const NEW_CASES = NEW_FILES.flatMap(({ rows }) => rows);

/** Edition 1's cases whose right verdict edition 2 changes: a whole number now matches exactly. */
const NOW_WRONG = [['-39 °C', '−38.83 °C']];

export const relabel = (row) =>
  NOW_WRONG.some(([reference, response]) => row.reference === reference && row.response === response)
    ? { ...row, label: 'wrong' }
    : row;

/** The responses that the grader still gets wrong. */
export const KNOWN_MISSES = [
  'Some say the answer is B, but it is Saturn.',
  '12 × 8 = 96, so at least 26 are left.',
];
