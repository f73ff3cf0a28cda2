import { listAliases } from '../../1/rules/reference.js';
import type { Rules } from '../../edition.js';
import { grade, narrow } from './grade.js';
import { isUngradable } from './near-misses.js';
import { prose } from './prose.js';
import { readAlias, unwrapAlias } from './reference.js';
import { traceToRecord } from './trace.js';

export const rules: Rules = {
  ...prose,
  grade,
  traceToRecord,
  isUngradable,
  gradeExact(row, options = {}) {
    const response = (options.answerAfter && narrow(row.response, options)) || row.response;
    const grade = prose.gradeExact({ ...row, response }, options);
    const isCopy = response !== row.response && listAliases(row.reference).includes(row.response);
    return isCopy ? prose.gradeExact(row, options) : grade;
  },
  // A worked solution holds other figures than its answer.
  makeWrongAnswer: (row, options) =>
    prose.makeWrongAnswer(
      { ...row, reference: row.reference && listAliases(row.reference).map(unwrapAlias) },
      options,
    ),
  isEssay: (reference) =>
    prose.isEssay(reference) &&
    listAliases(reference).every(
      (alias) => readAlias(alias, '').type !== 'math' && prose.isEssay(unwrapAlias(alias)),
    ),
};
