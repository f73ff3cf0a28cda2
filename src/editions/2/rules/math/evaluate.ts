import { exp, sin } from '../../../1/portable/math.js';
import type { Tree } from './tree.js';
import {
  add,
  divide,
  fraction,
  measure,
  multiply,
  negate,
  power,
  readNumeral,
  real,
  toWhole,
  UNKNOWN,
  type Value,
} from './value.js';

const CONSTANTS = new Map<string, Value>([
  ['\\pi', real(Math.PI)],
  ['\\infty', real(Number.POSITIVE_INFINITY)],
  ['e', real(Math.E)],
  ['i', { re: 0, im: 1 }],
]);

/** Where a rising function reaches a value, by halving. */
function invert(rising: (x: number) => number, wanted: number, reach: number): number {
  if (!(rising(-reach) <= wanted && wanted <= rising(reach))) return Number.NaN;
  let [low, high] = [-reach, reach];
  for (let step = 0; step < 70; step++) {
    const middle = (low + high) / 2;
    if (rising(middle) === wanted) return middle;
    if (rising(middle) < wanted) low = middle;
    else high = middle;
  }
  return low;
}

const snap = (x: number): number => (Math.abs(x) < 1e-14 ? 0 : x);
const sine = (x: number): number => snap(sin(x));
const cosine = (x: number): number => sine(x + Math.PI / 2);
const ln = (x: number): number => invert(exp, x, 700);
const arcsin = (x: number): number => (Math.abs(x) === 1 ? (x * Math.PI) / 2 : invert(sin, x, Math.PI / 2));

const REAL_FUNCTIONS = new Map<string, (x: number, base?: number) => number>([
  ['sin', sine],
  ['cos', cosine],
  ['tan', (x) => sine(x) / cosine(x)],
  ['cot', (x) => cosine(x) / sine(x)],
  ['sec', (x) => 1 / cosine(x)],
  ['csc', (x) => 1 / sine(x)],
  ['arcsin', arcsin],
  ['arccos', (x) => Math.PI / 2 - arcsin(x)],
  ['arctan', (x) => arcsin(x / Math.sqrt(1 + x * x))],
  ['exp', exp],
  ['ln', ln],
  ['log', (x, base = 10) => ln(x) / ln(base)],
  ['floor', Math.floor],
  ['ceil', Math.ceil],
]);

const MOST_FACTORS = 500n;

/** `count` factors, from `first` down. */
function multiplyDown(first: Value, count: bigint | undefined, step = 1n): Value {
  if (count === undefined || count < 0n || count > MOST_FACTORS) return UNKNOWN;
  let product = fraction(1n);
  for (let done = 0n; done < count; done += step) product = multiply(product, add(first, fraction(-done)));
  return product;
}

const OPERATORS = new Map<string, (a: Value, b: Value) => Value>([
  ['+', add],
  ['-', negate],
  ['*', multiply],
  ['/', divide],
  ['^', power],
  ['root', (a, degree) => power(a, divide(fraction(1n), degree))],
  ['%', (a) => divide(a, fraction(100n))],
  ['!', (a) => multiplyDown(a, toWhole(a))],
  ['!!', (a) => multiplyDown(a, toWhole(a), 2n)],
  ['binom', (n, k) => divide(multiplyDown(n, toWhole(k)), multiplyDown(k, toWhole(k)))],
  ['abs', (a) => (a.exact && a.exact[0] < 0n ? negate(a) : a.exact ? a : real(measure(a)))],
]);

/** Two expressions are equal when they agree at each of these. The last point is negative. */
export const POINTS = [0, 1, 2, 3, 4];

/** Fractions near 1, where no term drowns another, then whole numbers of either parity, for `n!` and `(-1)^n`. */
function sample(name: string, point: number): Value {
  let seed = point + 1;
  for (const char of `${name}.${name}`) seed = (seed * seed + 31 * char.charCodeAt(0)) % 1_000_003;
  if (point === 2 || point === 3) return fraction(BigInt(3 + point + (name.charCodeAt(0) % 29)));
  return fraction(BigInt((point === 4 ? -1 : 1) * (400 + (seed % 1400)) * (point === 4 ? 97 : 1)), 1009n);
}

export function evaluate(tree: Tree, point: number): Value {
  if (tree.kind === 'numeral') return readNumeral(tree.text);
  if (tree.kind === 'symbol') return CONSTANTS.get(tree.name) ?? sample(tree.name, point);
  if (tree.kind !== 'call') return UNKNOWN;
  const [first = UNKNOWN, second] = tree.items.map((item) => evaluate(item, point));
  const operator = OPERATORS.get(tree.name);
  if (operator) return operator(first, second ?? UNKNOWN);
  const result = first.im === 0 ? REAL_FUNCTIONS.get(tree.name)?.(first.re, second?.re) : undefined;
  return result !== undefined && Number.isFinite(result) ? real(result) : UNKNOWN;
}
