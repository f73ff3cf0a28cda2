import { call, group, hasCall, hasVariable, isList, isScalar, isVariable, type Tree } from './tree.js';

const INFINITY: Tree = { kind: 'symbol', name: '\\infty' };
const BELOW = call('-', INFINITY);

/** The expression with the upper or the lower of each ± sign. */
function chooseSign(tree: Tree, upper: boolean): Tree {
  if (!('items' in tree)) return tree;
  const items = tree.items.map((item) => chooseSign(item, upper));
  if (tree.kind !== 'call' || (tree.name !== '\\pm' && tree.name !== '\\mp')) return { ...tree, items };
  return upper === (tree.name === '\\pm') ? (items[0] as Tree) : call('-', ...items);
}

const hasTwoSigns = (tree: Tree): boolean => hasCall(tree, '\\pm') || hasCall(tree, '\\mp');
const listSigned = (tree: Tree): Tree[] =>
  hasTwoSigns(tree) ? [chooseSign(tree, true), chooseSign(tree, false)] : [tree];

/** A factor before a matrix multiplies each of its cells. */
function distribute(tree: Tree): Tree {
  const [factor, matrix] = tree.kind === 'call' && tree.name === '*' ? tree.items : [];
  if (!factor || matrix?.kind !== 'matrix') return tree;
  const scale = (part: Tree): Tree =>
    part.kind === 'matrix' || part.kind === 'group'
      ? { ...part, items: part.items.map(scale) }
      : call('*', factor, part);
  return scale(matrix);
}

/** A chain of equalities says its first and last terms, and inequalities all point one way. */
function shorten(tree: Tree): Tree {
  if (tree.kind === 'group') return { ...tree, items: tree.items.map(shorten) };
  if (tree.kind !== 'relation') return tree;
  const { signs, items } = tree;
  const [first, second] = items as [Tree, Tree];
  if (signs.join() === '\\in') return second;
  if (signs.every((sign) => sign === '=' || sign === '≈')) {
    const rounded = signs.indexOf('≈', hasVariable(first) ? 1 : 0);
    const last = items[rounded < 0 ? signs.length : rounded] as Tree;
    if (!hasVariable(first) && !hasVariable(last)) return last;
    return { kind: 'relation', signs: ['='], items: [first, last] };
  }
  if (!signs.every((sign) => sign.startsWith('>'))) return tree;
  const turned = signs.map((sign) => sign.replace('>', '<')).reverse();
  return { kind: 'relation', signs: turned, items: [...items].reverse() };
}

/** One form for what is written in several: ± as two members, and chains cut short. */
export function simplify(written: Tree): Tree {
  const tree = shorten(distribute(written));
  if (!hasTwoSigns(tree)) return tree;
  const isCollection = tree.kind === 'group' && (isList(tree) || tree.name === '{}');
  return isCollection ? group(tree.name, tree.items.flatMap(listSigned)) : group(',', listSigned(tree));
}

function toInterval(tree: Tree): Tree[] | undefined {
  if (tree.kind !== 'relation') return undefined;
  const at = tree.items.findIndex(isVariable);
  if (at < 0 || tree.items.filter(hasVariable).length > 1 || !tree.items.every(isScalar)) return undefined;
  if (tree.signs.join() === '!=') {
    const hole = tree.items[1 - at] as Tree;
    return [group('()', [BELOW, hole]), group('()', [hole, INFINITY])];
  }
  if (at > 1 || tree.items.length > at + 2 || !tree.signs.every((sign) => sign[0] === '<')) return undefined;
  const brackets = (tree.signs[at - 1] === '<=' ? '[' : '(') + (tree.signs[at] === '<=' ? ']' : ')');
  return [group(brackets, [tree.items[at - 1] ?? BELOW, tree.items[at + 1] ?? INFINITY])];
}

/** `x > 1 and x < 3` as one interval. */
function intersect(parts: Tree[]): Tree | undefined {
  const [lower, upper] = [INFINITY, BELOW].map((end) =>
    parts.find((part) => part.kind === 'group' && part.items.includes(end)),
  );
  if (parts.length !== 2 || lower?.kind !== 'group' || upper?.kind !== 'group') return undefined;
  return group(`${lower.name[0]}${upper.name[1]}`, [lower.items[0] as Tree, upper.items[1] as Tree]);
}

/** Inequalities in one variable as the intervals that they describe. Anything else stays as it is. */
export function toIntervals(tree: Tree): Tree {
  const conditions = tree.kind === 'group' && isList(tree) ? tree.items : [tree];
  const parts = conditions.flatMap((condition) => toInterval(condition) ?? [undefined]);
  if (!parts.every((part) => part !== undefined)) return tree;
  if (tree.kind === 'group' && tree.name === 'and') return intersect(parts) ?? tree;
  return parts.length > 1 ? group('union', parts) : (parts[0] as Tree);
}
