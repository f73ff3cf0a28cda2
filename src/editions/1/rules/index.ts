import type { Rules } from '../../edition.js';
import { byRules, exactly, gradeWith } from './grade.js';
import { isEssay } from './reference.js';
import { stripReasoning } from './text/reasoning.js';
import { makeLexicon } from './text/words.js';
import { traceToRecord } from './tracing/trace.js';
import { makeWrongAnswer } from './wrong-answer.js';

/** The rules, with the symbols in these tables counted as words. */
export function makeRules(...symbols: string[]): Rules {
  const lexicon = makeLexicon(...symbols);
  return {
    grade: (row, options = {}) => gradeWith(byRules, row, options, lexicon),
    gradeExact: (row, options = {}) => gradeWith(exactly, row, options, lexicon),
    traceToRecord: (row, record, options = {}) => traceToRecord(row, record, options, lexicon),
    makeWrongAnswer: (row, options = {}) => makeWrongAnswer(row, options, lexicon),
    isEssay: (reference) => isEssay(reference, lexicon),
    stripReasoning,
  };
}
