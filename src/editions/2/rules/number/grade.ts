import type { Figure } from '../../../1/rules/figures/figures.js';
import { type QuestionReading, readQuestion } from '../../../1/rules/question/question.js';
import { classifyAliases } from '../../../1/rules/reference.js';
import { plainText } from '../../../1/rules/text/markup.js';
import { Reading } from '../../../1/rules/text/reading.js';
import type { RuleGrade } from '../../../edition.js';
import { cutSentence, type Declared, hasSecondThoughts } from '../declared.js';
import { type Item, toDeclined, toGrade } from '../grades.js';
import { findDifference, readExpression } from '../math/expression.js';
import { type Found, findExpression, looksMathematical, readWhole } from '../math/find.js';
import type { Tree } from '../math/tree.js';
import { askProse, LEXICON } from '../prose.js';
import { dropWrapping, isScientific } from '../reference.js';
import { findConclusion } from './conclusion.js';
import { findFault } from './exactness.js';
import { isPlainNumber, readPlainNumber } from './plain.js';

function listWanted(aliases: string[], asked: QuestionReading): (Figure | undefined)[] {
  const plain = aliases.map(readPlainNumber);
  if (!plain.includes(undefined)) return plain;
  return classifyAliases(aliases, asked).map((alias) =>
    alias.kind === 'figure' ? alias.figure : alias.reading.figures[0],
  );
}

function gradeFigure(given: Figure, basis: string, item: Item, asked: QuestionReading): RuleGrade {
  const faults = listWanted(item.aliases, asked).map((wanted) =>
    wanted ? findFault(given, wanted, asked, item.options.tolerance) : 'another figure',
  );
  const grade = toGrade(faults.includes(undefined) ? undefined : faults[0], 'the same figure', basis);
  grade.figure = true;
  return grade;
}

/** Words that add nothing to the number after them. */
const BARE_SUBJECT =
  /^(?:[Ii]t is|[Ii]t's|[Tt]he (?:figure|number|total|value|result|amount|sum|count) (?:is|was)) /;
const LONE = new RegExp(
  "^(?:(?:[Ii]t is|[Ii]t's|[Aa]bout|[Aa]pproximately" +
    '|[a-z] ?=) )?\\(?-?[$€£]?-?\\d[\\d,.]{0,24}(?:[%°¢]| (?:thousand|[mb]illion|cents))?\\)?\\.?$',
);

/** A figure with nothing around it to be weighed. */
function gradeLone(text: string, item: Item, asked: QuestionReading): RuleGrade | undefined {
  if (item.options.refusals?.length) return undefined;
  const plain = readPlainNumber(text.replace(BARE_SUBJECT, ''));
  if (!plain && !LONE.test(text)) return undefined;
  const figures = plain ? [plain] : new Reading(text, LEXICON, asked.folded).figures;
  if (figures.length !== 1) return undefined;
  const grade = gradeFigure(figures[0] as Figure, text, item, asked);
  grade.plain = true;
  return grade;
}

function isNumeral(tree: Tree | undefined): boolean {
  if (tree?.kind === 'relation') {
    const [left, right] = tree.items;
    // a + b = 0 is an equation, and its zero is no answer.
    const isEquation = left?.kind === 'call' && right?.kind === 'numeral' && right.text === '0';
    return tree.signs.join() === '=' && !isEquation && isNumeral(right);
  }
  return tree?.kind === 'call' && ['-', '%'].includes(tree.name)
    ? isNumeral(tree.items[0])
    : tree?.kind === 'numeral';
}

/** Figures that mathematics would misread: 2,5 and 4.75x and $5m. */
const FIGURE =
  /^\\?[$€£]?-?\d+(?:,\d+|(?:\.\d+)?(?::1|k|K|M|B|bn))$|^\\?[$€£][\d,.]+ ?[a-zA-Z]{1,2}$|^\d+\.\d+x$/;
const MONEY = /^(?:\\text\{)?[A-Z]{3} ?\}? ?[\d,.]+$|\(\d{1,3}(?:,\d{3})+(?:\.\d+)?\)/;
const ENDS_DELIMITED = /^[^\d$\\]*(\$[^$]+\$|\\[([].+)\.?$/;
const SUM = /^[\d\s.()]+(?:[+*×/][\d\s.()]+)+\.?$/;
const LIST = /^-?\d+(?:(?:, |,? and )-?\d+)+\.?$/;

/** A box holds a formula even where that cannot be worked out, unless it holds words. */
function readBoxed(text: string): Found | undefined {
  const { tree, ...written } = readExpression(text);
  const isFormula = tree
    ? !isNumeral(tree) && /[\d\\]/.test(dropWrapping(text))
    : looksMathematical(plainText(text)) && !/=|\\text/.test(text);
  return isFormula ? { ...written, tree, text } : undefined;
}

/** The formula that a short answer gives, where it gives one and not a plain number. */
function findFormula(text: string, item: Item, isBox: boolean): Found | undefined {
  if (isPlainNumber(text)) return undefined;
  const bare = dropWrapping(text);
  if (FIGURE.test(bare) || MONEY.test(bare)) return undefined;
  if (isBox) return readBoxed(text);
  const delimited = ENDS_DELIMITED.exec(text)?.[1];
  let found: Found | undefined;
  if (looksMathematical(bare)) found = findExpression(text, readExpression(item.aliases[0] ?? ''), true);
  else if (delimited || LIST.test(text) || (SUM.test(text) && !/\d \(/.test(text)))
    found = readWhole(delimited ?? text);
  if (!found?.tree || isNumeral(found.tree) || !/[\d\\π]/.test(found.text)) return undefined;
  return found.text === (delimited ?? text) || looksMathematical(dropWrapping(found.text))
    ? found
    : undefined;
}

const LONGEST_PHRASE = 120;

function gradeShort(text: string, item: Item, asked: QuestionReading, isBox = false): RuleGrade {
  const formula = findFormula(text, item, isBox);
  const inWords = (): RuleGrade => {
    const bare = dropWrapping(text);
    return gradeLone(plainText(bare), item, asked) ?? askProse(bare, item);
  };
  if (!formula) return inWords();
  const faults = item.aliases.map((alias) =>
    findDifference(readExpression(alias), formula, item.question, item.options.tolerance),
  );
  if (faults.includes(undefined))
    return { ...toGrade(undefined, 'the same value', formula.text), figure: true };
  // The prose rules know scales, units and rounding for these.
  const isFigure =
    isScientific(formula.text) || /^-?(?:\\[dt]?frac\{\d+\}\{\d+\}|\d+\/\d+)\.?$/.test(formula.text);
  return isFigure ? inWords() : { ...toGrade(faults[0], '', formula.text), figure: true };
}

/** "The answer is based on page 12" declares nothing. */
const OPENS_WITH_VALUE = new RegExp(
  '^(?:(?:about|approximately|roughly|around|exactly|just|simply|therefore|thus|then|indeed|still' +
    '|clearly|equal to|negative|minus),? )*(?:[^a-zA-Z]|[a-z] ?=|[A-Z]{3} ?\\d|sqrt|pi\\b)',
);

function gradeDeclared(declared: Declared, item: Item, asked: QuestionReading): RuleGrade | undefined {
  const isBox = declared.how === 'box';
  const text = isBox ? declared.text : cutSentence(declared.text);
  if (declared.how === 'said' && !OPENS_WITH_VALUE.test(text) && text.split(' ').length > 3) return undefined;
  const grade = gradeShort(text, item, asked, isBox);
  const gives =
    grade.figure || grade.verdict === 'correct' || (declared.how !== 'said' && grade.verdict === 'declined');
  return gives || isBox ? grade : undefined;
}

const MAY_DECLINE = /n't|not\b|\bun(?:able|known|clear)|\bno\b|insufficient|impossible/;

/** Grades against a number: the declared answer, else the conclusion of working, else by the prose rules. */
export function gradeNumber(item: Item): RuleGrade {
  const { text } = item;
  const asked = readQuestion(item.question, LEXICON);
  const lone = gradeLone(text, item, asked);
  if (lone) return lone;
  const whole = (): RuleGrade => askProse(text, item);
  for (const declared of item.declared) {
    const grade = gradeDeclared(declared, item, asked);
    if (!grade) continue;
    if (hasSecondThoughts(text, declared) && /\d/.test(text.slice(declared.start).replace(/[\d.,]+/, '')))
      return { ...askProse(`Answer${text.slice(declared.start).replace(/^\w*/, ':')}`, item), plain: false };
    // An example within a refusal is no answer.
    const mayDecline =
      declared.how === 'said' && item.declared.length === 1 && MAY_DECLINE.test(text.slice(0, 300));
    const refusal = mayDecline && !text.includes('=') ? whole() : undefined;
    if (refusal?.verdict === 'declined') return refusal;
    return { ...grade, plain: grade.plain && (declared.how !== 'said' || text.length <= 80) };
  }
  const conclusion = /^\$[^$]{1,100}\$$/.test(text) ? undefined : findConclusion(text, asked);
  if (!conclusion)
    return text.length <= LONGEST_PHRASE && !/[.!?]\s+\S|\n./.test(text)
      ? gradeShort(text, item, asked)
      : whole();
  const { sentence, figure } = conclusion;
  const refusal = MAY_DECLINE.test(text) || item.options.refusals?.length ? whole() : undefined;
  if (refusal?.verdict === 'declined') return refusal;
  if (conclusion.givesUp) return toDeclined(toGrade(undefined, '', conclusion.givesUp));
  if (!figure || /[√π^]|\\[a-z]/.test(sentence.slice(Math.max(0, figure.start - 7), figure.end + 4)))
    return { ...gradeShort(sentence, item, asked), plain: false };
  // In a word problem, "she lost 5" answers "how many did she lose?" in whatever words that was asked.
  const isSize =
    figure.sign === 'down' &&
    !item.aliases.some((alias) => alias.includes('-')) &&
    !/\b(?:profit|gain)/.test(asked.folded);
  return gradeFigure(
    isSize || figure.sign === 'up' ? { ...figure, sign: 'none' } : figure,
    sentence,
    item,
    asked,
  );
}
