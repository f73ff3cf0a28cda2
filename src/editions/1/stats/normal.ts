import { exp } from '../portable/math.js';

export const Z95 = 1.959963984540054;

const density = (z: number): number => exp((-z * z) / 2) / Math.sqrt(2 * Math.PI);

/** By the series z + z³/3 + z⁵/15 + …, whose terms are all of one sign. */
function cumulative(z: number): number {
  let sum = z;
  for (let term = z, odd = 3; Math.abs(term) > 1e-17 * Math.abs(sum); odd += 2) {
    term *= (z * z) / odd;
    sum += term;
  }
  return 0.5 + sum * density(z);
}

/** The z of a two-sided 95% interval, shared among k comparisons (Bonferroni). */
export function correctedZ(comparisons: number): number {
  if (comparisons <= 1) return Z95;
  const p = 1 - 0.025 / comparisons;
  let z = Z95;
  for (let step = 0; step < 40; step++) z += (p - cumulative(z)) / density(z);
  return z;
}
