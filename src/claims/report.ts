import type { CheckId, CheckResult } from '../schema/check.js';
import type { Claim } from '../schema/claim.js';
import type { LineOf } from '../schema/ledger.js';
import type { Expectation } from '../schema/method.js';
import type { Outcome } from '../schema/outcome.js';
import type { Chance } from './chance.js';
import type { Exhibit } from './exhibits/exhibit.js';

/** The least number of clean runs that gives a band. */
export const RUNS_TO_PASS = 3;

export interface RunReport {
  id: string;
  status: 'clean' | 'void' | 'unfinished' | 'superseded';
  /** Null until it is sealed. */
  sha256: string | null;
  failed: CheckId[];
  counts: Partial<Record<Outcome, number>>;
  series: number;
  /** Its files are on the site. */
  published: boolean;
  startedAt: string;
  sealedAt?: string;
  model?: string;
  checks: CheckResult[];
  /** Checks that the run cannot support: those that the ledger waives, and those that it does not yet. */
  waived: CheckId[];
  unwaived: CheckId[];
}

export interface ArmReport {
  id: string;
  passes: boolean;
  reasons: string[];
  /** It invented at least one answer. */
  disqualified: boolean;
  system?: LineOf<'series'>['system'];
  earlierSeries: number;
  voidRuns: number;
  runs: RunReport[];
}

export interface Warning {
  code: string;
  text: string;
  /** A run, and questions in it by key, that show the matter. */
  run?: string;
  questions?: string[];
}

export interface ExpectationReport extends Expectation {
  /** The difference whose `rows` is the observed move. */
  claim: string;
  /** It was not in the ledger before the arm's first call. */
  late: boolean;
  /** Against an earlier series: the ledger line after which the arm's calls count. */
  since?: number;
}

/** A series that passed: one point of an arm's trend. */
export interface SeriesReport {
  series: number;
  /** `<arm>@<series>`, with which the ids of its claims begin. */
  name: string;
  /** The arm's own claims are of this series. */
  isCurrent: boolean;
  system: LineOf<'series'>['system'];
  startedAt: string;
  sealedAt: string;
  /** The methodology that its runs were last graded under, and whether that grades as today's does. */
  version: string;
  isComparable: boolean;
  questions: number;
  /** What changed since the point before, as phrases, and why, as the ledger has it. */
  changes: string[];
  reason: string;
  /** The series whose answers it carries over. */
  carriedFrom?: number;
  /** The earlier series that it is compared with. The ids of those differences begin with `prefix` and a dot. */
  step?: { against: number; prefix: string; shared: number };
}

/** Of an arm, present or former, that has a series which passed and is no longer current. */
export interface TrendReport {
  arm: string;
  /** The oldest first. */
  series: SeriesReport[];
}

/** One arm's part of a review's draw. */
export interface DrawReport {
  arm: string;
  /** In the ledger. */
  line: number;
  size: number;
  /**
   * `counted`: the reviewed rates rest on it. `open`: it lacks labels. `extended`: a larger draw holds it.
   * `earlier` and `abandoned`: it was whole, or open, when the references, exclusions or series changed.
   * `lapsed`: one of its runs is no longer published.
   */
  status: 'counted' | 'open' | 'extended' | 'earlier' | 'abandoned' | 'lapsed';
  rows: number;
  /** Rows that have a label; of those, the ones where it is the grader's verdict; and rows whose labels are tied. */
  labelled: number;
  agreeing: number;
  tied: number;
}

export interface StudyReport {
  id: string;
  published: boolean;
  /** Why nothing of it is published. */
  reasons: string[];
  version?: string;
  arms: ArmReport[];
  /** Arms that an amendment removed. A series that had passed stays published as history. */
  formerArms: ArmReport[];
  claims: Claim[];
  /** Where questions have options. */
  chance?: Chance;
  /** Why accuracy and differences are not claimed, where they are not. */
  withheld?: string;
  expectations: ExpectationReport[];
  /** From edition 2, and only where an arm has a history. */
  trends?: TrendReport[];
  reviews: DrawReport[];
  figures: Exhibit[];
  warnings: Warning[];
}
