import type { Prices } from '../../../schema/arm.js';
import type { Unit } from '../../../schema/claim.js';
import type { LineOf } from '../../../schema/ledger.js';
import type { Method } from '../../../schema/method.js';
import type { Outcome } from '../../../schema/outcome.js';

/** One question in one run, as outcomes.jsonl has it. */
export interface MetricRow {
  outcome: Outcome;
  /** For this arm: in a ceiling study it depends on the arm's tools. */
  answerable: boolean;
  fact(name: string): number | undefined;
}

/** One small definition is all that the gate, the site and the audit need of a number. */
export interface Metric {
  id: string;
  title: string;
  /** Numerator and denominator, in words. */
  formula: string;
  /** A `rate` lies in 0 to 1 and gets Wilson's interval; a `score` gets that of stats/score.ts. */
  unit: Exclude<Unit, 'count'>;
  /** The values that a score can take. */
  range?: [least: number, most: number];
  /** `arm`: published when its arm passes. `study`: only when every arm does. */
  gate: 'arm' | 'study';
  /** The questions that it is about. This must not depend on the answer. All of them by default. */
  over?(row: MetricRow): boolean;
  /** What a row adds to the numerator, and to the denominator (1 by default). */
  value(row: MetricRow): number | boolean;
  weight?(row: MetricRow): number | boolean;
  /** `main` has differences and groups, and is listed on the study's page; `detail` serves figures and sentences. */
  role: 'main' | 'detail' | 'usage';
}

/** What a kind knows of an arm when it lists the arm's metrics. */
export interface MetricContext {
  method: Method;
  arm: string;
  system: LineOf<'series'>['system'];
  prices?: Prices;
  /** Whether any row of the arm has this fact. */
  has(fact: string): boolean;
}

export const isCorrect = ({ outcome }: MetricRow): boolean =>
  outcome === 'correct_verified' || outcome === 'correct_unverified';
export const isAttempt = ({ outcome }: MetricRow): boolean =>
  outcome !== 'refused_answerable' && outcome !== 'correctly_declined';
