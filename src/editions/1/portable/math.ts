// Engines differ in the last bit of exp, log, sin and **. These use only what IEEE 754 rounds one way: + − × ÷.

export const square = (value: number): number => value * value;

/** Reading a numeral is rounded correctly everywhere. */
export const powerOfTen = (exponent: number): number => Number(`1e${exponent}`);

function raiseToWhole(base: number, exponent: number): number {
  let result = 1;
  let factor = base;
  for (let left = Math.abs(exponent); left > 0; left = Math.floor(left / 2)) {
    if (left % 2 === 1) result *= factor;
    factor *= factor;
  }
  return exponent < 0 ? 1 / result : result;
}

/** ln 2 in two parts, of which the first can be multiplied by an exponent without rounding. */
const LN2 = { high: 0.6931471803691238, low: 1.9082149292705877e-10 };
/** The minimax coefficients of Sun's fdlibm, whose results Node 20 gives. Highest power first. */
const EXP_TERMS = [
  4.1381367970572385e-8, -0.0000016533902205465252, 0.00006613756321437934, -0.0027777777777015593,
  0.16666666666666602,
];

export function exp(x: number): number {
  if (!(Math.abs(x) < 709)) return x < 0 ? 0 : x * Number.POSITIVE_INFINITY;
  const doublings = Math.trunc(x * Math.LOG2E + (x < 0 ? -0.5 : 0.5));
  const high = x - doublings * LN2.high;
  const low = doublings * LN2.low;
  const rest = high - low;
  const curve = rest - square(rest) * EXP_TERMS.reduce((sum, term) => term + square(rest) * sum);
  return (1 - (low - (rest * curve) / (2 - curve) - high)) * raiseToWhole(2, doublings);
}

/** Of a positive, finite number, by the series of artanh. */
function log(x: number): number {
  let mantissa = x;
  let doublings = 0;
  for (; mantissa > Math.SQRT2; doublings++) mantissa /= 2;
  for (; mantissa < Math.SQRT1_2; doublings--) mantissa *= 2;
  const ratio = (mantissa - 1) / (mantissa + 1);
  let sum = 0;
  for (let odd = 25; odd > 0; odd -= 2) sum = 1 / odd + square(ratio) * sum;
  return doublings * Math.LN2 + 2 * ratio * sum;
}

export function raise(base: number, exponent: number): number {
  if (Number.isInteger(exponent)) return raiseToWhole(base, exponent);
  // With a base of zero, a negative one or anything infinite, the language says exactly what comes out.
  if (!(base > 0 && Number.isFinite(base) && Number.isFinite(exponent))) return base ** exponent;
  return exp(exponent * log(base));
}

const TURN = { high: 2 * Math.PI, low: 2.4492935982947064e-16 };

export function sin(x: number): number {
  const angle = ((x % TURN.high) - Math.trunc(x / TURN.high) * TURN.low) % TURN.high;
  let sum = 1;
  for (let even = 44; even > 0; even -= 2) sum = 1 - (square(angle) / (even * (even + 1))) * sum;
  return angle * sum;
}
