import { PICTOGRAPHS } from '../../1/portable/symbol-tables.js';
import { compare, type ReadRow } from '../../1/rules/compare.js';
import type { Figure } from '../../1/rules/figures/figures.js';
import { byRules, gradeWith } from '../../1/rules/grade.js';
import { makeRules } from '../../1/rules/index.js';
import { readQuestion } from '../../1/rules/question/question.js';
import type { Expected } from '../../1/rules/reference.js';
import { unwrap } from '../../1/rules/text/markup.js';
import { Reading } from '../../1/rules/text/reading.js';
import { makeLexicon } from '../../1/rules/text/words.js';
import type { Gradable, RuleGrade, RuleOptions, Rules } from '../../edition.js';
import { deniesReference } from './denial.js';
import { type Item, toDeclined } from './grades.js';
import { mustBeExact, readBrackets } from './number/exactness.js';
import { declinesInPassing } from './refusals.js';
import { keepSymbols } from './symbols.js';

export const LEXICON = makeLexicon(PICTOGRAPHS);

const listFigures = (expected: Expected[]): Figure[] =>
  expected.flatMap((alias) => (alias.kind === 'figure' ? [alias.figure] : []));

/** In "5√3" or "2^5", 5 is only a part. */
function isPartOfFormula({ text }: Reading, { start, end }: Figure): boolean {
  return (
    /^ ?(?:[√π]|\\(?:sqrt|pi)|\*? ?(?:sqrt|pi\b)|\^(?! ?\{?\\circ))|^(?:i\b|[²³]| ?[-+] ?\d*i\b)/.test(
      text.slice(end, end + 9),
    ) || /(?:[√^]|sqrt) ?[({]?$/.test(text.slice(Math.max(0, start - 6), start))
  );
}

function matchFigures(row: ReadRow): RuleGrade {
  const { answer, asked } = row;
  const expected = row.expected.map((alias) =>
    alias.kind === 'figure'
      ? { ...alias, figure: readBrackets(alias.figure, answer.figures[0], asked) }
      : alias,
  );
  const wanted = listFigures(expected);
  for (const figure of answer.figures) figure.sign = readBrackets(figure, wanted[0], asked).sign;
  const subject = { ...row, expected };
  const grade = byRules(subject, '');
  if (grade.reason !== 'the same figure') return grade;
  const isInexact = (given: Figure): boolean =>
    row.tolerance === undefined &&
    wanted.every((one) => one.value !== given.value && mustBeExact(given, one, asked));
  const isDoubtful = (given: Figure): boolean => isInexact(given) || isPartOfFormula(answer, given);
  const chosen = answer.figures.some(isDoubtful) ? compare(subject).figure : undefined;
  if (!chosen || !isDoubtful(chosen)) return grade;
  if (isInexact(chosen)) return byRules({ ...subject, tolerance: 0 }, '');
  return { ...grade, verdict: 'wrong', reason: 'another value', plain: false };
}

/** Edition 1 lets a question turn 1596 into a year or a code. It is still a number. */
function asNumber(alias: Expected, { answer }: ReadRow): Expected {
  const { reading } = alias;
  const figure = alias.kind !== 'figure' && /^[1-9]\d*$/.test(reading.text) && reading.figures[0];
  const hasOtherDate = (): boolean => answer.datesAndYears.some(({ year }) => year !== Number(reading.text));
  return figure && !(alias.kind === 'date' && hasOtherDate()) ? { kind: 'figure', figure, reading } : alias;
}

function match(row: ReadRow): RuleGrade {
  const grade = row.expected.some(({ kind }) => kind === 'figure') ? matchFigures(row) : byRules(row, '');
  if (grade.verdict === 'correct') {
    const isDenied = grade.reason.includes('main words') && deniesReference(row);
    return isDenied ? { ...grade, verdict: 'wrong', reason: 'denies the reference', plain: false } : grade;
  }
  if (declinesInPassing(row)) return toDeclined(grade);
  const expected = row.expected.map((alias) => asNumber(alias, row));
  if (expected.every((alias, at) => alias === row.expected[at]) || grade.reason === 'several candidates')
    return grade;
  const second = matchFigures({ ...row, expected });
  return second.verdict === 'correct' ? second : grade;
}

function gradeProse(row: Gradable, options: RuleOptions = {}): RuleGrade {
  const grade = gradeWith(match, row, options, LEXICON);
  if (grade.verdict !== 'answered' || grade.figure) return grade;
  const asked = readQuestion(row.question ?? '', LEXICON);
  const answer = new Reading(unwrap(row.response), LEXICON, asked.folded);
  return declinesInPassing({ answer, asked, expected: [], tolerance: undefined }) ? toDeclined(grade) : grade;
}

/** Edition 1's rules, with whole numbers exact, brackets read by their setting, and symbols kept. */
export const prose: Rules = keepSymbols({ ...makeRules(PICTOGRAPHS), grade: gradeProse });

export function askProse(response: string, { question, aliases, options }: Item): RuleGrade {
  return prose.grade({ question, reference: aliases, response }, options);
}
