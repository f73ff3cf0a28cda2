import type { CheckId } from '../../schema/check.js';
import type { ArmSettings } from '../../schema/run.js';
import type { ReadOptions } from '../formats/found.js';
import type { ScoreOptions } from '../formats/scores.js';

export interface ImportOptions extends ReadOptions, ScoreOptions {
  study: string;
  arm?: string;
  waive: CheckId[];
  /** For the waiver, and for the amendment that `regrade` makes in a study that has runs. */
  reason?: string;
  /** These describe an arm or a study when it is first written. */
  access?: ArmSettings['access'];
  deterministic?: boolean;
  minMsPerRow?: number;
}
