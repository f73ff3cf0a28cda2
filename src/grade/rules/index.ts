export { AGREEMENT, type Agreement } from './agreement.js';
export { gradeByRules, gradeExact } from './grade.js';
export { isBlank, stripReasoning } from './reasoning.js';
export { isEssay } from './reference.js';
export { type Gradable, RULES_EDITION, type RuleGrade, type RuleOptions, type Verdict } from './verdict.js';
export { type Span, type Verifiable, type Verification, verify } from './verify.js';
export { wrongAnswerFor } from './wrong-answer.js';
