import type { Sample, Spread } from '../../edition.js';

function sum(values: ArrayLike<number>): number {
  let total = 0;
  for (let index = 0; index < values.length; index++) total += values[index] ?? 0;
  return total;
}

/** Of values whose mean is zero. */
function computeVariance(centred: Float64Array): number {
  return centred.length < 2 ? 0 : sum(centred.map((value) => value * value)) / (centred.length - 1);
}

/**
 * A two-way analysis of variance, units by runs. It works on residuals of the ratio (the delta method),
 * which are the plain 0/1 values less their mean when every weight is 1. Undefined with no denominator.
 */
export function computeSpread({ values, weights }: Sample): Spread | undefined {
  const totals = values.map((run, r) => ({ count: sum(run), of: sum(weights[r] ?? []) }));
  const count = sum(totals.map((total) => total.count));
  const of = sum(totals.map((total) => total.of));
  if (of === 0) return undefined;
  const R = values.length;
  const Q = values[0]?.length ?? 0;
  const mean = count / of;
  const scale = (Q * R) / of;

  const pulls = new Float64Array(Q);
  const shifts = new Float64Array(R);
  const counted = new Uint8Array(Q);
  let squares = 0;
  values.forEach((run, r) => {
    const weight = weights[r] ?? [];
    let shift = 0;
    for (let q = 0; q < Q; q++) {
      const residual = ((run[q] ?? 0) - mean * (weight[q] ?? 0)) * scale;
      pulls[q] = (pulls[q] ?? 0) + residual / R;
      shift += residual;
      squares += residual * residual;
      if (weight[q]) counted[q] = 1;
    }
    shifts[r] = shift / Q;
  });

  const unexplained = squares - R * (Q - 1) * computeVariance(pulls) - Q * (R - 1) * computeVariance(shifts);
  const mse = Q > 1 && R > 1 ? Math.max(0, unexplained) / ((Q - 1) * (R - 1)) : 0;
  const runVariance = Math.max(0, computeVariance(shifts) - mse / Q) / R;
  const runMeans = totals.filter((total) => total.of > 0).map((total) => total.count / total.of);
  return {
    count,
    of,
    mean,
    min: Math.min(...runMeans),
    max: Math.max(...runMeans),
    totals,
    units: sum(counted),
    pulls,
    variance: computeVariance(pulls) / Q + runVariance,
    runVariance,
  };
}
