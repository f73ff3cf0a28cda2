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
  reviews: DrawReport[];
  figures: Exhibit[];
  warnings: Warning[];
}
