import type { CheckId } from '../../schema/check.js';
import type { LineOf } from '../../schema/ledger.js';
import type { ArmMethod, Method } from '../../schema/method.js';
import type { ArmSettings } from '../../schema/run.js';
import type { OutcomeTable } from '../../sealed/outcome-table.js';
import type { QuestionSet } from '../../sealed/question-set.js';
import type { Graded, Grader, JudgeRequest } from './grading.js';

/** A run of the same arm that was sealed before this one. */
export interface EarlierRun {
  id: string;
  sameSeries: boolean;
  clean: boolean;
  /** The checks that it failed when it was sealed. */
  failed: CheckId[];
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
  settingsHash: string;
  /** The ledger line that registered it. */
  start: LineOf<'start'> | undefined;
  set: QuestionSet;
  earlier: EarlierRun[];
  grader: Grader;
  /** Evidence names rows by key, since the ids are private. */
  hideIds?: boolean;
}

/** What is known once every row has been read. */
export interface RunEnd {
  table: OutcomeTable;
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

/** What it measured, perhaps with what a judge has yet to be asked; or why the run gives it nothing to look at. */
export type Observation = string | { measured: string; awaited: JudgeRequest[] } | { unsupported: string };

export interface Inspection {
  /** An offence found here is final, so the run may stop early. It must not quote the answer. */
  row?(graded: Graded, index: number): string | undefined;
  end(run: RunEnd, offend: Offend): Observation;
}

/** What pages and terminals say of a check is in check-words.ts, where it is free to improve. */
export interface Check {
  id: CheckId;
  /** It looks only at who was answered, how fast, and the replies' digests, so a private study's audit repeats it. */
  needsNoText?: true;
  inspect(context: RunContext): Inspection;
}
