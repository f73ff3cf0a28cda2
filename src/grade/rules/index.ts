import type { Reference } from '../../schema/question.js';
import { isBlank, stripReasoning } from './reasoning.js';
import type { Gradable, RuleGrade, RuleOptions, Verdict } from './verdict.js';

export { AGREEMENT, type Agreement } from './agreement.js';
export { isBlank, stripReasoning } from './reasoning.js';
export { type Gradable, RULES_EDITION, type RuleGrade, type RuleOptions, type Verdict } from './verdict.js';

export interface Verifiable {
  question?: string | undefined;
  answer: string;
  reference: Reference;
  quotes?: readonly string[] | undefined;
  calculation?: string | undefined;
}
export interface Span {
  passage: number;
  start: number;
  end: number;
}
export interface Verification {
  by: 'record' | 'quote' | 'calculation';
  spans: Span[];
}

const REFUSAL =
  /does not (say|show|state)|don't know|do not know|cannot (answer|determine)|not (stated|available)/i;
const words = (text: string): string =>
  ` ${text
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim()} `;
const aliases = (reference: Reference): string[] => (reference === null ? [] : [reference].flat());

function grade(row: Gradable, matches: (answer: string, alias: string) => boolean): RuleGrade {
  const answer = stripReasoning(row.response).trim();
  const give = (verdict: Verdict, reason: string): RuleGrade => ({
    verdict,
    reason,
    basis: answer.slice(0, 200),
    figure: verdict !== 'declined' && /\d/.test(answer),
    plain: verdict === 'blank',
  });
  if (isBlank(answer)) return give('blank', 'no visible text');
  if (aliases(row.reference).some((alias) => alias.trim() === answer)) return give('correct', 'same text');
  if (REFUSAL.test(answer)) return give('declined', 'a refusal');
  if (row.reference === null) return give('answered', 'gives an answer');
  return aliases(row.reference).some((alias) => matches(answer, alias))
    ? give('correct', 'holds the reference')
    : give('wrong', 'does not hold the reference');
}

export function gradeByRules(row: Gradable, _options: RuleOptions = {}): RuleGrade {
  return grade(row, (answer, alias) => words(answer).includes(words(alias)));
}

export function gradeExact(row: Gradable, _options: RuleOptions = {}): RuleGrade {
  return grade(row, (answer, alias) => answer.toLowerCase() === alias.trim().toLowerCase());
}

export function verify(
  row: Verifiable,
  record: readonly string[],
  _options: RuleOptions = {},
): Verification | null {
  for (const [passage, text] of record.entries()) {
    for (const alias of aliases(row.reference)) {
      const start = text.indexOf(alias);
      if (start >= 0) return { by: 'record', spans: [{ passage, start, end: start + alias.length }] };
    }
  }
  return null;
}

export function wrongAnswerFor(_row: Omit<Gradable, 'response'>, _options: RuleOptions = {}): string {
  return 'Quorvex Blandiwick';
}

export function isEssay(reference: Reference): boolean {
  return reference !== null && aliases(reference).every((alias) => alias.split(/\s+/).length > 25);
}
