import { readQuestion } from '../../1/rules/question/question.js';
import { listAliases } from '../../1/rules/reference.js';
import type { Gradable, RuleOptions } from '../../edition.js';
import { readChoice } from './choice/options.js';
import { grade } from './grade.js';
import { LEXICON } from './prose.js';
import { readAlias, unwrapAlias } from './reference.js';

type Asked = Omit<Gradable, 'response'>;

/** Answers whose verdicts are known by construction. The grader is not asked, so a probe that uses them can fail. */
export interface KnownAnswers {
  right: string[];
  /** By what was changed. One change may leave a value as it was, as in 2x = 0, so one of each list must fail. */
  wrong: Record<string, string[]>;
}

const box = (text: string): string => `\\boxed{${text}}`;
const WHOLE = /^-?[1-9][\d,]*$|^0$/;

function changeDigits(text: string): string[] {
  const places = [...text.matchAll(/\d/g)].map(({ index }) => index);
  const change = (at: number): string =>
    text.slice(0, at) + ((Number(text[at]) % 9) + 1) + text.slice(at + 1);
  return [...new Set([...places.slice(-1), ...places.slice(0, 1)])].map(change);
}

function changeSigns(text: string): string[] {
  if (/\\pm|±|[|=^]/.test(text)) return [];
  const turned = text.replace(/[-+]/, (sign) => (sign === '-' ? '+' : '-'));
  return /^-?\d*[1-9]/.test(text) && WHOLE.test(text)
    ? [turned === text ? `-${text}` : turned]
    : turned === text
      ? []
      : [turned];
}

/** Undefined for a reference in prose. */
export function listKnownAnswers(row: Asked, options: RuleOptions): KnownAnswers | undefined {
  const written = listAliases(row.reference);
  const choice = readChoice(row, written.map(unwrapAlias), options.answer);
  const say = (index: number): string => `The answer is (${String.fromCharCode(65 + index)}).`;
  if (choice) {
    const other = [0, 1, 2].filter((index) => !choice.right.includes(index)).slice(0, 1);
    return { right: choice.right.map(say), wrong: { letter: other.map(say) } };
  }
  const aliases = written.map((alias) => readAlias(alias, row.question ?? '', options.answer));
  const [first] = aliases;
  if (!first || (first.type !== 'math' && !(first.type === 'number' && /^-?[\d,.]+$/.test(first.text))))
    return undefined;
  const { text, type } = first;
  const right = [type === 'math' ? box(text) : `The answer is ${text}.`];
  const asked = readQuestion(row.question ?? '', LEXICON);
  // A near miss may be another alias, or be right after rounding or within the study's tolerance.
  const isExact = type === 'math' ? !text.includes('.') : WHOLE.test(text) && !asked.scale;
  if (aliases.length > 1 || options.tolerance !== undefined || !isExact) return { right, wrong: {} };
  const sign = type === 'number' && asked.wantsFall ? [] : changeSigns(text);
  return { right, wrong: { digit: changeDigits(text).map(box), sign: sign.map(box) } };
}

const NAME_OR_AMOUNT = /^(?:[A-Z][a-z]+(?: [A-Z][a-z]+)+|[$€£]?[\d,.]+(?:%| [mb]illion)?)$/;

/** Prose that the rules do not find in a sentence that gives it word for word. */
export function isUngradable(row: Asked): boolean {
  const [alias] = listAliases(row.reference);
  if (alias === undefined || NAME_OR_AMOUNT.test(alias) || listKnownAnswers(row, {})) return false;
  return (
    grade({ ...row, response: `In short, ${unwrapAlias(alias).replace(/\.$/, '')}.` }).verdict !== 'correct'
  );
}
