import type { z } from 'zod';
import type { JsonObject } from '../../../schema/basics.js';
import type { Question } from '../../../schema/question.js';
import type { ArmSettings } from '../../../schema/run.js';
import type { Study } from '../../../schema/study.js';
import type { Graded } from '../grading/grade-row.js';

/** What a kind of study adds to grading. Its metrics and figures are in claims/kinds. */
export interface Kind {
  id: string;
  /** Reads the study's `scoring` key and fills in its defaults. The result goes in the ledger. */
  scoring: z.ZodType<JsonObject>;
  /** A prompt, and an answer's place and shape, for arms that set none. */
  defaults?: { system?: string; answerIn?: ArmSettings['answerIn']; schema?: JsonObject };
  /** The column to group by, where the study names none and the dataset has this one. */
  groupBy?: string;
  /** Throws a TercetError for a question or a setting that this kind cannot work with. */
  validate?(questions: Question[], study: Study, where: string): void;
  /** Called once per run. What it returns may change a row's outcome, and add facts and notes. */
  refiner?(scoring: JsonObject, arm: ArmSettings): (graded: Graded) => void;
}
