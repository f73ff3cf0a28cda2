import { lowerCase } from '../../../1/portable/unicode.js';
import { memo } from '../../../1/rules/text/memo.js';
import { parse } from './parse.js';
import { isSame, type Leeway } from './same.js';
import { simplify } from './simplify.js';
import { tidy, unitsAgree } from './tidy.js';
import { readTokens } from './tokens.js';
import { call, hasCall, numeral, type Tree } from './tree.js';

/** With the limits on depth, on members and on a number's size, this bounds the work. */
export const LONGEST_EXPRESSION = 600;

export interface Expression {
  /** Its tokens, for what cannot be worked out and must be written alike. */
  spelling: string;
  unit: string;
  tree: Tree | undefined;
}

export const readExpression = memo((text): Expression => {
  if (text.length > LONGEST_EXPRESSION)
    return { spelling: text.replace(/\s/g, ''), unit: '', tree: undefined };
  const { source, unit } = tidy(text);
  const tokens = readTokens(source);
  const tree = parse(tokens);
  const spelling = tokens.join(' ').replace(/([_^]) \{ (\S+) \}/g, '$1 $2');
  return { spelling, unit, tree: tree && simplify(tree) };
}, 2_000);

const ORDERED = new RegExp(
  '\\b(?:in (?:[a-z]+ ){0,2}order|ordered (?:list|from|by)|sort|arrange|sequence|respectively|(?:least' +
    '|smallest|greatest|largest) to)\\b',
);
const EXACT = /\b(?:exact(?:ly)?|fraction|radical|in terms of|simplest|mixed number)\b/;
const INTERVAL = /\b(?:interval|inequality|domain|range)\b/;
const REWRITE = /\b(?:factor(?:i[sz]e)?|expand|simplify|evaluate|compute|calculate|rationali[sz]e|reduce)\b/;

const readLeeway = memo((question): Leeway => {
  const words = lowerCase(question);
  const isOrdered = ORDERED.test(words) && !words.includes('any order');
  return { isOrdered, mayRound: !EXACT.test(words), needsBrackets: INTERVAL.test(words) };
}, 2_000);

const IN_BASE = /^([\dA-F. ]+?)(?: _ (\d+))?$/;

/** A numeral in a base is its digits. The base may be left out, but not changed. */
function isSameInBase(wanted: string, given: string): boolean {
  const [a, b] = [IN_BASE.exec(wanted), IN_BASE.exec(given)];
  return a !== null && b !== null && a[1] === b[1] && (a[2] === undefined) !== (b[2] === undefined);
}

/** Asked to factor or simplify an expression, an answer that copies it has the right value and has done nothing. */
function copiesQuestion(given: Expression, question: string): boolean {
  if (given.tree?.kind !== 'call' || given.spelling.length < 5 || !REWRITE.test(lowerCase(question)))
    return false;
  const asked = readTokens(tidy(question.slice(0, LONGEST_EXPRESSION)).source).join(' ');
  return ` ${asked.replace(/([_^]) \{ (\S+) \}/g, '$1 $2')} `.includes(` ${given.spelling} `);
}

/** Why an expression is not the reference, or undefined when it is. */
export function findDifference(
  wanted: Expression,
  given: Expression,
  question: string,
  tolerance?: number,
): string | undefined {
  if (!unitsAgree(wanted.unit, given.unit)) return 'another unit';
  if (wanted.spelling === given.spelling || isSameInBase(wanted.spelling, given.spelling)) return undefined;
  if (!wanted.tree || !given.tree) return 'another expression';
  const leeway = { ...readLeeway(question), tolerance };
  const [a, b] = [wanted.tree, given.tree];
  // 25% is 0.25, and is also the 25 of a question that asks for a percentage.
  const scale = (tree: Tree): Tree => (hasCall(tree, '%') ? call('*', tree, numeral('100')) : tree);
  const same =
    isSame(a, b, leeway) || (hasCall(a, '%') !== hasCall(b, '%') && isSame(scale(a), scale(b), leeway));
  if (!same) return 'another value';
  return copiesQuestion(given, question) ? 'repeats the question' : undefined;
}
