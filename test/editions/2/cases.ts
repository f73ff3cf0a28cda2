import { readCases } from '../rules/cases.js';

/** Model-labelled cases of what edition 2 adds, by file. */
export const NEW_FILES = readCases(new URL('./cases/', import.meta.url));

export const NEW_CASES = NEW_FILES.flatMap(({ rows }) => rows);
