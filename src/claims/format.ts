import type { Claim, ClaimReview, Unit } from '../schema/claim.js';

/** With thousands marked, and a true minus sign. It ignores the locale, so that builds are the same everywhere. */
export function formatNumber(value: number, decimals = 0): string {
  const [whole = '', fraction] = Math.abs(value).toFixed(decimals).split('.');
  const text = whole.replace(/\B(?=(\d{3})+$)/g, ',') + (fraction ? `.${fraction}` : '');
  return value < 0 && /[1-9]/.test(text) ? `−${text}` : text;
}

/** One decimal. 0% and 100% appear only when they are exact. */
export function formatRate(rate: number): string {
  if (rate === 0 || rate === 1) return `${rate * 100}%`;
  const text = formatNumber(rate * 100, 1);
  return text === '0.0' ? '<0.1%' : text === '100.0' ? '>99.9%' : `${text}%`;
}

const tidy = (value: number, decimals = 2): string =>
  formatNumber(value, Number.isInteger(value) ? 0 : decimals);
const signed = (text: string): string => (text.startsWith('−') || !/[1-9]/.test(text) ? text : `+${text}`);

/** A cost shows three digits. These are 0.1, 0.01 and so on, less what a sum's rounding may take off them. */
const TENTHS = [
  0.09999999999999998, 0.009999999999999995, 0.0009999999999999996, 0.0000999999999999999,
  0.00000999999999999999,
];

export function formatValue(value: number, unit: Unit): string {
  if (unit === 'rate' || unit === 'count') return formatRate(value);
  if (unit === 'ms')
    return value >= 1000
      ? `${formatNumber(value / 1000, 1)} s`
      : `${formatNumber(value, value < 10 ? 2 : 0)} ms`;
  if (unit === 'money')
    return formatNumber(
      value,
      value === 0 || value >= 1 ? 2 : 3 + TENTHS.filter((least) => value < least).length,
    );
  return formatNumber(value, unit === 'tokens' || unit === 'rank' ? 0 : 3);
}

function listParts(claim: Claim): Record<string, () => string | undefined> {
  const { unit, count, of, mean, min, max, lower, upper } = claim;
  const isDifference = claim.against !== undefined;
  const isShare = unit === 'rate' || unit === 'count';
  const size = (value: number): string => (isShare ? formatNumber(value * 100, 1) : formatValue(value, unit));
  const value = (one: number): string => (isDifference ? signed(size(one)) : formatValue(one, unit));
  const points = isShare ? ' points' : '';
  const after = isDifference ? points : '';
  const some = (one: number | undefined, show: (one: number) => string): string | undefined =>
    one === undefined ? undefined : show(one);
  const span = (a?: number, b?: number): string | undefined =>
    a === undefined || b === undefined ? undefined : `${value(a)} to ${value(b)}${after}`;
  const total = (one: number): string => (unit === 'money' ? formatValue(one, unit) : tidy(one));
  const pair = (word: string): string | undefined =>
    some(count, (one) => `${total(one)} ${word} ${tidy(of ?? 0)}`);
  const verdict = claim.verdict?.replace('-', ' ');
  return {
    full() {
      if (isDifference) return `${value(mean)}${after} (${verdict})`;
      if (unit === 'count') return pair('of');
      if (unit === 'rank') return `${lower === upper ? value(mean) : span(lower, upper)} of ${claim.among}`;
      return unit === 'rate' && count !== undefined ? `${pair('of')} (${value(mean)})` : value(mean);
    },
    mean: () => `${value(mean)}${after}`,
    count: () => some(count, total),
    of: () => some(of, tidy),
    fraction: () => pair('of'),
    slash: () => pair('/'),
    min: () => some(min, value),
    max: () => some(max, value),
    band: () => span(min, max),
    lower: () => some(lower, value),
    upper: () => some(upper, value),
    interval: () => span(lower, upper),
    extremes: () => span(...(claim.extremes ?? [])),
    floor: () => some(claim.floor, (one) => `${size(one)}${points}`),
    verdict: () => verdict,
    rows: () => some(claim.rows, (one) => signed(formatNumber(one, 1))),
    questions: () => formatNumber(claim.questions),
    clusters: () => some(claim.clusters, tidy),
    nEff: () => some(claim.nEff, (one) => formatNumber(one, 1)),
    runs: () => String(claim.runs.length),
    labels: () => some(claim.review?.labels, tidy),
    decimal: () => formatNumber(mean, 3),
  };
}

/**
 * A part of a claim as a reader sees it, or undefined where the claim has no such part. Pages print exactly
 * this and the audit compares them with it, so a released part never changes its wording.
 * `fraction@<run>`, `count@<run>` and `mean@<run>` give one run's own.
 */
export function formatClaim(claim: Claim, part = 'full'): string | undefined {
  const [name = '', runId] = part.split('@');
  if (runId !== undefined) {
    const run = claim.runs.find(({ id }) => id === runId);
    if (name === 'mean' && run?.mean !== undefined) return formatValue(run.mean, claim.unit);
    if (run?.count === undefined || !run.of || !['fraction', 'count', 'of', 'mean'].includes(name))
      return undefined;
    return formatClaim(
      { ...claim, against: undefined, count: run.count, of: run.of, mean: run.count / run.of },
      name,
    );
  }
  const parts = listParts(claim);
  return Object.hasOwn(parts, name) ? parts[name]?.() : undefined;
}

export function nameReviewers({ reviewers }: ClaimReview): string {
  return reviewers.map(({ by, kind }) => `${by} (a ${kind})`).join(', ');
}
