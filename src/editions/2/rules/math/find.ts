import { allMatches } from '../../../1/rules/text/patterns.js';
import { type Expression, LONGEST_EXPRESSION, readExpression } from './expression.js';
import { FUNCTIONS } from './tokens.js';
import { hasVariable, isList, isScalar, type Tree } from './tree.js';

const MARKS = new RegExp(
  '\\\\(?!text|math(?:rm|bf|it)|mbox|circ|degree|q?quad|boxed|left|right|displaystyle|approx)[a-zA-Z]{2}|\\\\\\{' +
    '|[√∛π∞≤≥≠±∪∈∅ℝ]|\\^(?! ?\\{?\\\\circ)|\\b(?:sqrt|sin|cos|tan|ln|log) ?\\(|\\d ?\\*? ?pi\\b|\\bpi ?/' +
    '|\\d_\\{?\\d' +
    '|[\\da-z)][²³](?<![a-z]{2}.| m.)|[\\w)] ?(?:[<>]=?|!=) ?[-\\w(]|[([{] ?[-+]?[\\w./]+ ?, ?[-+]?[\\w./]',
);
const VARIABLE = '(?<![A-Za-z])[a-z]{1,2}(?![A-Za-z])';
const LETTER = '(?<![A-Za-z])[a-z](?![A-Za-z])';
const ALGEBRA = new RegExp(
  `${LETTER}[)|]? ?[-+−*/=] ?[-(]?(?:\\d|${LETTER})|[\\d)] ?[-+−*] ?\\d*${LETTER}|\\d/${LETTER}` +
    `|\\d${VARIABLE} ?[+=]` +
    `|^-\\d*[a-z]$|^\\d*i$(?<=\\di)|${LETTER}!|^\\|.+\\|$`,
);

/** It has a sign that only mathematics uses, or letters with an operator between them. */
export const looksMathematical = (text: string): boolean => MARKS.test(text) || ALGEBRA.test(text);

/** Commands with their words, formulas between delimiters, and then the words that stand outside both. */
const PIECE = new RegExp(
  '\\\\(?:text[a-z]{0,6}|mbox|mathrm|begin|end) ?\\{[^{}]{0,60}\\}(?:\\{[lcr]{1,9}\\})?|\\\\[a-zA-Z]+' +
    '|\\$\\$[^$]{1,600}\\$\\$|\\$(?![\\d,.]+[ ,.][a-z ])[^$\\n]{1,600}\\$|\\\\\\([^\\n]{1,600}?\\\\\\)' +
    '|\\\\\\[[\\s\\S]{1,600}?\\\\\\]' +
    "|([A-Za-z]+'[a-z]+|[A-Za-z]{2,}|\\b[AIa](?= [a-z]{3})|[.!?:](?=\\s|$)(?<![\\d)a-z]!)|\\n" +
    '|\\*\\*(?!\\d)(?<!\\d..)' +
    '|[\\u0400-\\u1fff\\u3000-\\ud7ff]+)',
  'g',
);
const KEPT = /^(?:and|or|pi|sqrt|inf|infinity|oo|[xyz]{2,3}|ab|bc|ac|abc|mc|mn|pq)$/;
const LOOSE_ENDS = /^(?:[\s,;:*•]|and\b|or\b|- )+|(?:[\s,;:*(]|\band|\bor){1,12}$/g;
const DENIES = /(?:\bnot|n't|\bthan|\bnever|\binstead of)(?: be| equal(?: to)?)?\s*$/;
const SIDE =
  /\b(?:about|approximately|roughly|around|since|because|where|when|whenever|if|for|at|with|using)\s*$/i;
/** An answer stands near the end, and each stretch costs a parse. */
const [LONGEST_TAIL, MOST_STRETCHES] = [4 * LONGEST_EXPRESSION, 12];

export interface Found extends Expression {
  text: string;
}

/** The stretches of a text that hold no words, each with the words before it. */
function listStretches(text: string): { text: string; lead: string }[] {
  const stretches: { text: string; lead: string }[] = [];
  let start = 0;
  const close = (end: number): void => {
    const inside = text.slice(start, end).replace(LOOSE_ENDS, '');
    if (/[\w∞π∅ℝ]/.test(inside))
      stretches.push({ text: inside, lead: text.slice(Math.max(0, start - 20), start) });
  };
  for (const { 1: word, index } of allMatches(PIECE, text)) {
    if (!word || KEPT.test(word) || FUNCTIONS.has(word)) continue;
    close(index);
    start = index + word.length;
  }
  close(text.length);
  return stretches;
}

/** What kind of thing an expression is, whatever its value. */
function describeShape(tree: Tree | undefined): string {
  if (!tree) return '';
  if (isScalar(tree)) return hasVariable(tree) ? 'formula' : 'constant';
  if (tree.kind === 'relation') return tree.signs[0] === '=' ? describeShape(tree.items[1]) : 'several';
  return 'several';
}

/** The whole text as an expression, unless words of it would be read as products of letters. */
export function readWhole(text: string): Found | undefined {
  const expression = readExpression(text);
  const hasWords =
    /(?:^|\s)(?:[Ii]t|is|[Ss]o|[Tt]he|not|[Nn]o|[Yy]es|to|of|in|are|[Ww]e|be|as|but|was|has)\s/;
  return expression.tree && !hasWords.test(text) ? { ...expression, text } : undefined;
}

/**
 * The expression that a text gives: all of it, or else its last of the reference's shape. The first is taken
 * where the text follows a declaration. The reference's value plays no part.
 */
export function findExpression(text: string, like: Expression, isDeclared: boolean): Found | undefined {
  const whole = readWhole(text);
  if (whole) return whole;
  const all = listStretches(text.slice(-LONGEST_TAIL)).filter(({ lead }) => !DENIES.test(lead));
  const stretches = (isDeclared ? all : all.reverse())
    .slice(0, MOST_STRETCHES)
    .map(({ text, lead }) => ({ ...readExpression(text), text, isAside: SIDE.test(lead) }));
  const telling = stretches.filter(
    ({ tree }) => tree?.kind !== 'symbol' || hasVariable(like.tree ?? tree) || !hasVariable(tree),
  );
  const main = telling.some(({ isAside }) => !isAside) ? telling.filter(({ isAside }) => !isAside) : telling;
  const shape = describeShape(like.tree);
  // Several values are a hedge, or too many, and no earlier step makes up for that.
  const fits = ({ tree }: Found): boolean => !tree || describeShape(tree) === shape || isList(tree);
  return main.find(fits) ?? main[0];
}
