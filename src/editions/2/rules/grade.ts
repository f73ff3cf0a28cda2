import { lowerCase } from '../../1/portable/unicode.js';
import { listAliases } from '../../1/rules/reference.js';
import { unwrap } from '../../1/rules/text/markup.js';
import { isBlank, stripReasoning } from '../../1/rules/text/reasoning.js';
import type { Gradable, RuleGrade, RuleOptions } from '../../edition.js';
import { gradeChoice } from './choice/grade.js';
import { readChoice } from './choice/options.js';
import { listDeclared, readAfterMarker, readField } from './declared.js';
import { type Item, toGrade } from './grades.js';
import { looksMathematical } from './math/find.js';
import { gradeMathematics } from './math/grade.js';
import { dropAskedScale, joinPointedThousands, toPlainNumbers } from './number/digits.js';
import { gradeNumber } from './number/grade.js';
import { readSpelledFractions, readSpelledRatio } from './number/spelled.js';
import { askProse, prose } from './prose.js';
import { type Alias, readAlias, unwrapAlias } from './reference.js';
import { gradeText } from './text.js';

const GRADERS = { number: gradeNumber, math: gradeMathematics, text: gradeText };

function gradeAs(
  type: Alias['type'],
  aliases: string[],
  question: string,
  written: string,
  options: RuleOptions,
): RuleGrade {
  const field = readField(written);
  const isFormula = field?.text !== undefined && (type === 'math' || looksMathematical(field.text));
  let text = isFormula ? (field.text ?? '') : written;
  if (type === 'number' && aliases.every((alias) => /^[\d,]+$/.test(alias)))
    text = joinPointedThousands(dropAskedScale(text, question), question);
  if (type !== 'text') text = readSpelledFractions(text, question);
  text = readSpelledRatio(toPlainNumbers(text), question, aliases);
  const item: Item = { question, aliases, text, declared: listDeclared(text), options };
  if (!field || isFormula) return GRADERS[type](item);
  // The prose rules read the other keys of JSON too, such as a unit.
  return type === 'math'
    ? gradeMathematics({ ...item, text: unwrap(text), declared: [] })
    : askProse(text, item);
}

/** The grade for the first type of alias that the response gives, or else the first failure. */
function gradeFree(reference: string[], question: string, text: string, options: RuleOptions): RuleGrade {
  const aliases = reference.map((alias) => readAlias(alias, question, options.answer));
  const types = new Set(aliases.map(({ type }) => type));
  // The prose rules weigh a name against its other aliases, numbers among them.
  const isMixed = types.has('text') && types.delete('number');
  let failure: RuleGrade | undefined;
  for (const type of types) {
    const own = aliases.filter(
      (alias) => alias.type === type || (isMixed && type === 'text' && alias.type === 'number'),
    );
    const grade = gradeAs(
      type,
      own.map((alias) => alias.text),
      question,
      text,
      options,
    );
    grade.plain &&= own.length === aliases.length;
    if (grade.verdict === 'correct') return grade;
    failure ??= grade;
  }
  return failure as RuleGrade;
}

/** A reference passes against itself, whatever the rules make of it, and with a full stop too. */
function isCopy(alias: string, text: string): boolean {
  const spell = (written: string): string => lowerCase(written.trim()).replace(/\.$/, '');
  return (
    alias.trim() === text ||
    (/[a-z]{3}/.test(alias) && text.length <= alias.length + 1 && spell(alias) === spell(text))
  );
}

/** The part of a response that is graded: no reasoning, and only what follows the study's marker. */
export function narrow(response: string, { answerAfter }: RuleOptions): string {
  const text = stripReasoning(response).trim();
  return readAfterMarker(text, answerAfter) ?? text;
}

/** Finds the answer, then compares it by the reference's type. */
export function grade(row: Gradable, options: RuleOptions = {}): RuleGrade {
  const { question = '', response } = row;
  const aliases = listAliases(row.reference);
  const text = narrow(response, options);
  if (isBlank(text) || (text !== response && aliases.includes(response))) return prose.grade(row, options);
  if (aliases.length === 0) return prose.grade({ ...row, response: toPlainNumbers(text) }, options);
  const choice = readChoice(row, aliases.map(unwrapAlias), options.answer);
  if (choice && !(text.length > 10 && aliases.includes(text))) {
    const item = { question: choice.stem, aliases, text, declared: [], options };
    return gradeChoice(item, choice, (option, answer) => gradeFree([option], choice.stem, answer, {}));
  }
  const free = gradeFree(aliases, question, text, options);
  if (free.verdict === 'correct' || !aliases.some((alias) => isCopy(alias, text))) return free;
  return toGrade(undefined, 'the same text', text);
}
