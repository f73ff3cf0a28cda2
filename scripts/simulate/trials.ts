import { readPilot } from '../../src/claims/planning/noise.js';
import { Power } from '../../src/claims/planning/power.js';
import { findRegressions, type Tested } from '../../src/claims/regressions.js';
import type { ClaimsInput, MeasuredSeries } from '../../src/editions/edition.js';
import { drawStudy, makeRandom, type World } from './world.js';

function countShare(trials: number, holds: (random: () => number) => boolean): number {
  const random = makeRandom(trials);
  return Array.from({ length: trials }, () => holds(random)).filter(Boolean).length / trials;
}

/** How often every arm's true rank lies in its range. Arms that tie must each be allowed all of their places. */
export function simulateRanks(world: World, rates: number[], trials: number): number {
  return countShare(trials, (random) => {
    const input = drawStudy(world, rates, random, 'correct');
    const ranks = input.edition.makeClaims(input).filter(({ unit }) => unit === 'rank');
    return rates.every((rate, place) => {
      const { lower = Number.NaN, upper = Number.NaN } = ranks[place] ?? {};
      const [ahead, behind] = [rates.filter((other) => other > rate), rates.filter((other) => other < rate)];
      return lower <= 1 + ahead.length && upper >= rates.length - behind.length;
    });
  });
}

/** Takes each two arms as the two series of one. */
function toHistories(input: ClaimsInput): Tested {
  const { method, roster } = input;
  const series = input.arms.map((measured, place): MeasuredSeries => {
    const [arm, isCurrent] = [`b${place >> 1}`, place % 2 === 1];
    const number = isCurrent ? 2 : 1;
    const named = { id: `${arm}@${number}`, arm, series: number };
    return { ...measured, ...named, isCurrent, method, roster, isComparable: true, carries: [] };
  });
  const arms = series
    .filter(({ isCurrent }) => isCurrent)
    .map(({ arm }) => ({ id: arm, passes: true, earlierSeries: 1, runs: [] }));
  const steps = input.edition.trends?.listSteps({ method, series }) ?? [];
  return { report: { arms }, series, steps, input };
}

/** How often `--fail-on worse` fails, when each of so many arms goes from one true rate to another. */
export function simulateGate(world: World, change: [number, number], arms: number, trials: number): number {
  return countShare(trials, (random) => {
    const input = drawStudy(world, Array.from({ length: arms }, () => change).flat(), random);
    return findRegressions([toHistories(input)])
      .studies.flat()
      .some(({ status }) => status === 'worse');
  });
}

/**
 * Plans from a pilot of two arms at 60%, then makes that study, and gives how often its difference is real: with
 * as many questions as `detect` takes, or without it, at the smallest difference for the pilot's own size.
 */
export function simulatePlan(world: World, detect: number | undefined, pilots: number, each: number): number {
  const random = makeRandom(pilots);
  const shares = Array.from({ length: pilots }, () => {
    const pilot = readPilot(drawStudy(world, [0.6, 0.6], random, 'correct'));
    const power = pilot && new Power(pilot.noise, { runs: 3, comparisons: 1 });
    const difference = detect ?? power?.findSmallest(world.questions);
    const questions = detect ? power?.findUnits(detect) : world.questions;
    if (!difference || !questions) return [];
    const planned = { ...world, questions: Math.ceil(questions) };
    return Array.from({ length: each }, () => {
      const input = drawStudy(planned, [0.6, 0.6 + difference], random, 'correct');
      return input.edition.makeClaims(input).some(({ verdict, mean }) => verdict === 'real' && mean > 0);
    });
  }).flat();
  return shares.filter(Boolean).length / shares.length;
}
