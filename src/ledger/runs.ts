import type { CheckId, CheckResult } from '../schema/check.js';
import type { LineOf } from '../schema/ledger.js';
import type { Method } from '../schema/method.js';
import type { Files } from '../schema/run.js';
import { reportLoss } from './stops.js';

/** One grading and checking of a sealed run: its own at sealing, or an amendment's. */
export interface AssessmentRecord {
  /** The ledger line that records it. */
  seq: number;
  /** For an earlier series: the amendment's rules, with the series' own questions and limits. */
  method: Method;
  /** For an earlier series: the methods whose questions its own were made from. */
  basis?: [own: Method, amended: Method];
  /** Where its grades.jsonl, outcomes.jsonl and judgments.jsonl are, below the study's folder. */
  folder: string;
  /** An amendment lists its files; a run's own are in its manifest. */
  files?: Files;
  checks: CheckResult[];
}

export interface RunRecord {
  id: string;
  arm: string;
  /** The run's number within its arm. */
  n: number;
  series: number;
  start: LineOf<'start'>;
  startHash: string;
  /** The start of the run that got its first answers: its own, unless it carries another's. */
  origin: LineOf<'start'>;
  pauses: LineOf<'pause'>[];
  /** A run ends with a loss or a seal. No amendment regrades one that lost answers. */
  loss?: LineOf<'loss'>;
  seal?: LineOf<'seal'>;
  /** Empty until it is sealed. The last one counts. */
  assessments: AssessmentRecord[];
  waived: CheckId[];
  /** An amendment could not regrade it, since its files were damaged. */
  isBehind?: boolean;
}

export const listFailed = (checks: CheckResult[]): CheckId[] =>
  checks.filter(({ status }) => status === 'failed').map(({ id }) => id);
export const getLatestChecks = (run: RunRecord): CheckResult[] =>
  run.loss ? [reportLoss(run.loss.found)] : (run.assessments.at(-1)?.checks ?? []);
/** It was started, and may still take answers. */
export const isOpen = (run: RunRecord): boolean => !run.seal && !run.loss;
export const isClean = (run: RunRecord): boolean =>
  run.seal !== undefined && listFailed(getLatestChecks(run)).length === 0;

/** The methods whose questions an audit of this assessment reads. */
export const listMethods = ({ method, basis }: AssessmentRecord): Method[] => [method, ...(basis ?? [])];

export const amendmentFolder = (seq: number, run: string): string => `amendments/${seq}/${run}`;
