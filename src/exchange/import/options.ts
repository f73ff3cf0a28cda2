import type { CheckId } from '../../schema/check.js';
import type { ArmSettings } from '../../schema/run.js';
import type { ReadOptions } from '../formats/found.js';
import type { ScoreOptions } from '../formats/scores.js';

/** Of the score that it names, or else of all that are kept. */
export interface ScoreSetting<Value> {
  score?: string;
  value: Value;
}

export interface ImportOptions extends ReadOptions, ScoreOptions {
  study: string;
  range?: ScoreSetting<[least: number, most: number]>[];
  better?: ScoreSetting<'higher' | 'lower'>[];
  waive: CheckId[];
  /** For the waiver, and for the amendment that `regrade` makes in a study that has runs. */
  reason?: string;
  /** These describe an arm or a study when it is first written. */
  access?: ArmSettings['access'];
  deterministic?: boolean;
  minMsPerRow?: number;
}
