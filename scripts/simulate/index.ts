// The simulated figures of docs/statistics.md: npx tsx scripts/simulate/index.ts
import { formatRate } from '../../src/claims/format.js';
import { say, table } from '../../src/cli/terminal.js';
import { simulateGate, simulatePlan, simulateRanks } from './trials.js';
import type { World } from './world.js';

const WORLDS: Record<string, World> = {
  steady: { questions: 200, common: 0.6, flaky: 0 },
  noisy: { questions: 200, common: 0.4, flaky: 0.4 },
  drifting: { questions: 200, common: 0.6, flaky: 0.2, drift: 0.05 },
};

const spread = (arms: number, step: number): number[] =>
  Array.from({ length: arms }, (_, at) => 0.3 + at * step);
const withUnanswerable = (world: World): World => ({ ...world, unanswerable: 0.25 });

const TRIALS: Record<string, (world: World) => number> = {
  'ranks hold, 2 equal arms': (world) => simulateRanks(world, spread(2, 0), 4000),
  'ranks hold, 10 equal arms': (world) => simulateRanks(world, spread(10, 0), 1000),
  'ranks hold, 45 arms a point apart': (world) => simulateRanks(world, spread(45, 0.01), 200),
  'gate fails, 1 unchanged arm': (world) => simulateGate(withUnanswerable(world), [0.7, 0.7], 1, 2000),
  'gate fails, 5 unchanged arms': (world) => simulateGate(withUnanswerable(world), [0.7, 0.7], 5, 500),
  'gate fails, a fall of 15 points': (world) => simulateGate(withUnanswerable(world), [0.7, 0.55], 1, 500),
  'real at the smallest difference': (world) => simulatePlan(world, undefined, 100, 10),
  'real at the size for --detect 5': (world) => simulatePlan(world, 0.05, 100, 10),
};

const rows = Object.entries(TRIALS).map(([name, trial]) => [
  name,
  ...Object.values(WORLDS).map((world) => formatRate(trial(world))),
]);
say(table([['', ...Object.keys(WORLDS)], ...rows]));
