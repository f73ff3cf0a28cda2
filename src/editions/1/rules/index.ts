export { AGREEMENT, type Agreement } from '../../../grading/agreement.js';
export { gradeByRules, gradeExact } from './grade.js';
export { isEssay } from './reference.js';
export { isBlank, stripReasoning } from './text/reasoning.js';
export { type Span, type Trace, type Traceable, traceToRecord } from './tracing/trace.js';
export { type Gradable, RULES_EDITION, type RuleGrade, type RuleOptions, type Verdict } from './verdict.js';
export { makeWrongAnswer } from './wrong-answer.js';
