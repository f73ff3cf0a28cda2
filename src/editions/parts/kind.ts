import type { z } from 'zod';
import type { JsonObject } from '../../schema/basics.js';
import type { Problem } from '../../schema/error.js';
import type { Question } from '../../schema/question.js';
import type { ArmSettings } from '../../schema/run.js';
import type { Study } from '../../schema/study.js';
import type { Graded } from './grading.js';
import type { Metric, MetricContext } from './metric.js';

/** What a kind of study adds to grades and claims. What its pages show is in claims/exhibits. */
export interface Kind {
  id: string;
  /** Reads the study's `scoring` key and fills in its defaults. The result goes in the ledger. */
  scoring: z.ZodType<JsonObject>;
  /** A prompt, and an answer's place and shape, for arms that set none. They are the same in every edition. */
  defaults?: { system?: string; answerIn?: ArmSettings['answerIn']; schema?: JsonObject };
  /** The column to group by, where the study names none and the dataset has this one. */
  groupBy?: string;
  /** The questions and settings that this kind cannot work with. */
  findProblems?(questions: Question[], study: Study, where: string): Iterable<Problem>;
  /** Called once per run. What it returns may change a row's outcome, and add facts and notes. */
  makeRefiner?(scoring: JsonObject, arm: ArmSettings): (graded: Graded) => void;
  /** A metric here replaces a common one with the same id. */
  listMetrics?(context: MetricContext): Metric[];
}
