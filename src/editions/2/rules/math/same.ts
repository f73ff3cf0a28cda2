import { powerOfTen } from '../../../1/portable/math.js';
import { evaluate, POINTS } from './evaluate.js';
import { toIntervals } from './simplify.js';
import { call, group, hasCall, hasVariable, isList, isScalar, isVariable, type Tree } from './tree.js';
import { areEqual, divide, isKnown, measure, toWhole, type Value } from './value.js';

/** What the question and the study allow. */
export interface Leeway {
  /** A list without brackets has an order. */
  isOrdered: boolean;
  /** A decimal may stand for a value that no decimal can give. */
  mayRound: boolean;
  /** Round brackets may be an interval's, so they cannot be left out. */
  needsBrackets: boolean;
  tolerance?: number | undefined;
}

const FEWEST_DIGITS = 3;
/** Matching members that have no order takes the square of their count. */
const MOST_MEMBERS = 40;

const isSameTree = (one: Tree, other: Tree): boolean => JSON.stringify(one) === JSON.stringify(other);

function isRounded(decimal: Tree, value: Value, point: number): boolean {
  const size = decimal.kind === 'call' && decimal.name === '-' ? decimal.items[0] : decimal;
  const decimals = size?.kind === 'numeral' ? /^\d*\.(\d+)$/.exec(size.text) : null;
  if (!decimals?.[1] || decimals[0].replace('.', '').replace(/^0+/, '').length < FEWEST_DIGITS) return false;
  if (value.im !== 0 || toWhole(value) !== undefined) return false;
  return Math.abs(evaluate(decimal, point).re - value.re) <= powerOfTen(-decimals[1].length) * 0.5000001;
}

function listPoints(...trees: Tree[]): number[] {
  if (!trees.some(hasVariable)) return [0];
  // Roots and logarithms are written for positive values. Only an absolute value needs the negative point.
  return trees.some((tree) => hasCall(tree, 'abs')) ? POINTS : POINTS.slice(0, -1);
}

function isSameScalar(wanted: Tree, given: Tree, { mayRound, tolerance }: Leeway): boolean {
  const points = listPoints(wanted, given);
  const agreements = points.map((point) => {
    const [a, b] = [evaluate(wanted, point), evaluate(given, point)];
    const equal = areEqual(a, b);
    if (equal !== false || points.length > 1) return equal;
    if (tolerance !== undefined) {
      const apart = measure({ re: a.re - b.re, im: a.im - b.im });
      return Number.isFinite(apart) && apart <= measure(a) * tolerance;
    }
    return (mayRound && isRounded(given, a, point)) || isRounded(wanted, b, point);
  });
  return !agreements.includes(false) && agreements.filter(Boolean).length >= Math.min(2, points.length);
}

type Relation = Extract<Tree, { kind: 'relation' }>;

/** Two relations say the same when one's sides differ by a fixed multiple of what the other's do. */
function isSameRelation(wanted: Relation, given: Relation, leeway: Leeway): boolean {
  if (wanted.signs.join() !== given.signs.join()) return false;
  if (isSameInOrder(wanted.items, given.items, leeway)) return true;
  if (wanted.signs.length > 1 || ![...wanted.items, ...given.items].every(isScalar)) return false;
  const [a, b] = [wanted, given].map(({ items: [left, right] }) =>
    call('+', left as Tree, call('-', right as Tree)),
  ) as [Tree, Tree];
  const ratios = POINTS.map((point) => divide(evaluate(a, point), evaluate(b, point))).filter(isKnown);
  const [ratio] = ratios;
  if (!ratio || ratios.length < 3 || !hasVariable(a) || measure(ratio) === 0) return false;
  return ratios.every((other) => areEqual(ratio, other)) && (ratio.re > 0 || wanted.signs[0]?.[0] !== '<');
}

function isSameInOrder(wanted: Tree[], given: Tree[], leeway: Leeway): boolean {
  return (
    wanted.length === given.length && wanted.every((item, at) => isSame(item, given[at] as Tree, leeway))
  );
}

function hasSameMembers(wanted: Tree[], given: Tree[], leeway: Leeway): boolean {
  if (wanted.length !== given.length) return false;
  if (wanted.length > MOST_MEMBERS) return isSameInOrder(wanted, given, leeway);
  const left = [...given];
  return wanted.every((item) => {
    const at = left.findIndex((other) => isSame(item, other, leeway));
    return at >= 0 && left.splice(at, 1);
  });
}

/** A matrix as its rows, and a vector as a tuple, to meet one that is written with brackets. */
function toGroup(tree: Tree, like: Tree): Tree {
  if (tree.kind !== 'matrix' || like.kind !== 'group' || !['()', '[]'].includes(like.name)) return tree;
  const cells = tree.items.flatMap((row) => ('items' in row ? row.items : []));
  const isVector = cells.length === tree.items.length || tree.items.length === 1;
  return group(like.name, isVector && like.items.every(isScalar) ? cells : tree.items);
}

function isSameGroup(wanted: Tree, given: Tree, leeway: Leeway): boolean {
  if (wanted.kind !== 'group' || given.kind !== 'group') {
    const [set, other] = wanted.kind === 'group' ? [wanted, given] : [given, wanted];
    const isSingle = set.kind === 'group' && set.name === '{}';
    return isSingle && isSameInOrder(set.items, [other], leeway);
  }
  const [a, b] = [wanted, given].map((tree) => (isList(tree) ? ',' : tree.name));
  const names = [a, b].sort().join(' ');
  if (names === ', ,' && leeway.isOrdered) return isSameInOrder(wanted.items, given.items, leeway);
  if ([', ,', ', {}', '{} {}', 'union union'].includes(names))
    return hasSameMembers(wanted.items, given.items, leeway);
  if (names === ', union' && [wanted, given].some(({ name }) => name === 'or'))
    return hasSameMembers(wanted.items, given.items, leeway);
  const isBare = names === '() ,' && !leeway.needsBrackets && wanted.name !== 'or' && given.name !== 'or';
  return (a === b || isBare) && isSameInOrder(wanted.items, given.items, leeway);
}

/** The right side of `x = 5`, `f(x) = 2x` or `(a, b) = (1, 2)`. An answer may put any label on the left. */
function findAssigned(tree: Tree, isAnswer: boolean): Tree | undefined {
  if (tree.kind !== 'relation' || tree.signs.join() !== '=') return undefined;
  const [left, right] = tree.items as [Tree, Tree];
  const parts = left.kind === 'group' || (left.kind === 'call' && left.name === '*') ? left.items : [left];
  const isZero = right.kind === 'numeral' && right.text === '0';
  return parts.every(isVariable) || (isAnswer && !isZero) ? right : undefined;
}

export function isSame(wanted: Tree, given: Tree, leeway: Leeway): boolean {
  if (isSameTree(wanted, given)) return true;
  if (wanted.kind === 'relation' && given.kind === 'relation') return isSameRelation(wanted, given, leeway);
  const [a, b] = [findAssigned(wanted, false), findAssigned(given, true)];
  if (a || b) return isSame(a ?? wanted, b ?? given, leeway);
  if (isScalar(wanted) && isScalar(given)) return isSameScalar(wanted, given, leeway);
  if (wanted.kind === 'matrix' && given.kind === 'matrix')
    return isSameInOrder(wanted.items, given.items, leeway);
  const [first, second] = [toIntervals(wanted), toIntervals(given)];
  if (first === wanted && second === given)
    return isSameGroup(toGroup(wanted, given), toGroup(given, wanted), leeway);
  // Two lists of conditions keep their variables' names.
  if (isList(wanted) && isList(given) && first !== wanted && second !== given)
    return (
      first.kind === second.kind && isSameGroup(wanted, given, leeway) && isSameGroup(first, second, leeway)
    );
  return isSameGroup(first, second, { ...leeway, needsBrackets: true });
}
