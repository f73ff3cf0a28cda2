import { raise } from '../../../1/portable/math.js';

/** A complex number. One that is rational, and of a size that can be held, also has its exact fraction. */
export interface Value {
  re: number;
  im: number;
  exact?: [top: bigint, bottom: bigint];
}

const MOST_BITS = 4096;
const LARGEST = 1n << BigInt(MOST_BITS);
/** Far above the error of a few hundred operations, and far below any digit that people write. */
const SLACK = 1e-12;

export const real = (re: number): Value => ({ re, im: 0 });
export const UNKNOWN = real(Number.NaN);
export const isKnown = ({ re, im }: Value): boolean => !Number.isNaN(re) && Number.isFinite(im);
export const measure = ({ re, im }: Value): number =>
  im === 0 ? Math.abs(re) : Math.sqrt(re * re + im * im);

export function fraction(top: bigint, bottom = 1n): Value {
  if (bottom < 0n) return fraction(-top, -bottom);
  if (bottom === 0n || top > LARGEST || -top > LARGEST || bottom > LARGEST) return UNKNOWN;
  const re = Number(top) / Number(bottom);
  const exact: Value['exact'] = top % bottom === 0n ? [top / bottom, 1n] : [top, bottom];
  return { re: Number.isFinite(re) ? re : Number.NaN, im: 0, exact };
}

export function readNumeral(text: string): Value {
  const [digits = '', exponent = '0'] = text.split(/[eE]/);
  const [whole, decimals = ''] = digits.split('.');
  const shift = Number(exponent) - decimals.length;
  const power = BigInt(`1${'0'.repeat(Math.abs(shift))}`);
  const top = BigInt(`${whole}${decimals}`);
  return shift < 0 ? fraction(top, power) : fraction(top * power);
}

export const toWhole = ({ exact }: Value): bigint | undefined => (exact?.[1] === 1n ? exact[0] : undefined);

export function negate({ re, im, exact }: Value): Value {
  return exact ? fraction(-exact[0], exact[1]) : { re: -re, im: -im };
}

export function add(a: Value, b: Value): Value {
  if (a.exact && b.exact)
    return fraction(a.exact[0] * b.exact[1] + b.exact[0] * a.exact[1], a.exact[1] * b.exact[1]);
  // What is left of two equal terms is only their rounding.
  const sum = (x: number, y: number): number => (Math.abs(x + y) < Math.abs(x) * 1e-14 ? 0 : x + y);
  return { re: sum(a.re, b.re), im: sum(a.im, b.im) };
}

export function multiply(a: Value, b: Value): Value {
  if (a.exact && b.exact) return fraction(a.exact[0] * b.exact[0], a.exact[1] * b.exact[1]);
  const product = { re: a.re * b.re - a.im * b.im, im: a.re * b.im + a.im * b.re };
  return Number.isFinite(product.re) ? product : UNKNOWN;
}

export function divide(a: Value, b: Value): Value {
  if (b.exact) return multiply(a, fraction(b.exact[1], b.exact[0]));
  const size = b.re * b.re + b.im * b.im;
  return multiply(a, { re: b.re / size, im: -b.im / size });
}

function raiseToWhole(base: Value, exponent: bigint): Value {
  if (exponent < 0n) return divide(fraction(1n), raiseToWhole(base, -exponent));
  if (exponent > 1_000_000n) return UNKNOWN;
  let [result, factor] = [fraction(1n), base];
  for (let left = exponent; left > 0n; left >>= 1n) {
    if (left & 1n) result = multiply(result, factor);
    if (left > 1n) factor = multiply(factor, factor);
  }
  return result.exact || measure(result) > 0 ? result : UNKNOWN;
}

export function power(base: Value, exponent: Value): Value {
  const whole = toWhole(exponent);
  if (whole !== undefined) return raiseToWhole(base, whole);
  if (base.im !== 0 || exponent.im !== 0 || !Number.isFinite(base.re + exponent.re)) return UNKNOWN;
  const size = exponent.re === 0.5 ? Math.sqrt(Math.abs(base.re)) : raise(Math.abs(base.re), exponent.re);
  if (!Number.isFinite(size) || (size === 0 && base.re !== 0)) return UNKNOWN;
  if (base.re >= 0) return real(size);
  if (exponent.re === 0.5) return { re: 0, im: size };
  return (1 / exponent.re) % 2 === 1 ? real(-size) : UNKNOWN;
}

/** Undefined where either cannot be worked out. */
export function areEqual(a: Value, b: Value): boolean | undefined {
  if (a.exact && b.exact) return a.exact[0] * b.exact[1] === b.exact[0] * a.exact[1];
  if (!isKnown(a) || !isKnown(b)) return undefined;
  if (!Number.isFinite(a.re) || !Number.isFinite(b.re)) return a.re === b.re;
  return Math.abs(a.re - b.re) + Math.abs(a.im - b.im) <= SLACK * Math.max(measure(a), measure(b));
}
