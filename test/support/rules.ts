import { NEWEST } from '../../src/editions/index.js';

/** The rules that a new study is graded by. */
export const { grade: gradeByRules, gradeExact, traceToRecord, makeWrongAnswer, isEssay } = NEWEST.rules;
