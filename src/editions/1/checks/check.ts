import type { OutcomeTable } from '../../../grading/outcome-table.js';
import type { QuestionSet } from '../../../grading/question-set.js';
import type { CheckId } from '../../../schema/check.js';
import type { LineOf } from '../../../schema/ledger.js';
import type { ArmMethod, Method } from '../../../schema/method.js';
import type { ArmSettings } from '../../../schema/run.js';
import type { Graded } from '../grading/grade-row.js';
import type { Grader } from '../grading/grader.js';

/** A run of the same arm that was sealed before this one. */
export interface EarlierRun {
  id: string;
  sameSeries: boolean;
  clean: boolean;
  model?: string;
  /** By this run's question indexes. An audit has none for a run that is not published. */
  table?: OutcomeTable;
}

/** All that the checks know of a run before its first row. */
export interface RunContext {
  method: Method;
  limits: ArmMethod;
  arm: ArmSettings;
  /** The hash of the run's settings.json. */
  settings: string;
  /** The ledger line that registered it. */
  start: LineOf<'start'> | undefined;
  set: QuestionSet;
  earlier: EarlierRun[];
  /** The word of each sealed reply of the judge, by key. */
  judged?: ReadonlyMap<string, string>;
  /** Evidence names rows by key, since the ids are private. */
  hideIds?: boolean;
}

/** What is known once every row has been read. */
export interface RunEnd {
  table: OutcomeTable;
  grader: Grader;
  /** Rows that were graded: neither excluded, unknown nor repeated. */
  rows: number;
  /** Lines that are no row, and files that do not match their hashes. */
  damage: string[];
  /** Rows whose id is unknown or was seen before. */
  strays: { id: string; found: string }[];
  /** The model that the first reply named. */
  model?: string;
  batchMs?: number;
}

export type Offend = (found: string, rowId?: string) => void;

/** Says what it measured, or, as `unsupported`, why the run gives it nothing to look at. */
export type Observation = string | { unsupported: string };

export interface Inspection {
  /** An offence found here is final, so the run may stop early. It must not quote the answer. */
  row?(graded: Graded, index: number): string | undefined;
  end(run: RunEnd, offend: Offend): Observation;
}

/** The methodology page prints `title`, `voids` and `why`, so it cannot drift from the code. */
export interface Check {
  id: CheckId;
  title: string;
  /** Completes "A run is void when …". */
  voids: string;
  why: string;
  fix: string;
  inspect(context: RunContext): Inspection;
}

export const rowsText = (count: number): string => `${count} ${count === 1 ? 'row' : 'rows'}`;

/** A name from a server or a model, cut down to what is safe to publish as evidence. */
export const safeName = (name: string): string => name.replace(/[^\w.:@/-]+/g, '_').slice(0, 80);
