import type { History } from '../../ledger/history.js';
import type { Prices } from '../../schema/arm.js';
import type { Claim, Unit } from '../../schema/claim.js';
import type { LineOf } from '../../schema/ledger.js';
import type { Method } from '../../schema/method.js';
import type { OutcomeTable, TableRow } from '../../sealed/outcome-table.js';
import type { Roster } from '../../sealed/question-set.js';
import type { Edition } from '../edition.js';
import type { Round } from './review.js';

/** One small definition is all that the gate, the site and the audit need of a number. */
export interface Metric {
  id: string;
  title: string;
  /** Numerator and denominator, in words. */
  formula: string;
  /** A `rate` lies in 0 to 1 and gets Wilson's interval; a `score` gets that of `scoreInterval`. */
  unit: Exclude<Unit, 'count' | 'rank'>;
  /** The values that a score can take. */
  range?: [least: number, most: number];
  /** A scorer's direction. Only a scorer's metric has one. */
  better?: 'higher' | 'lower';
  /** `arm`: published when its arm passes. `study`: only when every arm does. */
  gate: 'arm' | 'study';
  /** The questions that it is about. This must not depend on the answer. All of them by default. */
  over?(row: TableRow): boolean;
  /** What a row adds to the numerator, and to the denominator (1 by default). */
  value(row: TableRow): number | boolean;
  weight?(row: TableRow): number | boolean;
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

/** An arm's clean runs, and the metrics that apply to it. */
export interface MeasuredArm {
  id: string;
  system: LineOf<'series'>['system'];
  runs: { id: string; table: OutcomeTable }[];
  metrics: Metric[];
}

/** Some of a study's questions, by index: all that count, or one group. */
export interface Slice {
  indexes: number[];
  group?: string;
  /** What the group adds to a claim's id. */
  suffix: string;
}

export interface ClaimsInput {
  edition: Edition;
  history: History;
  method: Method;
  roster: Roster;
  arms: MeasuredArm[];
  rounds: Round[];
  /** Of the arms that have a history, each arm's oldest first. */
  series?: MeasuredSeries[];
  /** Why a claim of this arm, under this part of the gate, is withheld. */
  withhold(arm: string, gate: Metric['gate']): string | undefined;
}

/** A series that passed. Its `id` is `<arm>@<series>`, and its tables follow its own roster. */
export interface MeasuredSeries extends MeasuredArm {
  arm: string;
  series: number;
  /** The arm's own claims are of this series. */
  isCurrent: boolean;
  /** What its runs were last graded under, and whether that grades as the present method does. */
  method: Method;
  isComparable: boolean;
  roster: Roster;
  /** The series whose answers it carries over, directly or through another, the latest first. */
  carries: number[];
}

/** A series beside an earlier one of its arm. */
export interface Step {
  later: MeasuredSeries;
  earlier: MeasuredSeries;
  /** `earlier` is the previous series. Otherwise only an expectation asks for it. */
  isPrevious: boolean;
  /** What the ids of its differences begin with. */
  prefix: string;
  /** The questions that both were asked and graded on alike, by their index in each. */
  shared: [later: number, earlier: number][];
}

/** How an arm's series are compared with each other. */
export interface Trends {
  listSteps(input: Pick<ClaimsInput, 'method' | 'series'>): Step[];
  /** A difference for each main metric, in intervals that are corrected for this many comparisons. */
  compareStep(step: Step, input: ClaimsInput, comparisons: number): Omit<Claim, 'published' | 'withheld'>[];
}
