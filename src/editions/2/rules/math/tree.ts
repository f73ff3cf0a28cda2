/** An expression, as it was written. */
export type Tree =
  | { kind: 'numeral'; text: string }
  | { kind: 'symbol'; name: string }
  /** An operator or a function, and what it works on. */
  | { kind: 'call'; name: string; items: Tree[] }
  /** `name` is its brackets: `()`, `[)`, `{}` and so on. A list with none has the word that joins it, or a comma. */
  | { kind: 'group'; name: string; items: Tree[] }
  /** Its items are its rows. */
  | { kind: 'matrix'; items: Tree[] }
  | { kind: 'relation'; signs: string[]; items: Tree[] };

export const call = (name: string, ...items: Tree[]): Tree => ({ kind: 'call', name, items });
export const group = (name: string, items: Tree[]): Tree => ({ kind: 'group', name, items });
export const numeral = (text: string): Tree => ({ kind: 'numeral', text });

const CONSTANTS = ['\\pi', '\\infty', 'e', 'i'];

export function hasPart(tree: Tree, test: (part: Tree) => boolean): boolean {
  return test(tree) || ('items' in tree && tree.items.some((item) => hasPart(item, test)));
}

export const isVariable = (tree: Tree): boolean => tree.kind === 'symbol' && !CONSTANTS.includes(tree.name);
export const hasVariable = (tree: Tree): boolean => hasPart(tree, isVariable);
export const hasCall = (tree: Tree, name: string): boolean =>
  hasPart(tree, (part) => part.kind === 'call' && part.name === name);
export const isScalar = ({ kind }: Tree): boolean =>
  kind === 'numeral' || kind === 'symbol' || kind === 'call';
export const isList = (tree: Tree): boolean =>
  tree.kind === 'group' && [',', 'and', 'or'].includes(tree.name);
